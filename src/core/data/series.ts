import { LIMITS } from "../limits";
import { refuse } from "../refusal";
import { wholeNumber } from "../text";
import { packCells, type CellBlock, type CellColumn, type Mark } from "./cells";
import { numberLabel, readMark, markText, tidy, type Reading } from "./reading";
import { eitherWay } from "./two-ways";

/** The cells of one variable, and where the first of them lies. A series that ran along a row has been turned. */
export interface Series extends CellColumn {
  sheetRow?: number;
  transposed: boolean;
}

/** Rows `from` up to, but not including, `to`. */
export interface RowSpan {
  from: number;
  to: number;
}

const SHEET_COLUMNS = 16_384;

function checkCount(count: number, limit: number, noun: string): void {
  if (count <= limit) return;
  refuse(
    "too-many-rows",
    `The data has ${wholeNumber(count)} ${noun}, and the limit is ${wholeNumber(limit)}.`,
    "Select a smaller range.",
  );
}

function columnsOf({ height, columns, sheetRow }: CellBlock): Series[] {
  checkCount(height, LIMITS.rows, "rows");
  return columns.map((cells) => ({ ...cells, sheetRow, transposed: false }));
}

function rowsOf({ height, columns, sheetRow }: CellBlock): Series[] {
  checkCount(height, SHEET_COLUMNS, "series in rows");
  const turned = packCells(columns.map((cells) => Array.from({ length: height }, (_, row) => cellAt(cells, row))));
  return turned.columns.map((cells, row) => ({
    ...cells,
    sheetRow: sheetRow === undefined ? undefined : sheetRow + row,
    sheetColumn: columns[0].sheetColumn,
    transposed: true,
  }));
}

export const seriesOf = (block: CellBlock, transposed = false): Series[] =>
  transposed ? rowsOf(block) : columnsOf(block);

export const isOneRow = (block: CellBlock): boolean => block.height === 1 && block.columns.length > 1;

/** The position of the first of these ascending rows that is `row` or later. */
export function firstAtOrAfter(rows: ArrayLike<number>, row: number): number {
  let low = 0;
  for (let high = rows.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (rows[middle] < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function cellAt({ numbers, markRows, markCodes, marks }: CellColumn, row: number): number | Mark | null {
  if (!Number.isNaN(numbers[row])) return numbers[row];
  const at = firstAtOrAfter(markRows, row);
  return markRows[at] === row ? marks[markCodes[at]] : null;
}

/** Undefined for a cell that looks empty. */
export function readingAt(cells: CellColumn, row: number): Reading | undefined {
  const cell = cellAt(cells, row);
  if (typeof cell === "number") return { kind: "number", values: eitherWay(cell) };
  return cell === null || looksEmpty(cell) ? undefined : readMark(cell);
}

export function textAt(cells: CellColumn, row: number): string {
  const cell = cellAt(cells, row) ?? "";
  return typeof cell === "number" ? numberLabel(cell) : markText(cell);
}

/** As the sheet shows it, less outer spaces. */
export function headerAt(cells: CellColumn, row: number): string {
  const cell = cellAt(cells, row);
  if (typeof cell === "number") return cells.topTexts?.[row]?.trim() || numberLabel(cell);
  return typeof cell === "string" && !looksEmpty(cell) ? cell.trim() : textAt(cells, row);
}

/** A printable ASCII character at the start settles it without tidying the whole text. */
export const looksEmpty = (mark: Mark): boolean =>
  typeof mark === "string" && !(mark.charCodeAt(0) > 32 && mark.charCodeAt(0) < 127) && tidy(mark) === "";

export function isEmptyAt(cells: CellColumn, row: number): boolean {
  const cell = cellAt(cells, row);
  return cell === null || (typeof cell !== "number" && looksEmpty(cell));
}

/** Whether a cell names something, and holds no value or missing mark. */
export const isLabel = (reading: Reading | undefined): boolean =>
  reading?.kind === "text" || reading?.kind === "measure" || reading?.kind === "period";

export const hasNumberAt = (columns: readonly CellColumn[], row: number): boolean =>
  columns.some((cells) => readingAt(cells, row)?.kind === "number");
