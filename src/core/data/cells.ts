/** An error value in a cell, such as `#N/A`. */
export interface ErrorMark {
  error: string;
}

/** What a cell holds when it is neither a number nor empty. */
export type Mark = string | boolean | ErrorMark;

/** One column of cells, packed so that it moves to a worker without copying and each distinct text is read once. */
export interface CellColumn {
  /** By row; NaN where the cell holds no number. */
  numbers: Float64Array;
  /** The rows that hold a mark, ascending. A NaN row that is not listed is empty. */
  markRows: Int32Array;
  /** For each of `markRows`, an index into `marks`. */
  markCodes: Int32Array;
  /** The distinct marks. */
  marks: Mark[];
  /** Counted from 0. Absent for a computed array. */
  sheetColumn?: number;
  /** How the sheet shows the column's numbers. Only the pane knows; no estimate depends on it. */
  display?: { numberFormat: string; isDate: boolean };
  /** The first cells as the sheet shows them, for a header that is a date or a percentage. Only the pane knows. */
  topTexts?: string[];
}

/** A rectangle of cells, by column. */
export interface CellBlock {
  height: number;
  columns: CellColumn[];
  /** The sheet row of the first cell, counted from 0. Absent for a computed array. */
  sheetRow?: number;
  /** Rows of the block that the user has filtered out, hidden or not selected, and wants left out. Ascending. */
  hiddenRows?: Int32Array;
}

/** The fields of Excel's rich cell values that say what the user sees. */
interface RichValue {
  type?: string;
  text?: string;
  basicValue?: unknown;
  errorType?: string;
  error?: string;
}

/** An error's text may be in Excel's language. Its type never is. */
const ERROR_TEXTS: Record<string, string | undefined> = { NotAvailable: "#N/A", Name: "#NAME?" };

function unwrap(cell: unknown): number | Mark | null {
  if (typeof cell === "number") return Number.isFinite(cell) ? cell : { error: "#NUM!" };
  if (typeof cell === "string") return cell === "" ? null : cell;
  if (typeof cell === "boolean") return cell;
  if (typeof cell !== "object" || cell === null) return null;
  const { type, text, basicValue, errorType = "", error } = cell as RichValue;
  if (typeof error === "string") return { error };
  if (type === "Entity" || type === "LinkedEntity") return unwrap(text);
  if (type === "Error")
    return { error: ERROR_TEXTS[errorType] ?? (typeof basicValue === "string" ? basicValue : "#VALUE!") };
  const isPlain = ["Empty", "String", "Double", "Boolean", "FormattedNumber"].includes(type ?? "");
  return isPlain ? unwrap(basicValue) : { error: "#VALUE!" };
}

class MarkList {
  private readonly rows: number[] = [];
  private readonly codes: number[] = [];
  private readonly marks: Mark[] = [];
  private readonly plainCodes = new Map<string | boolean, number>();
  private readonly errorCodes = new Map<string | boolean, number>();

  add(row: number, mark: Mark): void {
    const [known, key] = typeof mark === "object" ? [this.errorCodes, mark.error] : [this.plainCodes, mark];
    let code = known.get(key);
    if (code === undefined) known.set(key, (code = this.marks.push(mark) - 1));
    this.rows.push(row);
    this.codes.push(code);
  }

  beside(numbers: Float64Array): CellColumn {
    return { numbers, markRows: Int32Array.from(this.rows), markCodes: Int32Array.from(this.codes), marks: this.marks };
  }
}

type Grid = readonly (readonly unknown[])[];

/** So many rows stay in the processor's cache while each of their columns is copied in turn. */
const ROWS_AT_A_TIME = 128;

/**
 * V8 keeps a row of numbers as bare doubles. Once one `row[column]` in the source has also met a row of another kind, it
 * converts every row of numbers that it reads there, which takes thirty times as long as the copy. So `copyNumbers` is
 * given only blocks that begin with numbers, and is retired when one does not go on so. `at` converts nothing.
 */
let hasMetOnlyNumbers = true;

function copyNumbers(grid: Grid, column: number, from: number, to: number, numbers: Float64Array): boolean {
  for (let row = from; row < to; row++) {
    const cell = grid[row][column];
    if (!Number.isFinite(cell)) return (hasMetOnlyNumbers = false);
    numbers[row] = cell as number;
  }
  return true;
}

function copyAnything(
  grid: Grid,
  column: number,
  from: number,
  to: number,
  numbers: Float64Array,
  marks: MarkList,
): void {
  for (let row = from; row < to; row++) {
    const plain = unwrap(grid[row].at(column));
    numbers[row] = typeof plain === "number" ? plain : NaN;
    if (plain !== null && typeof plain !== "number") marks.add(row, plain);
  }
}

function spareColumn(spare: Float64Array[], height: number): Float64Array {
  const at = spare.findLastIndex(({ length }) => length === height);
  return at < 0 ? new Float64Array(height) : spare.splice(at, 1)[0];
}

/**
 * Packs rows of cells as Excel hands them over: plain values, rich values, and `ErrorMark`s.
 * @param spare Columns that may be written over. Those of the right height are taken out of the list and used.
 */
export function packCells(grid: Grid, spare: Float64Array[] = []): CellBlock {
  const height = grid.length;
  const numbers = Array.from(grid[0] ?? [], () => spareColumn(spare, height));
  const marks = numbers.map(() => new MarkList());
  for (let from = 0; from < height; from += ROWS_AT_A_TIME) {
    const to = Math.min(from + ROWS_AT_A_TIME, height);
    const beginsWithNumbers = grid[from].every(Number.isFinite);
    for (let column = 0; column < numbers.length; column++) {
      const isCopied = beginsWithNumbers && hasMetOnlyNumbers && copyNumbers(grid, column, from, to, numbers[column]);
      if (!isCopied) copyAnything(grid, column, from, to, numbers[column], marks[column]);
    }
  }
  return { height, columns: numbers.map((values, column) => marks[column].beside(values)) };
}

export function copyCells(block: CellBlock, spare: Float64Array[]): CellBlock {
  const columns = block.columns.map((column) => {
    const numbers = spareColumn(spare, block.height);
    numbers.set(column.numbers);
    return { ...column, numbers, markRows: column.markRows.slice(), markCodes: column.markCodes.slice() };
  });
  return { ...block, columns };
}

function haveSameBits(a: ArrayBufferView, b: ArrayBufferView): boolean {
  const [left, right] = [a, b].map((view) => new Int32Array(view.buffer, view.byteOffset, view.byteLength / 4));
  if (left.length !== right.length) return false;
  for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
  return true;
}

export const haveSameCells = (a: CellBlock, b: CellBlock): boolean =>
  a.columns.length === b.columns.length &&
  a.columns.every((column, at) => {
    const other = b.columns[at];
    const parts = ["numbers", "markRows", "markCodes"] as const;
    return (
      parts.every((part) => haveSameBits(column[part], other[part])) &&
      JSON.stringify(column.marks) === JSON.stringify(other.marks)
    );
  });

/** The memory to hand over when a block is posted to a worker. */
export const buffersOf = (block: CellBlock): ArrayBuffer[] =>
  block.columns.flatMap(({ numbers, markRows, markCodes }) =>
    [numbers, markRows, markCodes].map((array) => array.buffer as ArrayBuffer),
  );

/** Joins slices of rows, top to bottom, into columns that are allocated once. */
export class BlockStack {
  private numbers: Float64Array[] = [];
  private marks: MarkList[] = [];
  private filled = 0;

  constructor(private readonly height: number) {}

  add(slice: CellBlock): void {
    if (this.filled === 0) {
      this.numbers = slice.columns.map(() => new Float64Array(this.height));
      this.marks = slice.columns.map(() => new MarkList());
    }
    slice.columns.forEach(({ numbers, markRows, markCodes, marks }, column) => {
      this.numbers[column].set(numbers, this.filled);
      markRows.forEach((row, at) => this.marks[column].add(this.filled + row, marks[markCodes[at]]));
    });
    this.filled += slice.height;
  }

  finish(): CellBlock {
    return { height: this.height, columns: this.numbers.map((values, column) => this.marks[column].beside(values)) };
  }
}
