// A change that reached units at different times (Borusyak, Jaravel and Spiess, 2024). The model has a level for each
// unit and each period, and is fitted only to rows that do not have the change yet. The lift is the mean of what the
// other rows have over its predictions, so no unit that has the change ever serves as a control.

import { Matrix } from "ml-matrix";
import { findLevel } from "../core/data/levels";
import type { Table } from "../core/data/table";
import { sampleFor } from "../core/design/design";
import { groupsOf, type NamedGroups } from "../core/design/equation";
import { readOutcome } from "../core/design/outcome";
import { EXACT_FIT } from "../core/estimators/least-squares-fit";
import { codeRows, indicesFor } from "../core/inference/coded-rows";
import { criticalValue, type Estimate } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import { solveByRoot } from "../core/numeric/cholesky";
import { twoSidedP } from "../core/numeric/distributions";
import { demean, type Groups, groupSizes } from "../core/numeric/groups";
import { gram, scaled } from "../core/numeric/kernels";
import { leastSquares } from "../core/numeric/least-squares";
import {
  combine,
  difference,
  filled,
  indicesWhere,
  mean,
  sumOfSquares,
  tabulate,
  times,
} from "../core/numeric/vectors";
import { refuse } from "../core/refusal";
import { quote } from "../core/text";
import { orMissing } from "../core/value";
import { fittedValues } from "./by-row";

interface RolloutQuestion {
  unit: string;
  time: string;
  column: string;
  notYet?: string;
}

export interface Imputed {
  size: Estimate;
  /** The fitted rows, and then those with the change that can be set against them. The rest run along these. */
  rows: Int32Array;
  /** On the scale of the outcome as it is written. */
  y: Float64Array;
  without: Float64Array;
  periods: NamedGroups;
  /** Periods since the unit got the change: 0 in the first with it. NaN if it never does, or has lost it again. */
  steps: Float64Array;
  changedUnits: number;
  /** Rows with the change whose unit or period has no row without it. */
  unmatched: number;
}

/** By table row: 1 with the change, 0 without, and NaN where it is not said. A start that is blank or 0 is never. */
function statusOf(table: Table, { time, column: name, notYet }: RolloutQuestion): Float64Array {
  if (notYet === undefined) {
    const [times, starts] = [time, name].map((one) => table.dates(table.indexOf(one)).values);
    return times.map((at, row) => Number(starts[row] !== 0 && at >= starts[row]));
  }
  const { codes, levels } = table.categories(table.indexOf(name));
  const without = findLevel(levels, notYet);
  if (without < 0)
    refuse("unknown-level", `No row has ${quote(notYet)} in ${quote(name)}.`, "Say again which value means not yet.");
  return tabulate(codes.length, (row) => (codes[row] < 0 ? NaN : Number(codes[row] !== without)));
}

export function rowsNotYetChanged(table: Table, question: RolloutQuestion): Int32Array {
  const status = statusOf(table, question);
  return indicesWhere(status.length, (row) => status[row] === 0);
}

/** A table with a row for each unit and a column for each period. */
type Grid = Float64Array[];

/**
 * The lift is Σ w·y, so its variance is Σ w′Σw over the units, where Σ is the covariance of one unit's errors over
 * time. Pooling Σ over all units holds when few are changed; where every unit's own errors give more, that is taken.
 */
function varianceOf(weights: Grid, errors: Grid, present: Grid): number {
  const units = weights[0].length;
  const [products, pairs] = [errors, present].map((grid) => gram(scaled(grid)));
  const pooled = gram(scaled(weights))
    .mul(products)
    .div(new Matrix(pairs.to2DArray().map((row) => row.map((count) => count || 1))))
    .sum();
  const own = combine(
    weights.map((column, period) => times(column, errors[period])),
    filled(weights.length, 1),
    units,
  );
  return (Math.max(pooled, sumOfSquares(own)) * units) / (units - 2);
}

/** Takes out the means of the units and of the periods by turns, which one turn does where no row is lacking. */
function withoutMeans(values: Float64Array, ...groups: Groups[]): Float64Array {
  const TURNS = 20;
  let left = values;
  for (let turn = 0; turn < TURNS; turn++) for (const own of groups) left = demean(own, groupSizes(own), left).within;
  return left;
}

function stepsOf(units: Groups, periods: Groups, firstChanged: number): Float64Array {
  const starts = filled(units.count, Infinity);
  for (let at = firstChanged; at < units.codes.length; at++)
    starts[units.codes[at]] = Math.min(periods.codes[at], starts[units.codes[at]]);
  return tabulate(units.codes.length, (at) => {
    const step = periods.codes[at] - starts[units.codes[at]];
    return step === -Infinity || (at < firstChanged && step >= 0) ? NaN : step;
  });
}

/** What each fitted row adds to the mean prediction for some new rows: through the slopes, and through its unit's level. */
function pullsOn({ equation: { span } }: Model, coded: ReturnType<typeof codeRows>): Float64Array {
  const { absorbed, columns, inverseFactor, height } = span;
  const means = Float64Array.from(coded.columns, (own) => mean(own));
  const sizes = groupSizes({ codes: coded.groups!, count: absorbed!.count });
  return combine(columns, solveByRoot(inverseFactor, means), height).map((part, at) => {
    const unit = absorbed!.codes[at];
    return part + sizes[unit] / coded.groups!.length / absorbed!.weights[unit];
  });
}

export function imputedLift(model: Model, question: RolloutQuestion): Imputed {
  const { table, equation, fit, formula, options, sample } = model;
  const status = statusOf(table, question);
  const code = (rows: Int32Array) => codeRows(equation, { ...model.frame, rows }, options);
  const changed = sampleFor(table, formula, options).sample.rows.filter((row) => status[row] === 1);
  const [{ values: predicted }] = indicesFor(fit, [code(changed)]);
  const matched = changed.filter((_, at) => Number.isFinite(predicted[at]));
  if (matched.length === 0 || equation.absorbed!.count < 3) {
    const cause = `The lift cannot be measured, since that takes three or more of ${question.unit}, and periods in which some have the change and others do not.`;
    refuse("no-lift", cause, "");
  }
  const frame = { ...model.frame, rows: Int32Array.from([...sample.rows, ...matched]) };
  const { y } = readOutcome(table, formula.outcome, frame, model.estimator, options);
  const without = Float64Array.from([...fittedValues(model), ...predicted.filter(Number.isFinite)]);
  const [units, periods] = [question.unit, question.time].map((name) => groupsOf(name, { table, frame }));
  const first = sample.rows.length;
  const [gaps, steps] = [difference(y, without), stepsOf(units, periods, first)];
  const estimate = mean(gaps.subarray(first));

  // A lift that builds up over time is no error.
  const lift = leastSquares({ y: gaps.slice(first), columns: [filled(matched.length, 1), steps.slice(first)] });
  gaps.set(lift.residuals, first);
  const weights = [
    ...pullsOn(model, code(matched)).map((pull) => -pull),
    ...filled(matched.length, 1 / matched.length),
  ];
  const [weightGrid, errors, present] = [weights, withoutMeans(gaps, units, periods), filled(y.length, 1)].map(
    (values): Grid => {
      const grid = Array.from({ length: periods.count }, () => new Float64Array(units.count));
      periods.codes.forEach((period, at) => (grid[period][units.codes[at]] += values[at]));
      return grid;
    },
  );
  const standardError = Math.sqrt(varianceOf(weightGrid, errors, present));
  const [df, statistic] = [units.count - 2, estimate / standardError];
  const reach = criticalValue(model, df) * standardError;
  const p = orMissing(twoSidedP(statistic, df), EXACT_FIT);
  return {
    size: { estimate, standardError, statistic, p, lower: estimate - reach, upper: estimate + reach },
    rows: frame.rows,
    y,
    without,
    periods,
    steps,
    changedUnits: new Set(units.codes.subarray(first)).size,
    unmatched: changed.length - matched.length,
  };
}
