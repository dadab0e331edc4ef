// What comes next for an outcome, in one series or in each of a panel and in their sum.
import type { Table } from "../../core/data/table";
import { formulaFor, spelling } from "../../core/design/formula-for";
import { checkNoCurve } from "../../core/formula/unknowns";
import { drawSample, type Input } from "../../core/design/sample";
import { selectedRows, sourceWith } from "../../core/design/scope";
import { inOrder, timeSeriesOf } from "../../core/design/series";
import {
  columnsOf,
  type Expression,
  type Formula,
  isCall,
  labelOf,
  traitsOf,
  withoutCat,
} from "../../core/formula/expression";
import { readersOf } from "../../core/formula/source";
import { membersOf } from "../../core/numeric/groups";
import { gather, gatherCodes, indicesWhere, range } from "../../core/numeric/vectors";
import type { Options } from "../../core/options/options";
import { attempt, Refusal, refuse } from "../../core/refusal";
import { resolve } from "../../core/settings/resolve";
import { fold, listed, quote, suggestion } from "../../core/text";
import { calendarOf, type Spacing, USUAL_REACH } from "./calendar";
import type { UnitRows } from "./drivers";
import { cyclesIn } from "./patterns";
import { findTimeline, type Timeline } from "./timeline";
import { summed } from "./summed";
import { checkForecastOptions } from "./taken";
import { forecastUnit, type Method, type UnitForecast } from "./unit";

export interface Forecast {
  outcome: string;
  timeline: Timeline;
  /** Of the coming periods. */
  times: number[];
  label(time: number): string | number;
  spacing: Spacing;
  /** The columns that the formula gives as drivers. */
  drivers: string[];
  /** Of the ranges. */
  level: number;
  /** The rows up to the last outcome that lack something. */
  leftOut: { reason: string; count: number }[];
  /** One, or with `panel=` one for each name. Among several, one that cannot be forecast says why. */
  units: { name?: string; forecast: UnitForecast | { reason: string } }[];
  /** With `panel=`: the sum of those that can be. */
  all?: ReturnType<typeof summed>;
}

export const MOST_PERIODS = 1000;

/** A unit that has been silent for longer than this, and than it ever was before, has probably closed. */
const LONGEST_SILENCE = 3;

function outcomeOf({ outcome, terms }: Formula): { name: string; mustLog: boolean } {
  const mustLog = !!traitsOf(outcome).logBase;
  const inner = mustLog && outcome.kind === "call" ? outcome.argument : outcome;
  if (inner.kind !== "column") {
    refuse(
      "forecast-outcome",
      `A forecast is of a column or its logarithm, and ${quote(labelOf(outcome))} is neither.`,
      "Work it out in a column of its own.",
    );
  }
  const own = terms.flat().find((factor) => columnsOf(factor).includes(inner.name));
  if (own)
    refuse(
      "forecast-outcome",
      `A forecast finds the carry-over itself, so ${quote(labelOf(own))} is no driver.`,
      "Leave it out.",
    );
  return { name: inner.name, mustLog };
}

/**
 * The forecast has a level for each unit, a trend and seasons of its own, so terms that would only repeat them go. What
 * is worked out from one column of times, such as a step at a date, has coming values and stays.
 */
function driversIn({ terms }: Formula, { columns }: Timeline, panel?: string): Formula["terms"] {
  const repeats = (factor: Expression): boolean => {
    const own = withoutCat(isCall(factor, "trend") ? factor.argument : factor);
    if (own.kind === "column") return [...columns, panel].includes(own.name);
    return columns.length > 1 && columnsOf(own).some((name) => columns.includes(name));
  };
  return terms.filter((term) => !term.some(repeats));
}

/**
 * @param written A formula, whose terms are the drivers.
 * @param reach How many periods. Without it: as many as the table has rows for, or else what suits the spacing.
 */
export function forecastAhead(table: Table, written: string, reach: number | undefined, options: Options): Forecast {
  checkForecastOptions(options);
  const readers = readersOf(table, options.categories);
  const { name, mustLog } = outcomeOf(formulaFor(written, table, options));
  const { values: outcome } = readers.numbers(name);
  const mask = selectedRows(table, options);
  const panel = options.panel === undefined ? undefined : readers.categories(options.panel);
  const panels = panel?.codes;
  const filled = mask.rows.filter((row) => !Number.isNaN(outcome[row]));
  if (filled.length < 2)
    refuse("too-few-rows", `${quote(name)} has too few values to forecast.`, "Give it a longer series.");
  const named = options.time && spelling(table, options.time);
  const timeline = findTimeline(table, { rows: filled, panels, named, apart: [name, panel?.name ?? name] });
  const formula = formulaFor(written, table, options, timeline.columns);
  checkNoCurve(formula, "OLS.FORECAST", "Put their estimates in their place, or use OLS.PREDICT.");
  const terms = driversIn(formula, timeline, panel?.name);
  const used = terms.flat().flatMap(columnsOf);
  const stray = options.set?.find(({ column }) => !used.some((driver) => fold(driver) === fold(column)));
  if (stray)
    refuse("option-set", `set= names ${quote(stray.column)}, which is not a driver.`, suggestion(stray.column, used));

  const ordering = { times: timeline.times, panels };
  const clock = timeSeriesOf(inOrder(filled, ordering), ordering).clock!;
  const series = timeSeriesOf(inOrder(mask.rows, ordering), ordering, clock);
  const scope = { source: sourceWith(readers, mask.allRows, () => series), mask, ordering, series: () => series };
  const inputs = [formula.outcome, ...terms.flat()].map((expression): Input => ({
    expression,
    as: "detected",
  }));
  const sample = drawSample(table, scope, inputs, { ...options, time: undefined });
  const usable = new Set(sample.rows);

  const last = range(gather(timeline.times, filled)).max;
  const { next, label, cycles, spacing } = calendarOf(clock, last, timeline.isDated);
  const periodOf = (time: number) => Math.round((clock.tick(time) - clock.tick(last)) / clock.step);
  const added = periodOf(range(gather(timeline.times, series.rows)).max);
  const count = reach ?? (Math.min(added, MOST_PERIODS) || USUAL_REACH[spacing]);
  const times = [next(last)];
  while (times.length < count) times.push(next(times.at(-1)!));
  const isNumbered = !timeline.isDated && last < 1900;
  const method: Method = {
    drivers: { terms, readers, timeline, options },
    outcome,
    cyclesOf: (y) => (isNumbered ? cyclesIn(y, clock.step) : cycles),
    level: resolve(options).settings.level,
    mustLog,
  };

  function forecastRows(own: Int32Array): UnitForecast {
    const byPeriod = new Map(Array.from(own, (row) => [periodOf(timeline.times[row]), row]));
    const past = own.filter((row) => periodOf(timeline.times[row]) <= 0);
    const rows = Int32Array.from([...past, ...times.map((time) => byPeriod.get(periodOf(time)) ?? -1)]);
    const unitTimes = Float64Array.from([...gather(timeline.times, past), ...times]);
    const unit: UnitRows = {
      rows,
      times: unitTimes,
      periods: unitTimes.map(periodOf),
      known: indicesWhere(past.length, (at) => usable.has(past[at])),
      coming: indicesWhere(rows.length, (at) => at >= past.length),
    };
    const seen = unit.periods.filter((_, at) => !Number.isNaN(outcome[rows[at]] ?? NaN));
    const longest = seen.reduce(
      (most, period, at) => Math.max(most, period - (seen[at - 1] ?? period)),
      LONGEST_SILENCE,
    );
    if (-seen.at(-1)! > longest && !byPeriod.has(1)) {
      refuse(
        "forecast-ended",
        `It has no ${quote(name)} in the last ${-seen.at(-1)!} periods.`,
        "If it goes on, add a row for the next one.",
      );
    }
    return forecastUnit(method, unit);
  }

  const undated = mask.rows.filter((row) => Number.isNaN(timeline.times[row]) || panels?.[row] === -1);
  const leftOut = [
    ...sample.leftOut.map(({ reason, rows }) => ({
      reason,
      count: rows.filter((row) => !(timeline.times[row] > last)).length,
    })),
    {
      reason: `${listed([...timeline.columns, ...(panel ? [panel.name] : [])], "or")} is missing`,
      count: undated.filter((row) => usable.has(row)).length,
    },
  ].filter((group) => group.count > 0);
  const result = {
    outcome: name,
    timeline,
    times,
    label,
    spacing,
    drivers: [...new Set(used)],
    level: method.level,
    leftOut,
  };
  if (!panel) return { ...result, units: [{ forecast: forecastRows(series.rows) }] };
  const tried = membersOf({ codes: gatherCodes(panel.codes, series.rows), count: panel.levels.length }).flatMap(
    (members, code) =>
      members.length > 0
        ? { name: panel.levels[code], ...attempt(() => forecastRows(gatherCodes(series.rows, members))) }
        : [],
  );
  const made = tried.flatMap(({ value }) => value ?? []);
  if (made.length === 0) throw new Refusal(tried[0].problem!);
  const units = tried.map(({ name: unit, value, problem }) => ({
    name: unit,
    forecast: value ?? { reason: new Refusal(problem!).message },
  }));
  return { ...result, units, all: summed(made) };
}
