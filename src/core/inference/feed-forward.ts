// A blank outcome that a later row looks back to is given its own prediction, whose error that row then inherits.
import { evaluate, stepBack } from "../formula/evaluate";
import { childrenOf, column, columnsOf, type Expression, functionOf } from "../formula/expression";
import { chained } from "../formula/inverse";
import { scaleOf } from "../formula/scale";
import type { Frame } from "../formula/source";
import { undoingOf } from "../formula/undo";
import type { Model } from "../model/model";
import { combine, dot, tabulate } from "../numeric/vectors";
import { codeRows, indicesFor } from "./coded-rows";
import type { SeriesFrame } from "./new-rows";
import { respond } from "./response";
import type { Retransformation } from "./retransformation";

/** The step of a central difference, as a share of the size of what is moved. */
const STEP = 1e-5;

/** What a row's index takes over from the predictions that it rests on, to first order. */
export interface Inherited {
  /** The derivative by each parameter of the index, and last by the mean of its absorbed group. */
  gradient: Float64Array;
  /** From the errors of the rows predicted. */
  variance: number;
}

/** A blank that has been given its prediction. */
interface Filled {
  gradient: Float64Array;
  /** Of its error with its own, and with those of the blanks shortly before it, by row. */
  covariances: Map<number, number>;
}

interface Feed {
  /** The variance of a row's own error. */
  noise(row: number): number;
  /** What the last errors of its series add to a row's index. */
  shift(row: number): number;
  back?: Retransformation;
}

/** How many periods back the expression reads the column. */
function lagsOf(expression: Expression, name: string): number[] {
  if (expression.kind === "column") return expression.name === name ? [0] : [];
  const inner = childrenOf(expression).flatMap((child) => lagsOf(child, name));
  const row = expression.kind === "call" && functionOf(expression);
  if (!row || row.kind !== "past") return inner;
  return row.reads(expression.constants).flatMap((periods) => inner.map((lag) => lag + periods));
}

type Solver = (results: Float64Array, frame: Frame) => Float64Array;

/** Gives the column from the values of an expression of it, if they settle it. */
function solverFor(expression: Expression, fitted: Frame): Solver | undefined {
  const { inner, steps } = undoingOf(expression, fitted);
  const undo = (results: Float64Array) => results.map(chained(steps).value);
  if (inner.kind === "column") return undo;
  const row = inner.kind === "call" && functionOf(inner);
  const rest = row && row.kind === "past" && row.restore && solverFor(inner.argument, fitted);
  if (!rest) return undefined;
  return (results, frame) => {
    const at = (periods: number) => evaluate(inner.argument, stepBack(frame, periods));
    return rest(row.restore!(undo(results), at, inner.constants), frame);
  };
}

/**
 * Runs of rows, in time order, that are blank or lie within reach of a blank. No run reads another's blanks.
 * A blank in a period that also has a known value is given that value.
 */
function runsOf({ series }: SeriesFrame, values: Float64Array, isBlank: (row: number) => boolean, reach: number) {
  const { rows, periods } = series();
  const runs: { row: number; period: number }[][] = [];
  let lastBlank = -Infinity;
  rows.forEach((row, at) => {
    const period = periods[at];
    if (isBlank(row) && periods[at - 1] === period) values[row] = values[rows[at - 1]];
    if (period - lastBlank <= reach) runs.at(-1)!.push({ row, period });
    else if (isBlank(row)) runs.push([{ row, period }]);
    if (isBlank(row)) lastBlank = period;
  });
  return runs;
}

/** The frame with those blanks filled in, and by its source's row what each index inherits. */
export function feedForward(model: Model, given: SeriesFrame, { noise, shift, back }: Feed) {
  const { outcome, coding, equation, fit, options } = model;
  const inherited = new Map<number, Inherited>();
  const [name, ...others] = columnsOf(outcome.expression);
  const read = coding.factors.flatMap(({ expression }) => lagsOf(expression, name));
  const isFed = read.length > 0 && others.length === 0 && !outcome.levels && !outcome.isBinary;
  const solve = isFed && solverFor(back?.expression ?? outcome.expression, model.frame);
  if (!solve) return { frame: given, inherited };

  const lags = [...new Set([...read, ...lagsOf(outcome.expression, name)])].filter((lag) => lag > 0);
  const reach = Math.max(...lags);
  const own = given.source.numbers(name);
  const values = own.values.slice();
  const numbers = (other: string) => (other === name ? { ...own, values } : given.source.numbers(other));
  const frame = { ...given, source: { ...given.source, numbers } };
  const errors = new Set(own.errors.map(({ row }) => row));
  const isBlank = (row: number) => Number.isNaN(values[row]) && !errors.has(row);
  const leastSize = 1e-4 * scaleOf(evaluate(column(name), model.frame)).size;
  const indexStep = STEP * (fit.responses[0].isLinear ? scaleOf(equation.y).halfRange : (fit.indexScale ?? 1));

  const filled = new Map<number, Filled>();
  const covariance = (a: number, b: number) =>
    filled.get(a)!.covariances.get(b) ?? filled.get(b)!.covariances.get(a) ?? 0;

  /** The rows of different runs that come next. */
  function advance(rows: Int32Array, recentAt: (at: number) => number[]): void {
    const here = { ...frame, rows };
    const indexNow = () => indicesFor(fit, [codeRows(equation, here, options)])[0];
    const outcomeAt = (index: Float64Array) => {
      const expected = respond(fit, fit.responses[0], [index.map((u, at) => u + shift(rows[at]))]).values;
      return (solve as Solver)(back ? expected.map(back.expected) : expected, here);
    };
    const { values: index, slopes } = indexNow();
    const [below, centre, above] = [-indexStep, 0, indexStep].map((step) => outcomeAt(index.map((u) => u + step)));
    const links = lags.map((lag) => {
      const from = frame.source.earlier(rows, lag);
      const kept = tabulate(rows.length, (at) => values[from[at]]);
      const steps = kept.map((value, at) => (filled.has(from[at]) ? STEP * Math.max(Math.abs(value), leastSize) : 0));
      const [low, high] = [-1, 1].map((side) => {
        from.forEach((row, at) => steps[at] && (values[row] = kept[at] + side * steps[at]));
        const moved = indexNow().values;
        return { index: moved, outcome: outcomeAt(moved) };
      });
      from.forEach((row, at) => steps[at] && (values[row] = kept[at]));
      return { from, slope: (of: keyof typeof low, at: number) => (high[of][at] - low[of][at]) / (2 * steps[at]) };
    });
    rows.forEach((row, at) => {
      const live = links.filter(({ from }) => filled.has(from[at]));
      const sources = live.map(({ from }) => from[at]);
      const carried = (of: "index" | "outcome") => {
        const weights = live.map(({ slope }) => slope(of, at));
        const gradients = sources.map((source) => filled.get(source)!.gradient);
        const against = (other: number) =>
          dot(
            weights,
            sources.map((source) => covariance(source, other)),
          );
        const variance = dot(weights, sources.map(against));
        return { gradient: combine(gradients, weights, slopes.length + 1), variance, against };
      };
      if (sources.length > 0) inherited.set(row, carried("index"));
      if (!isBlank(row) || !Number.isFinite(centre[at])) return;
      const { gradient, variance, against } = carried("outcome");
      const byIndex = (above[at] - below[at]) / (2 * indexStep);
      const covariances = new Map(recentAt(at).map((other) => [other, against(other)]));
      values[row] = centre[at];
      filled.set(row, {
        gradient: gradient.map((part, j) => part + byIndex * (slopes[j]?.[at] ?? 1)),
        covariances: covariances.set(row, variance + byIndex ** 2 * noise(row)),
      });
    });
  }

  for (let runs = runsOf(given, values, isBlank, reach), depth = 0; runs.length > 0; depth++) {
    const recentAt = (at: number) => {
      const run = runs[at];
      let first = depth;
      while (first > 0 && run[depth].period - run[first - 1].period <= reach) first--;
      return run.slice(first, depth).flatMap(({ row }) => (filled.has(row) ? row : []));
    };
    advance(
      Int32Array.from(runs, (run) => run[depth].row),
      recentAt,
    );
    runs = runs.filter((run) => run.length > depth + 1);
  }
  return { frame, inherited };
}
