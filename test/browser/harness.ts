// Drives the playground in Chromium. Edits go through the grid, as a user's would.
import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Frame, Page } from "playwright-core";
import buildPlayground from "../../scripts/build-playground";
import { openSite } from "../../scripts/open-site";
import { parseAddress } from "../../src/plan/address";
import type { TableSheet } from "../../src/playground/files/tables";
import type { CellValue, SheetLayout } from "../../src/playground/host/grid";
import type { SheetPlan } from "../../src/plan/plan";

/** What src/playground/main.ts and in-pane.ts put on their windows. */
declare const playground, excelWorkbook;

const VIEWPORT = { width: 1440, height: 860 };
const TALLEST_SCREENSHOT = 12_000;

export class Playground {
  /** Starts with one empty sheet. */
  static async start({ deviceScaleFactor = 1 } = {}) {
    const site = await openSite(buildPlayground.folder, { viewport: VIEWPORT, deviceScaleFactor });
    await site.page.goto(`${site.origin}/playground.html#empty`);
    const started = new Playground(site.page, site.errors, site.outside, site.close);
    await started.idle();
    return started;
  }

  private constructor(
    readonly page: Page,
    /** Uncaught errors and breaches of the content security policy, in the grid or the pane. */
    readonly errors: string[],
    /** Requests to other sites. */
    readonly outside: string[],
    readonly close: () => Promise<void>,
  ) {}

  /** The task pane. It restarts whenever a workbook is opened. */
  get pane(): Frame {
    return this.page.frames()[1];
  }

  /** Waits until every formula has its result. */
  idle() {
    return this.page.evaluate(() => playground.idle());
  }

  /** Runs in the page with the simulated Excel, to reach its book, switches and counters. */
  withHost<T>(act: (host, argument) => T, argument?: unknown): Promise<T> {
    return this.page.evaluate(`(${act})(playground.host, ${JSON.stringify(argument)})`);
  }

  async openSample(name: string) {
    await this.page.evaluate((name) => playground.openSample(name), name);
    await this.idle();
  }

  /** Opens a new workbook with these sheets, and A1 of the first selected. */
  async openSheets(...sheets: TableSheet[]) {
    await this.page.evaluate(
      (json) => playground.open(playground.tablesBook(JSON.parse(json))),
      JSON.stringify(sheets),
    );
    await this.idle();
  }

  /** A path, or a file's name and content. */
  async openFile(file: string | { name: string; content: string | Buffer }) {
    const given =
      typeof file === "string" ? file : { name: file.name, mimeType: "", buffer: Buffer.from(file.content) };
    await this.page.setInputFiles("#file", given);
    await this.idle();
  }

  async saveAndReopen() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click("#save")]);
    await this.openFile({ name: download.suggestedFilename(), content: readFileSync(await download.path()) });
  }

  restartPane() {
    return this.page.evaluate(() => playground.restartPane());
  }

  /** Restarts the pane too. */
  async setTheme(theme: "light" | "dark") {
    await this.page.emulateMedia({ colorScheme: theme });
    if ((await this.page.getAttribute("#theme", "aria-pressed")) !== String(theme === "dark"))
      await this.page.click("#theme");
    await this.idle();
  }

  setPaneSize(width: number, height: number) {
    return this.page
      .locator("#pane")
      .evaluate((frame, size) => void Object.assign(frame.style, size), { width: `${width}px`, height: `${height}px` });
  }

  /** Calls a method of Univer's sheet: the one named, or the active one. */
  private async onSheet(name: string | undefined, method: string, ...values: unknown[]) {
    await this.page.evaluate(
      ([name, method, values]) => {
        const workbook = playground.grid.api.getActiveWorkbook();
        (name ? workbook.getSheetByName(name) : workbook.getActiveSheet())[method](...values);
      },
      [name, method, values] as const,
    );
    await this.idle();
  }

  renameSheet = (name: string, to: string) => this.onSheet(name, "setName", to);
  /** Rows and columns are counted from 0. */
  hideRows = (first: number, count: number, sheet?: string) => this.onSheet(sheet, "hideRows", first, count);
  showRows = (first: number, count: number, sheet?: string) => this.onSheet(sheet, "showRows", first, count);
  insertColumns = (at: number, count: number, sheet?: string) => this.onSheet(sheet, "insertColumns", at, count);

  async deleteSheet(name: string) {
    await this.page.evaluate((name) => {
      const workbook = playground.grid.api.getActiveWorkbook();
      workbook.deleteSheet(workbook.getSheetByName(name));
    }, name);
    await this.idle();
  }

  /** An address is `B2`, `B2:C9` or `'My sheet'!B2`. */
  async select(address: string) {
    await this.page.evaluate(({ sheetName, area }) => {
      const { book } = playground.host;
      book.selection = { sheetId: sheetName ? book.sheetNamed(sheetName).id : book.selection.sheetId, areas: [area] };
      playground.grid.apply([{ kind: "selection" }]);
    }, parseAddress(address));
    await this.idle();
  }

  /** Clicks the cell with the mouse. */
  async click(address: string) {
    await this.select(address);
    const { x, y } = await this.page.evaluate(() => {
      const view = playground.grid.api.getActiveWorkbook().getActiveSheet();
      const { startX, startY } = view.getActiveRange().getCell();
      const layer = document.querySelector("#charts > div").getBoundingClientRect();
      const { rowHeaderWidthAndMarginLeft: left, columnHeaderHeightAndMarginTop: top } = view.getSkeleton();
      return { x: layer.x + startX - left + 8, y: layer.y + startY - top + 8 };
    });
    await this.page.mouse.click(x, y);
    await this.idle();
  }

  /** Types into a cell with the keyboard, and presses Enter. */
  async type(address: string, text: string) {
    await this.click(address);
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.idle();
  }

  /** Puts cells in at once, from the address on: `{ formula }` for a formula. A table just above them grows. */
  async write(address: string, cells: TableSheet["rows"]) {
    await this.page.evaluate(
      ([{ sheetName, area }, json]) => {
        const { book } = playground.host;
        const cells = JSON.parse(json);
        const sheet = sheetName ? book.sheetNamed(sheetName) : book.sheet(book.selection.sheetId);
        sheet.write(area.row, area.column, cells);
        playground.grid.apply([
          { kind: "cells", sheetId: sheet.id, area: { ...area, rows: cells.length, columns: cells[0].length } },
        ]);
      },
      [parseAddress(address), JSON.stringify(cells)] as const,
    );
    await this.idle();
  }

  private async fromSheet<T>(name: string | undefined, take: (sheet, argument) => T, argument?: unknown): Promise<T> {
    await this.idle();
    const sheet = name ? `book.sheetNamed(${JSON.stringify(name)})` : "book.sheet(book.selection.sheetId)";
    return JSON.parse(
      await this.page.evaluate(
        `(({ book }) => JSON.stringify((${take})(${sheet}, ${JSON.stringify(argument)})))(playground.host)`,
      ),
    );
  }

  /** Calculated values. An empty cell is null, and an error `{ error }`. */
  read(address: string): Promise<CellValue[][]> {
    const { sheetName, area } = parseAddress(address);
    return this.fromSheet(sheetName, (sheet, area) => sheet.values(area), area);
  }

  /** All values from A1 on, of the sheet named or the active one. */
  readSheet(name?: string): Promise<CellValue[][]> {
    return this.fromSheet(name, (sheet) => {
      const used = sheet.usedArea();
      return used
        ? sheet.values({ row: 0, column: 0, rows: used.row + used.rows, columns: used.column + used.columns })
        : [];
    });
  }

  /** Styles, charts, drop-downs and the like. */
  layout(name?: string): Promise<SheetLayout> {
    return this.fromSheet(name, (sheet) => sheet.layout);
  }

  activeSheet(): Promise<string> {
    return this.fromSheet(undefined, (sheet) => sheet.name);
  }

  sheetNames(): Promise<string[]> {
    return this.withHost((host) => host.book.sheets.map((sheet) => sheet.name));
  }

  /** The message in the error flag of a cell. */
  async errorMessage(address: string) {
    await this.select(address);
    return this.page.innerText("#message");
  }

  /** Writes the plans with the add-in's own writer, and returns the new sheets' names. */
  async writePlans(...plans: SheetPlan[]): Promise<string[]> {
    const packed = plans.map((plan) => ({
      ...plan,
      longColumns: plan.longColumns.map((column) => ({ ...column, values: [...column.values] })),
    }));
    const sheets = await this.pane.evaluate((plans) => {
      for (const plan of plans)
        for (const column of plan.longColumns) Object.assign(column, { values: Float64Array.from(column.values) });
      return excelWorkbook().writeSheets(plans);
    }, packed);
    await this.idle();
    return sheets.map(({ name }) => name);
  }

  /** Pictures the active sheet with its charts: all that is visible of it, or only some rows. */
  async screenshotSheet(file: string, rows: { first?: number; count?: number } = {}) {
    const { width, top, bottom } = await this.page.evaluate(({ first = 0, count }) => {
      const { book } = playground.host;
      const sheet = book.sheet(book.selection.sheetId);
      const view = playground.grid.api.getActiveWorkbook().transparentSelection().getActiveSheet().scrollToCell(0, 0);
      const { rowHeightAccumulation: rowEnds, columnWidthAccumulation: columnEnds } = view.getSkeleton();
      const areas = [sheet.layout.printArea ?? sheet.usedArea(), ...sheet.layout.charts.map(({ area }) => area)];
      const lastRow = count ? first + count - 1 : Math.max(...areas.map((area) => area.row + area.rows));
      const lastColumn = Math.max(...areas.map((area) => area.column + area.columns - 1));
      return { width: columnEnds[lastColumn] + 16, top: rowEnds[first - 1] ?? 0, bottom: rowEnds[lastRow] };
    }, rows);
    const height = Math.min(bottom, TALLEST_SCREENSHOT);
    await this.page.setViewportSize({ width: width + 500, height: height + 250 });
    // Univer redraws some time after its canvas has changed size.
    await this.page.waitForFunction((height) => document.querySelector("#charts").clientHeight >= height, height);
    await this.page.waitForTimeout(400);
    const { x, y } = await this.page.locator("#charts").boundingBox();
    mkdirSync(path.dirname(file), { recursive: true });
    await this.page.screenshot({ path: file, clip: { x, y: y + top, width, height: height - top } });
    await this.page.evaluate(() => void playground.grid.api.getActiveWorkbook().showSelection());
    await this.page.setViewportSize(VIEWPORT);
  }
}

/** One playground for all the tests of a file. Each test fails if the page throws or asks another site for anything. */
export function usePlayground(): () => Playground {
  let started: Playground;
  beforeAll(async () => void (started = await Playground.start()));
  afterEach(() => expect([...started.errors.splice(0), ...started.outside.splice(0)]).toEqual([]));
  afterAll(() => started?.close());
  return () => started;
}
