import { ObjectMatrix, type FUniver, type Injector } from "@univerjs/presets";
import {
  FormulaDataModel,
  IDescriptionService,
  IFunctionService,
  ISuperTableService,
  type FWorkbook,
} from "@univerjs/preset-sheets-core";
import { Book } from "../host/book";
import type { CellValue, Reference, ResultCell } from "../host/grid";
import type { Host } from "../host/host";
import { findSheet, fromUniver, univerRange } from "./cells";
import { CustomFunction, describe } from "./functions";

/** Univer starts to calculate a moment after an edit; this long without a start means that none is coming. */
const QUIET_MS = 200;

const keyOf = (sheetId: string, row: number, column: number) => `${sheetId}!${row}:${column}`;

/** Joins Univer's formula engine to the host: its functions and tables in, spills and error messages out. */
export class Calculation {
  private readonly messages = new Map<string, string | undefined>();
  private spilled: { sheetId: string; row: number; column: number }[] = [];
  private isRunning = false;
  private lastActive = 0;

  constructor(
    private readonly host: Host,
    private readonly injector: Injector,
  ) {}

  /** Once the first workbook has started Univer's plugins. */
  start(api: FUniver, onResults: () => void): void {
    const { functions } = this.host.functions.metadata;
    const executors = functions.map(({ name }) => new CustomFunction(name, this.host, this.keepMessages));
    this.injector.get(IFunctionService).registerExecutors(...executors);
    this.injector.get(IDescriptionService).registerDescriptions(functions.map(describe));
    const formula = api.getFormula();
    formula.calculationStart(() => (this.isRunning = true));
    formula.calculationEnd(() => ((this.isRunning = false), this.touch()));
    formula.calculationResultApplied(() => {
      const workbook = api.getActiveWorkbook();
      if (workbook) this.copySpills(workbook);
      this.touch();
      onResults();
    });
  }

  /** Notes something that may start a calculation. */
  touch(): void {
    this.lastActive = performance.now();
  }

  /** Resolves when every formula has its result. */
  async settled(): Promise<void> {
    while (this.isRunning || performance.now() - this.lastActive < QUIET_MS) {
      await new Promise((later) => setTimeout(later, QUIET_MS / 4));
    }
  }

  /** What Excel would show in the cell's error flag. */
  messageAt(sheetId: string, row: number, column: number): string {
    const value = findSheet(this.host.book, sheetId)?.value(row, column);
    const message = this.messages.get(keyOf(sheetId, row, column));
    return message && typeof value === "object" && value && "error" in value ? `${value.error} ${message}` : "";
  }

  /** Lets formulas say `Table[Column]`. */
  registerTables(workbook: FWorkbook): void {
    for (const { name, sheetId, area, showHeaders, showTotals } of this.host.book.tables) {
      const [headers] = findSheet(this.host.book, sheetId)?.values({ ...area, rows: 1 }) ?? [[]];
      const titleMap = new Map(headers.map((header, at) => [String(header), at]));
      const table = { sheetId, titleMap, range: univerRange(area), showHeader: showHeaders, showFooter: showTotals };
      this.injector.get(ISuperTableService).registerTable(workbook.getId(), name, table);
    }
  }

  /** A copy of the book to save. Spilled values are left out: on opening they would block their own formulas. */
  bookWithoutSpills(): Book {
    const book = Book.restore(structuredClone(this.host.book.snapshot()));
    for (const { sheetId, row, column } of this.spilled) findSheet(book, sheetId)?.setResults(row, column, [[null]]);
    return book;
  }

  forget(): void {
    this.spilled = [];
    this.messages.clear();
  }

  private readonly keepMessages = (caller: Reference, cells: ResultCell[][]): void =>
    cells.forEach((line, row) =>
      line.forEach((cell, column) => {
        if (typeof cell === "object")
          this.messages.set(keyOf(caller.sheetId, caller.row + row, caller.column + column), cell.message);
      }),
    );

  /** Univer keeps spilled values apart from its cells, and reports no change to them. */
  copySpills(workbook: FWorkbook): void {
    const own = (sheetId: string, row: number, column: number) =>
      fromUniver(workbook.getSheetBySheetId(sheetId)?.getSheet().getCellRaw(row, column));
    const put = (sheetId: string, row: number, column: number, value: CellValue) =>
      findSheet(this.host.book, sheetId)?.setResults(row, column, [[value]]);

    for (const { sheetId, row, column } of this.spilled.splice(0)) put(sheetId, row, column, own(sheetId, row, column));
    const spills = this.injector.get(FormulaDataModel).getArrayFormulaCellData()[workbook.getId()] ?? {};
    for (const [sheetId, cells] of Object.entries(spills)) {
      new ObjectMatrix(cells ?? {}).forValue((row, column, cell) => {
        if (own(sheetId, row, column) !== null) return;
        put(sheetId, row, column, fromUniver(cell));
        this.spilled.push({ sheetId, row, column });
      });
    }
  }
}
