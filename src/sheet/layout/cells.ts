import { exists, type Value } from "../../core/value";
import type { Area, Link, PlanCell, Style } from "../../plan/plan";
import { formatFor, FORMATS } from "../../words/precision";
import { sharedFormat, unlessZero } from "./number-formats";
import { STYLES } from "./theme";

/** A cell of a page, before it has a place. */
export interface Cell {
  value: PlanCell;
  style?: Style;
  /** The columns that it covers; `Infinity` reaches the page's edge. */
  span?: number;
  /** For a formula, the longest thing that it is likely to show. */
  shows?: string | number;
  /** The text is a formula for the reader to copy. */
  isPrintedFormula?: boolean;
  link?: Link["target"];
  choices?: Area;
  /** Is told the cell's address, once it has one. */
  onPlaced?: (address: string) => void;
}

export const EMPTY: Cell = { value: null };

const LONGEST_TEXT = 32_767;

export const text = (value: string, style?: Style, span?: number): Cell => ({
  value: value.slice(0, LONGEST_TEXT),
  style,
  span,
});

/** Text from here to the page's edge. */
export const wide = (value: string, style?: Style): Cell => text(value, style, Infinity);

/** A number at full precision. One that does not exist shows as "n/a", and the table's notes say why. */
export function figure(value: Value | undefined, format: string | ((value: number) => string) = formatFor): Cell {
  if (value === undefined) return EMPTY;
  if (!exists(value) || !Number.isFinite(value)) return text("n/a", { ...STYLES.muted, ...STYLES.right });
  return { value, style: { numberFormat: typeof format === "string" ? format : format(value) } };
}

/** A formula that follows the reader's inputs. `widest` is the longest figure that it is likely to show. */
export const liveFigure = (formula: string, numberFormat: string, widest: number): Cell => ({
  value: { formula: `=IFERROR(${formula},"n/a")` },
  shows: widest,
  style: { numberFormat },
});

export const whole = (value: Value | undefined): Cell => figure(value, FORMATS.whole);
export const pValue = (value: Value | undefined): Cell => figure(value, FORMATS.p);
export const testStatistic = (value: Value | undefined): Cell =>
  figure(value, (size) => (Math.abs(size) < 1e7 ? FORMATS.statistic : FORMATS.scientific));

/** Makes the cells of numbers that are read together. */
export function figuresLike(values: (Value | undefined)[], digits?: number): (value: Value | undefined) => Cell {
  const format = sharedFormat(values.filter(exists), digits);
  return (value) => figure(value, format);
}

/** Makes the cells of an estimate's row, which share the decimals that suit `size` and, if they can, all of `sizes`. */
export function rowsLike(sizes: (Value | undefined)[]): (size: Value | undefined) => (value: Value) => Cell {
  const format = sharedFormat(sizes.filter(exists));
  return (size) => (value) => figure(value, exists(size) ? unlessZero(format(size)) : undefined);
}

export const styled = (cell: Cell, style: Style, span = cell.span): Cell => ({
  ...cell,
  span,
  style: { ...cell.style, ...style },
});

/** A header over a column of labels and columns of numbers. */
export const headings = (first: string, ...rest: (string | Cell)[]): Cell[] => [
  text(first),
  ...rest.map((heading) => (typeof heading === "string" ? text(heading, STYLES.right) : heading)),
];

/** Words that follow numbers in a row, set off from them. */
export const remark = (value: string, style?: Style): Cell => wide(value, { align: "left", indent: 1, ...style });
