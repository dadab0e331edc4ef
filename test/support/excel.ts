import { readFileSync } from "node:fs";
import vm from "node:vm";
import { BlockStack } from "../../src/core/data/cells";
import { parseAddress, parseAddresses } from "../../src/plan/address";
import { excelWorkbook } from "../../src/excel/workbook";
import { Host } from "../../src/playground/host/host";
import { emptyPlan } from "../../src/plan/empty-plan";

const GLOBALS = ["Office", "OfficeExtension", "Excel", "CustomFunctions", "navigator"];

let officeWindow;

/** Microsoft's library, loaded once for a test file in a context of its own. */
function loadOfficeJs() {
  const window = { navigator: { userAgent: "" }, console, setTimeout, clearTimeout, setInterval, clearInterval };
  window.window = window.self = window;
  vm.runInNewContext(readFileSync(require.resolve("@microsoft/office-js/dist/excel-web-16.00.js"), "utf8"), window);
  return window;
}

export const area = (address: string) => parseAddress(address).area;

/** A new simulated Excel behind the Office globals, with a sheet for each entry of `sheets`, filled from A1. */
export function startExcel(sheets: Record<string, unknown[][]> = { Sheet1: [] }, switches = {}) {
  const host = new Host();
  Object.assign(host.switches, switches);
  for (const [name, cells] of Object.entries(sheets)) host.book.addSheet(name).write(0, 0, cells);
  officeWindow ??= loadOfficeJs();
  host.install(officeWindow);
  for (const name of GLOBALS)
    Object.defineProperty(globalThis, name, { value: officeWindow[name], configurable: true });

  const workbook = excelWorkbook();
  const sheetOf = (name?: string) => (name ? host.book.sheetNamed(name) : host.book.sheets[0]);
  return {
    host,
    workbook,
    /** The first sheet. */
    sheet: host.book.sheets[0],
    sheetNames: () => host.book.sheets.map(({ name }) => name),

    /** `B2`, `Other!A:C` or `A1:A9,C1:C9`; the first sheet unless one is named. */
    select(text: string) {
      const addresses = parseAddresses(text);
      host.book.selection = { sheetId: sheetOf(addresses[0].sheetName).id, areas: addresses.map((each) => each.area) };
    },

    /** A range as an argument of a function. */
    range(text: string) {
      const address = parseAddress(text);
      return { reference: { ...address.area, sheetId: sheetOf(address.sheetName).id } };
    },

    /** A source's cells in one block, and its layout. */
    async read(source, progress?) {
      let stack;
      const layout = await workbook.read(
        source,
        (slice, height) => (stack ??= new BlockStack(height)).add(slice),
        progress,
      );
      return { block: stack.finish(), layout };
    },
  };
}

/** A plan with nothing but what is given. */
export const planOf = (parts = {}) => ({ ...emptyPlan("Report"), ...parts });

/** A block as rows again: numbers, marks and null. */
export function rowsOf(block) {
  const rows = Array.from({ length: block.height }, (_, row) =>
    block.columns.map(({ numbers }) => (Number.isNaN(numbers[row]) ? null : numbers[row])),
  );
  block.columns.forEach(({ markRows, markCodes, marks }, column) =>
    markRows.forEach((row, at) => (rows[row][column] = marks[markCodes[at]])),
  );
  return rows;
}
