import type { ErrorMark } from "../../core/data/cells";
import type { Area, Axis, Chart, ChartSeries, Run, Style } from "../../plan/plan";

/** A linked data type, such as Geography: the cell shows `linked`. */
interface LinkedValue {
  linked: string;
}

/** What a cell holds. `null` is empty, and a string is text whatever it looks like. */
export type CellValue = string | number | boolean | null | ErrorMark | LinkedValue;

/** A formula, with its value once the grid has calculated it. */
interface FormulaCell {
  formula: string;
  value?: CellValue;
}

export type CellInput = CellValue | FormulaCell;

/** An area of one sheet. Rows and columns are counted from 0. */
export interface Reference extends Area {
  sheetId: string;
}

export interface Selection {
  sheetId: string;
  areas: Area[];
}

export interface HostSeries extends Partial<Omit<ChartSeries, "x" | "y">> {
  x?: Reference;
  y?: Reference;
}

/** A chart as the add-in left it. Its numbers are in the cells that the series refer to. */
export interface HostChart extends Pick<Chart, "kind"> {
  id: string;
  name: string;
  title?: string;
  /** The cells that the chart covers. */
  area: Area;
  xAxis: Axis;
  yAxis: Axis;
  series: HostSeries[];
  legend: boolean;
  /** Whether cells in hidden rows and columns are left out, as they are by default. */
  plotVisibleOnly: boolean;
}

/** All of a sheet but its cells, as plain data. Sizes are in points. */
export interface SheetLayout {
  /** In order; a later one overrides the properties that it names. */
  styles: { area: Area; style: Style }[];
  columnWidths: Record<number, number>;
  rowHeights: Record<number, number>;
  merges: Area[];
  hiddenColumns: Run[];
  /** Hidden by hand, by a filter or by folding a group. */
  hiddenRows: Run[];
  groupedRows: Run[];
  dropDowns: { area: Area; choices: Reference }[];
  links: { row: number; column: number; target: Reference }[];
  charts: HostChart[];
  showGridlines: boolean;
  frozenRows: number;
  printArea?: Area;
  pagesWide?: number;
  /** 0 is any number. */
  pagesTall?: number;
}

/** An Excel table. `area` holds the header row, and the totals row if there is one. */
export interface HostTable {
  id: string;
  name: string;
  sheetId: string;
  area: Area;
  showHeaders: boolean;
  showTotals: boolean;
}

/** What the add-in did in one batch. The grid reads the new state from `host.book`. */
export type GridChange =
  | { kind: "sheetAdded" | "sheetRenamed" | "sheetDeleted"; sheetId: string }
  /** Values or formulas: see `Sheet.value` and `Sheet.formula`. */
  | { kind: "cells"; sheetId: string; area: Area }
  /** Anything in `Sheet.layout`, or a new table; at most once for a sheet in a batch, after its cells. */
  | { kind: "layout"; sheetId: string }
  /** `book.selection`, whose sheet is the active one. Always last. */
  | { kind: "selection" };

/**
 * What shows the workbook and calculates its formulas; the host works without one. The grid reports the user's edits
 * and its own results by calling `host.book` and its sheets, and those calls never come back to it as changes.
 */
export interface GridLink {
  /** The batch is answered when the promise settles. Formulas may go on calculating: their cells read `#BUSY!`. */
  apply(changes: GridChange[]): void | Promise<void>;
}

/** An argument of a custom function: a reference, a literal or computed array, or `undefined` if omitted. */
export type Argument = { reference: Reference; values?: CellValue[][] } | { values: CellValue[][] } | undefined;

/** What a custom function leaves in a cell. An error may carry the message that Excel shows in the cell's flag. */
export type ResultCell = string | number | boolean | (ErrorMark & { message?: string });

/** The part of functions.json that the host reads. */
export interface FunctionsMetadata {
  functions: {
    id: string;
    name: string;
    parameters: { name: string; type?: string; dimensionality?: string; optional?: boolean }[];
    result?: { dimensionality?: string };
    options?: { requiresAddress?: boolean; requiresParameterAddresses?: boolean; cancelable?: boolean };
  }[];
}
