// Lines through time, with shaded bands, on an axis whose ticks fall on whole days, months or years.
import { calendarDate, serialOf } from "../../core/data/dates";
import type { Area, Axis, ChartSeries, PlanCell } from "../../plan/plan";
import type { Figure } from "../layout/page";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { axisFor, dateTicks, shortened } from "./scale";
import type { Look } from "./series";

/** One value for each period, NaN where there is none. A formula is plotted as it changes. */
export type Plotted = (number | { formula: string })[];

export interface TimeChart {
  title: string;
  /** In order. Dates as the core counts them, with `dateOffset` to take off for the workbook; else labels. */
  periods: { dates: number[]; dateOffset: number } | { labels: (string | number)[] };
  lines: { name: string; values: Plotted; look: Look }[];
  /** Each lies within the one before it, as in a fan. */
  bands?: { name: string; lower: Plotted; upper: Plotted }[];
  isShare?: boolean;
}

const MOST_TICKS = 7;
const BAND_COLORS = [COLORS.pale, COLORS.light];

function dateAxis({ dates, dateOffset }: { dates: number[]; dateOffset: number }): Axis {
  const gap = Math.min(...dates.slice(1).map((date, at) => date - dates[at]));
  const months = new Set(dates.map(calendarDate).map(({ year, month }) => 12 * year + month));
  const base = gap >= 28 && months.size === dates.length ? "months" : "days";
  const least = Math.max((dates[dates.length - 1] - dates[0]) / MOST_TICKS, Math.min(gap, 365) * 0.95);
  const { ticks, step, numberFormat } = dateTicks(least);
  // Excel counts ticks from the axis's start.
  const min = ticks === "years" && gap < 365 ? serialOf(calendarDate(dates[0]).year, 1, 1) - dateOffset : undefined;
  return { dates: { base, ticks }, majorUnit: step, numberFormat, min };
}

/** Steps that keep quarters and months in the same place in their year. */
function labelAxis(count: number): Axis {
  const least = count / MOST_TICKS;
  return { majorUnit: [1, 2, 4].find((step) => step >= least) ?? 12 * Math.ceil(least / 12) };
}

const isDrawn = (value: Plotted[number]): boolean => typeof value === "object" || Number.isFinite(value);
const termOf = (value: Plotted[number]): string => `(${typeof value === "object" ? value.formula.slice(1) : value})`;

const less = (a: Plotted[number], b: Plotted[number]): PlanCell =>
  typeof a === "number" && typeof b === "number" ? a - b : { formula: `=${termOf(a)}-${termOf(b)}` };

/**
 * A stack of areas: a clear one up to the lowest edge, and one from each edge to the next. Excel draws an area down to
 * zero at an empty cell, so outside the bands the clear one stays level and the others have no thickness.
 */
function areasOf(workings: Workings, x: Area, bands: NonNullable<TimeChart["bands"]>): ChartSeries[] {
  const edges = [...bands.map(({ lower }) => lower), ...bands.map(({ upper }) => upper).reverse()];
  const isIn = (edges[0] ?? []).map((_, at) => edges.every((edge) => isDrawn(edge[at])));
  if (!isIn.includes(true)) return [];
  const floor = isIn.map(
    (_, at) => edges[0][isIn.includes(true, at) ? isIn.indexOf(true, at) : isIn.lastIndexOf(true)],
  );
  const layers = edges.slice(1).map((edge, at): ChartSeries => {
    const band = Math.min(at, edges.length - 2 - at);
    const y = workings.column(edge.map((top, period) => (isIn[period] ? less(top, edges[at][period]) : 0)));
    return { name: bands[band].name, x, y, color: BAND_COLORS[band], fill: "solid", inLegend: band === at };
  });
  return [{ name: " ", x, y: workings.column(floor), color: COLORS.pale, fill: "clear", inLegend: false }, ...layers];
}

export function timeChart(
  workings: Workings,
  { title, periods, lines, bands = [], isShare }: TimeChart,
): Figure["chart"] {
  const isDated = "dates" in periods;
  const x = workings.column(isDated ? periods.dates.map((date) => date - periods.dateOffset) : periods.labels);
  const all = [...lines.map(({ values }) => values), ...bands.flatMap(({ lower, upper }) => [lower, upper])].flat();
  const numbers = all.filter((value) => typeof value === "number");
  const scale = axisFor("", [numbers], isShare ? "share" : undefined);
  return {
    kind: "lines",
    title: shortened(title, 70),
    legend: true,
    xAxis: isDated ? dateAxis(periods) : labelAxis(x.rows),
    // Formulas may go anywhere, so Excel is left to follow them.
    yAxis: numbers.length === all.length ? scale : { numberFormat: scale.numberFormat },
    series: [
      ...areasOf(workings, x, bands),
      ...lines.map(({ name, values, look }) => ({ name: shortened(name), x, y: workings.column(values), ...look })),
    ],
  };
}
