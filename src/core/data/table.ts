import type { Place } from "../refusal";
import type { CellColumn } from "./cells";

/** An error value other than #N/A. It stops a model only if its row and column are used. */
export interface ErrorCell {
  row: number;
  error: string;
}

interface ColumnBase {
  name: string;
  /** These rows are missing in the values. Ascending. */
  errors: ErrorCell[];
}

export interface NumberColumn extends ColumnBase {
  kind: "number";
  /** By table row; NaN where missing. May share memory with the cells, so never write to it. */
  values: Float64Array;
  /** Dates are serial numbers in the 1900 system, whatever the workbook's. */
  holds: "numbers" | "dates" | "booleans";
  /** The value that its blanks were given, under blanks=keep. */
  fill?: number;
}

export interface CategoryColumn extends ColumnBase {
  kind: "category";
  /** By table row, an index into `levels`; -1 where missing. */
  codes: Int32Array;
  /** In their natural order, each in its commonest spelling. */
  levels: string[];
}

export type Column = NumberColumn | CategoryColumn;

/** Rows of a table that are not data. They are missing in every column. */
export interface SkippedRows {
  /** A `header` is any further one, or a row of units. A `total` is any summary, or what follows a grand total. */
  reason: "empty" | "header" | "total" | "hidden";
  rows: Int32Array;
}

/**
 * Cells read as a table. Rows are counted from 0 at the first row under the header, skipped ones included. A column is
 * read when first asked for, so a fault in one that no model uses does no harm. Every reader may refuse.
 */
export interface Table {
  /** As the sheet spells them, less outer spaces; `y`, `x1`, `x2`… without headers. Empty columns are not listed. */
  names: string[];
  rowCount: number;
  skipped: SkippedRows[];
  /** How the input lies, so that a result by row can line up with it. */
  layout: {
    hasHeader: boolean;
    /** Input rows above table row 0: titles, empty rows and the header. */
    rowsAbove: number;
    /** Empty input rows under the last table row. */
    rowsBelow: number;
    /** The series ran along rows. */
    transposed: boolean;
  };
  /** The column with this name, ignoring case and outer spaces. Refuses an unknown or a repeated name. */
  indexOf(name: string): number;
  /** The column as what it holds. */
  column(index: number): Column;
  /** The column as numbers; refuses text. */
  numbers(index: number): NumberColumn;
  /** The column as dates; refuses text that is not a date. */
  dates(index: number): NumberColumn;
  /** The column as labels, whatever it holds. */
  categories(index: number): CategoryColumn;
  /** Whether it is a computed array's, and has zeros that may have been empty cells. */
  hasUncheckedZeros(index: number): boolean;
  display(index: number): CellColumn["display"];
  /** Absent for a computed array. */
  place(row: number, index: number): Place | undefined;
  /** The row's number as the user sees it: on the sheet if known, else within the input. Counted from 1. */
  rowNumber(row: number): number;
}
