import { fail } from "../../src/playground/host/remote";
import { FORMULA_TIME_LIMIT } from "../../src/selfcheck/bench";
import { AT } from "../../src/selfcheck/scratch-plan";
import { runSelfCheck } from "../../src/selfcheck/self-check";
import { startAddIn } from "../support/add-in";
import { area } from "../support/excel";

const PRIVATE = {
  "Secret payroll": [
    ["Name", "Pay"],
    ["Confidential", 98765],
  ],
};

/** Stands in for Excel's calculation of the few shapes of formula that the self-check enters. */
function calculator(host) {
  const argument = (sheet, text: string) => {
    const at = (cells) => ({ reference: { ...cells, sheetId: sheet.id } });
    const asText = /^IF\(ISBLANK\((\w+)|^([\w:]+)&""/.exec(text);
    if (text.startsWith('"')) return { values: [[JSON.parse(text)]] };
    if (asText)
      return { values: sheet.values(area(asText[1] ?? asText[2])).map((row) => row.map((cell) => cell ?? "")) };
    if (text.endsWith("#")) return at({ ...area(text.slice(0, -1)), rows: 3 });
    const table = host.book.tables.find(({ name }) => text.startsWith(`${name}[`))?.area;
    return at(table ? { ...table, row: table.row + 1, rows: table.rows - 1 } : area(text));
  };
  const calculate = async (sheet, formula: string) => {
    const [, name, list] = /^=OLS\.(\w+)\((.*)\)$/.exec(formula) ?? [];
    if (name)
      return host.functions.call(
        name,
        list.split(/,(?![^(]*\))/).map((text) => argument(sheet, text)),
      );
    const date = host.switches.uses1904Dates ? 35064 : 36526;
    return { "=NA()": [[{ error: "#N/A" }]], "=DATE(2000,1,1)": [[date]], "=SEQUENCE(3)": [[1], [2], [3]] }[formula];
  };
  return {
    apply(changes) {
      for (const {
        sheetId,
        area: { row, column },
      } of changes.filter(({ kind }) => kind === "cells")) {
        const sheet = host.book.sheets.find(({ id }) => id === sheetId);
        const formula = sheet?.formula(row, column);
        if (formula) void calculate(sheet, formula).then((cells) => cells && sheet.setResults(row, column, cells));
      }
    },
  };
}

/** Runs the self-check, which must leave the workbook as it was and tell nothing of it, however it goes. */
async function check(switches = {}, misbehave = (_) => undefined) {
  const { host } = await startAddIn(PRIVATE, switches);
  host.grid = calculator(host);
  misbehave(host);
  const before = host.book.snapshot();
  const { items, text } = await runSelfCheck();
  expect(host.book.snapshot()).toEqual(before);
  expect(text).not.toMatch(/Secret|Confidential|98765/);
  return { items, text, failed: items.filter(({ outcome }) => outcome === "fail").map(({ title }) => title) };
}

const NEWEST = { ExcelApi: "1.21", CustomFunctionsRuntime: "1.5", SharedRuntime: "1.2" };

test.each([
  [{ blanks: 0 }, "It arrives as number 0"],
  [{ blanks: null, uses1904Dates: true }, "the pane finds the 1904 system"],
  [{ blanks: "" }, "NOT TRIED  A data type"],
  [{ language: "de-DE" }, "1234.5 shows as 1.234,50"],
])("passes in an Excel with %j", async (switches, detail) => {
  const { text } = await check(switches);
  expect(text).not.toContain("FAIL");
  expect(text).toMatch(/^OLS for Excel: 19 of 20 checks passed\nExcel \(simulated\) on/);
  expect(text).toContain(detail);
});

test.each([
  [{ linked: "Sample" }, "PASS"],
  [{ error: "#VALUE!" }, "FAIL"],
])("in the newest Excel, a data type that is kept as %j is a %s", async (cell, outcome) => {
  // The pinned office.js is older than valuesAsJson, so the setter is stood in for.
  const { text } = await check({ sets: NEWEST }, (host) => {
    const set = () => host.book.sheets[1].write(AT.entity.row, AT.entity.column, [[cell]]);
    Object.defineProperty(Excel.Range.prototype, "valuesAsJson", { set, configurable: true });
  });
  expect(text).toContain(`${outcome}  A data type is read as its text`);
});

/** Makes the host change what one member is given. */
const tampering = (name: string, change) => (host) => {
  host.switches.onMember = (member, values) => void (member === name && (values[0] = change(values[0])));
};
const refusing = (name: string) => tampering(name, () => fail("InvalidArgument", "Not on this build."));
const changingCells = (change) => tampering("Range.Formulas", (rows) => rows?.map((row) => row.map(change)));

/** Makes the host change the arguments or the result of each function call. */
const calling = (call) => (host) => {
  const original = host.functions.call.bind(host.functions);
  host.functions.call = (name, given) => call(given, (changed = given) => original(name, changed), host);
};

test.each([
  ["drops the apostrophe of a label", changingCells((cell) => (cell === "'001" ? "001" : cell)), [/Labels/]],
  ["does not plot hidden columns", tampering("Chart.PlotVisibleOnly", () => true), [/A chart/]],
  [
    "hides its date system",
    (host) => ((host.switches.uses1904Dates = true), tampering("Functions.Date", () => 2004)(host)),
    [/date system/, /typed date/],
  ],
  ["hands over an empty cell as FALSE", (host) => void (host.switches.blanks = false), [/empty cell/]],
  [
    "stops at 10,000 cells",
    calling(([{ reference }], call) =>
      reference?.rows * reference?.columns > 10_000 ? Promise.resolve([[{ error: "#CALC!" }]]) : call(),
    ),
    [/Large ranges/],
  ],
  [
    "gives no addresses",
    calling((given, call, host) =>
      call(
        given.map(({ reference, values }) => ({
          values: values ?? host.book.sheet(reference.sheetId).values(reference),
        })),
      ),
    ),
    [/where its arguments are/, /regression, in a formula/],
  ],
  [
    "lets one error spoil a spill",
    calling(async (_, call) => ((await call()).flat().some((cell) => cell.error) ? [[{ error: "#VALUE!" }]] : call())),
    [/spilled result/],
  ],
  [
    "passes no errors to functions",
    calling(async ([{ reference }], call, host) => {
      const cell = reference && host.book.sheet(reference.sheetId).value(reference.row, reference.column);
      return cell?.error ? [[cell]] : call();
    }),
    [/#N\/A reaches/],
  ],
  [
    "rounds the numbers that it is sent",
    changingCells((cell) => (typeof cell === "number" ? Math.round(cell) : cell)),
    [/in a report/, /Number formats/],
  ],
  ["refuses to style a line", refusing("ChartLineFormat.Weight"), [/scratch sheet can be added/, /in a report/]],
  ["has no date axis", refusing("ChartAxis.BaseTimeUnit"), [/scratch sheet can be added/]],
  ["refuses names", refusing("NamedItemCollection.Add"), [/in a report/, /two areas/]],
  ["mangles number formats", tampering("Range.NumberFormat", (formats) => formats && [["0"]]), [/Number formats/]],
  [
    "has a filter that hides nothing",
    (host) =>
      void (host.switches.onMember = (member, values) =>
        member === "AutoFilter.Apply" && (values[2] = { values: ["a", "b"] })),
    [/Filtered/],
  ],
  [
    "adds no row to a table",
    (host) =>
      void (host.switches.onMember = (member, values) => member === "TableRowCollection.Add" && (values[1] = [[null]])),
    [/grows/],
  ],
  ["keeps a typed date as text", changingCells((cell) => (cell === "2000-01-01" ? `'${cell}` : cell)), [/typed date/]],
  ["is too old", (host) => void (host.switches.sets.SharedRuntime = undefined), [/new enough/]],
  [
    "has a protected workbook",
    (host) => void (host.switches.protectedStructure = true),
    [/scratch sheet can be added/],
  ],
])("fails in an Excel that %s", async (_, misbehave, titles) => {
  expect((await check({}, misbehave)).failed).toEqual(titles.map((title) => expect.stringMatching(title)));
});

test.each([2, 4, 9, 30])("Cancel at round trip %i stops it, and leaves the workbook as it was", async (at) => {
  const cancel = new AbortController();
  const { host } = await startAddIn(PRIVATE, { failSync: (sync) => void (sync === at && cancel.abort()) });
  const before = host.book.snapshot();
  await expect(runSelfCheck({ signal: cancel.signal })).rejects.toMatchObject({ name: "AbortError" });
  expect(host.book.snapshot()).toEqual(before);
});

test("a scratch sheet that Excel will not remove is named, then and when the pane next opens", async () => {
  const { host, workbook } = await startAddIn(PRIVATE);
  host.grid = calculator(host);
  refusing("Worksheet.Delete")(host);
  const { items } = await runSelfCheck();
  const left = host.book.sheets.slice(1).map(({ name }) => name);
  for (const name of left)
    expect(items.at(-1)).toMatchObject({ outcome: "fail", detail: expect.stringContaining(name) });
  expect((await workbook.survey()).leftovers.map(({ name }) => name)).toEqual(left);
  expect(left).not.toEqual([]);
});

test("gives up on functions that never calculate", async () => {
  let now = 0;
  const clock = jest.spyOn(Date, "now").mockImplementation(() => (now += FORMULA_TIME_LIMIT / 4));
  const { items } = await check(
    {},
    calling(() => new Promise(() => undefined)),
  ).finally(() => clock.mockRestore());
  expect(items.find(({ title }) => /in a formula/.test(title))).toMatchObject({
    outcome: "fail",
    detail: expect.stringContaining("#BUSY!"),
  });
});
