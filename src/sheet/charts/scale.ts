import { calendarDate, serialOf } from "../../core/data/dates";
import { range } from "../../core/numeric/vectors";
import type { Axis } from "../../plan/plan";
import { decimalsFor, fixedFormat, FORMATS } from "../../words/precision";

export type FixedAxis = Axis & { min: number; max: number };

const INTERVALS = 6;
/** Values that differ by less than this share are one value. */
const ROUNDING = 1e-12;
const LONGEST_TITLE = 44;

/** Chart text is cut short, since Excel lets a long title crowd out the plot. */
export const shortened = (words: string, longest = LONGEST_TITLE): string =>
  words.length > longest ? `${words.slice(0, longest - 1)}…` : words;

function tickFormat(unit: number, largest: number, isShare: boolean): string {
  if (isShare) return `${fixedFormat(decimalsFor(100 * unit, 1))}%`;
  if (unit < 1e-5 || largest >= 1e12) return FORMATS.scientific;
  return unit >= 1e6 ? '#,##0,,"m"' : fixedFormat(decimalsFor(unit, 1));
}

const DAYS_IN = { days: 1, months: 365.25 / 12, years: 365.25 };
const TICKS = [
  { ticks: "days", steps: [1, 2, 7, 14], numberFormat: "d mmm" },
  { ticks: "months", steps: [1, 2, 3, 6], numberFormat: "mmm yyyy" },
  { ticks: "years", steps: [1, 2, 5, 10, 20, 50, 2000], numberFormat: "yyyy" },
] as const;

const STEPS = TICKS.flatMap(({ steps, ...unit }) =>
  steps.map((step) => ({ ...unit, step, days: step * DAYS_IN[unit.ticks] })),
);

/** The shortest round step between dates that is at least this many days. */
export const dateTicks = (least: number) => STEPS.find(({ days }) => days >= least) ?? STEPS[STEPS.length - 1];

/** A scatter chart counts in days, so its months are average ones. Begun on the 3rd, each tick stays in the month it names. */
function scatterDates(low: number, high: number, least: number): Omit<FixedAxis, "title"> {
  const { ticks, days, numberFormat } = dateTicks(least);
  const { year, month } = calendarDate(Math.max(low - 2, 1));
  const min = Math.min(ticks === "days" ? Infinity : serialOf(year, ticks === "years" ? 1 : month, 3), Math.floor(low));
  return { min, max: min + days * Math.max(Math.ceil((high - min) / days), 1), majorUnit: days, numberFormat };
}

/** An axis that holds all the values, with round ticks. Excel's own would often start at 0 and waste the plot. */
export function axisFor(
  title: string,
  values: ArrayLike<number>[],
  kind?: "share" | "date",
  intervals = INTERVALS,
): FixedAxis {
  const extents = values.map(range);
  const low = Math.min(...extents.map(({ min }) => min));
  const high = Math.max(...extents.map(({ max }) => max));
  const isFlat = high - low <= ROUNDING * Math.abs(high);
  const rough = (isFlat ? Math.abs(high) || 1 : high - low) / intervals;
  const axis = { title: shortened(title) };
  if (kind === "date") return { ...axis, ...scatterDates(low, high, isFlat ? 1 : rough) };
  const power = 10 ** Math.floor(Math.log10(rough));
  const majorUnit = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const tick = (count: number): number => Number((count * majorUnit).toPrecision(15));
  const first = Math.floor(low / majorUnit);
  const [min, max] = [tick(first), tick(Math.max(Math.ceil(high / majorUnit), first + 1))];
  return { ...axis, min, max, majorUnit, numberFormat: tickFormat(majorUnit, Math.max(-min, max), kind === "share") };
}
