import type { CategoryColumn, Column, NumberColumn, Table } from "../data/table";

/** The rows of every series, in time order. */
export interface History {
  rows: Int32Array;
  /** By row of the source: its position among `rows`, or −1. */
  positions: Int32Array;
  /** By position: the last one in an earlier period of its series, or −1. */
  before: Int32Array;
  periods: Float64Array;
}

/** Where expressions get their values: the fitted table, or the rows to predict. */
export interface ColumnSource {
  /** Every row in order. Given this very array, a reader can skip copying. */
  allRows: Int32Array;
  column(name: string): Column;
  numbers(name: string): NumberColumn;
  dates(name: string): NumberColumn;
  categories(name: string): CategoryColumn;
  /** For each row, the one that many periods before it, or −1. */
  earlier(rows: Int32Array, periods: number): Int32Array;
  /** Under blanks=keep or merge=: the same rows as they were given, and the numbers whose blanks are filled in. */
  recoded?: { given: ColumnSource; filled: ReadonlySet<string> };
  history(): History;
}

export type ColumnReaders = Pick<ColumnSource, "column" | "numbers" | "dates" | "categories">;

/** @param categories Columns to read as categories whatever they hold. */
export const readersOf = (table: Table, categories: readonly string[] = []): ColumnReaders => ({
  column(name) {
    const index = table.indexOf(name);
    return categories.some((other) => table.indexOf(other) === index) ? table.categories(index) : table.column(index);
  },
  numbers: (name) => table.numbers(table.indexOf(name)),
  dates: (name) => table.dates(table.indexOf(name)),
  categories: (name) => table.categories(table.indexOf(name)),
});

/** Some rows of a source. Row −1 is missing in every column. */
export interface Frame {
  source: ColumnSource;
  rows: Int32Array;
  /** The first fitted date of each `trend()`, by its source text. */
  origins?: ReadonlyMap<string, number>;
  /** A variable, by its source text, and what becomes of its values in these rows. */
  fixed?: { source: string; to(value: number): number };
}
