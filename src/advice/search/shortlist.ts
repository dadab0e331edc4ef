import type { Decision } from "./decision";
import { type SearchDriver, widthOf } from "./drivers";
import type { SearchTask } from "./task";

/** With fewer rows for each coefficient, only a shortlist can be measured, or it predicts better than the whole. */
const FEWEST_ROWS_EACH = { explain: 2, predict: 5 };
/** Of so many coefficients most are likely to be noise, so it pays to drop them sooner. */
const WIDE = { coefficients: 100, rowsEach: 20 };
const MOST_READABLE = 20;

export function needsShortlist(drivers: SearchDriver[], rows: number, { aim }: SearchTask): boolean {
  const width = widthOf(drivers);
  return rows < width * (aim === "predict" && width > WIDE.coefficients ? WIDE.rowsEach : FEWEST_ROWS_EACH[aim]);
}

export const isLongList = ({ optional }: SearchTask): boolean => optional.length > MOST_READABLE;

/** Where no driver earns its place the first stands for them all: the best of them would look better than it is. */
export function shortlistOf(all: SearchDriver[], kept: SearchDriver[]): Decision | undefined {
  const names = new Set((kept.length > 0 ? kept : all.slice(0, 1)).map(({ name }) => name));
  const optional = all.filter(({ isOptional }) => isOptional).map(({ name }) => name);
  const without = optional.filter((name) => !names.has(name));
  const columns = kept.filter(({ isOptional }) => isOptional).map(({ name }) => name);
  return without.length > 0 ? { kind: "shortlist", columns, change: { without } } : undefined;
}
