import * as Plot from "@observablehq/plot";
import { format } from "numfmt";
import { calendarDate, serialOf } from "../../core/data/dates";
import type { Axis, DateUnit } from "../../plan/plan";
import type { HostChart } from "../host/grid";

const shown = (axis: Axis, value: unknown): string => format(axis.numberFormat ?? "General", value);

const looksOf = (axis: Axis): Plot.ScaleOptions => ({
  type: "linear",
  label: axis.title ?? null,
  labelAnchor: "center",
  labelArrow: "none",
  tickSize: 0,
  tickFormat: (value: number) => shown(axis, value),
  ...(axis.hidden && { axis: null }),
});

export function valueScale(axis: Axis, values: number[]): Plot.ScaleOptions {
  const finite = values.filter(Number.isFinite).sort((a, b) => a - b);
  return {
    ...looksOf(axis),
    domain: [axis.min ?? finite[0] ?? 0, axis.max ?? finite.at(-1) ?? 1],
    nice: axis.min === undefined && axis.max === undefined,
    grid: !axis.hidden,
    tickSpacing: 55,
    ticks: axis.majorUnit ? Plot.numberInterval(axis.majorUnit) : undefined,
  };
}

function later(date: number, count: number, unit: DateUnit): number {
  if (unit === "days") return date + count;
  const { year, month, day } = calendarDate(date);
  const months = month - 1 + count * (unit === "years" ? 12 : 1);
  return serialOf(year + Math.floor(months / 12), (months % 12) + 1, Math.min(day, 28));
}

/** Labels lie at 0, 1, 2 and so on, and dates at their serial numbers. Excel counts ticks from the first. */
export function categoryScale({ kind, xAxis }: HostChart, categories: unknown[]): Plot.ScaleOptions {
  const { dates, majorUnit = 1 } = xAxis;
  const [first, last] = dates
    ? [xAxis.min ?? Number(categories[0]), Number(categories.at(-1))]
    : [0, categories.length - 1];
  const tickAt = (count: number) => (dates ? later(first, count * majorUnit, dates.ticks) : count * majorUnit);
  const ticks = [first];
  while (tickAt(ticks.length) <= last) ticks.push(tickAt(ticks.length));
  return {
    ...looksOf(xAxis),
    domain: kind === "bars" ? [last + 0.5, -0.5] : [first, last],
    ticks,
    tickFormat: (at: number) => shown(xAxis, dates ? at : categories[at]),
  };
}
