/** A sheet to be written, as plain data. Rows and columns are counted from 0, and sizes are in points. */
export interface SheetPlan {
  /** Any text. The writer makes it a legal name that is not taken, so no formula of the plan names its own sheet. */
  name: string;
  blocks: Block[];
  longColumns: LongColumn[];
  /** Applied in order; a later one overrides the properties that it names. */
  styles: { area: Area; style: Style }[];
  /** From column A on. */
  columnWidths: number[];
  rowHeights: { row: number; height: number }[];
  merges: Area[];
  /** Chart data and workings. */
  hiddenColumns: Run[];
  /** Grouped and folded away. */
  collapsedRows: Run[];
  dropDowns: { row: number; column: number; choices: Area }[];
  links: Link[];
  charts: Chart[];
  printedFormulas?: PrintedFormula[];
  frozenRows?: number;
  /** Printed one page wide. */
  printArea?: Area;
  /** And one page tall, upright. */
  isOnePage?: boolean;
  /** A cell that leads to the sheet written after this one, whose name only the writer knows. */
  linkToNext?: { row: number; column: number; text: string };
}

export interface Area {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

export interface Run {
  first: number;
  count: number;
}

/** A string always arrives as text, whatever it looks like. Formulas are in English with commas. `null` is empty. */
export type PlanCell = string | number | boolean | { formula: string } | null;

export interface Block {
  row: number;
  column: number;
  /** A rectangle. */
  cells: PlanCell[][];
}

/** One value for each row of the data, packed so that a million leave the worker without a stall. */
export interface LongColumn {
  row: number;
  column: number;
  /** NaN is an empty cell. With `labels`, each value is an index into them. */
  values: Float64Array;
  labels?: string[];
}

export interface Style {
  numberFormat?: string;
  bold?: boolean;
  italic?: boolean;
  fontSize?: number;
  /** Colours are `#RRGGBB`. */
  color?: string;
  fill?: string;
  topBorder?: string;
  bottomBorder?: string;
  align?: "left" | "center" | "right";
  verticalAlign?: "top" | "center" | "bottom";
  wrap?: boolean;
  indent?: number;
}

/** Makes a cell of a block a link to a cell of another sheet. The cell keeps its value. */
export interface Link {
  row: number;
  column: number;
  target: { sheetName: string; row: number; column: number };
}

/** A cell of a block that shows a formula as text, to be copied. The writer puts it into the language of the Excel. */
export interface PrintedFormula {
  row: number;
  column: number;
  formula: string;
}

/** Every plotted number is in a cell of the same sheet, and an empty cell breaks a line. */
export interface Chart {
  /**
   * A scatter chart, unless it has `bars` that lie across, the first at the top, or `lines` from left to right. The
   * series of those two share one `x`, which holds their labels or dates, and those with a `fill` are stacked.
   */
  kind?: "bars" | "lines";
  title: string;
  /** The cells that the chart covers. */
  area: Area;
  xAxis: Axis;
  yAxis: Axis;
  series: ChartSeries[];
  legend?: boolean;
}

export interface Axis {
  title?: string;
  min?: number;
  max?: number;
  majorUnit?: number;
  numberFormat?: string;
  hidden?: boolean;
  /** Makes the `x` of lines a date axis. Points lie whole `base` units apart, and `majorUnit` counts `ticks`. */
  dates?: { base: DateUnit; ticks: DateUnit };
}

export type DateUnit = "days" | "months" | "years";

export interface ChartSeries {
  name: string;
  x: Area;
  y: Area;
  color: string;
  /** Without `marker` no points are drawn; without `line` they are not joined. */
  marker?: { size: number };
  line?: { weight: number; dashed?: boolean };
  /** A bar, or an area among lines. One that is `clear` only lifts those after it. */
  fill?: "solid" | "clear";
  /** Writes the series' name beside its points. */
  label?: "left" | "right" | "top";
  /** Words at the base of each bar. */
  texts?: string[];
  /** True unless it is said. */
  inLegend?: boolean;
}
