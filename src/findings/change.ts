// "Did a change work?", for any design: the lift, what it adds up to, and its course over time.
import type { GoalOf, Rollout } from "../advice/request";
import { findLevel } from "../core/data/levels";
import { evaluate } from "../core/formula/evaluate";
import { isCall } from "../core/formula/expression";
import { evaluateLabels, occurring } from "../core/formula/labels";
import type { Estimate } from "../core/inference/estimates";
import { retransformation } from "../core/inference/retransformation";
import { lazy, remembered } from "../core/lazy";
import type { Model } from "../core/model/model";
import { frequenciesOf } from "../core/model/traits";
import { gather, indicesWhere, range, sum, weightedSum } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { exists } from "../core/value";
import { expectedOutcomes, fittedIndex } from "../tables/expected";
import { cornerMeans, type Lift, liftTable, sideOf, type Sides } from "../tables/lift";
import { imputedLift } from "../tables/rollout";
import { Analysis } from "./analysis";
import { type Drift, driftOf, type Followed, meansBy, type CoursePoint } from "./course";
import { type Significance, significanceOf } from "./evidence";

/** As many as a reader could follow. */
const MOST_LIFTS = 6;

type Span = Pick<Estimate, "estimate" | "lower" | "upper">;

export interface Impact extends Lift {
  /** For each row that had the change: in the outcome's own units, or in its log where changes are percentages. */
  size: Estimate;
  test: Significance;
  /** Over all those rows, in the outcome's own units. */
  total: Span;
  /** In the outcome's own units: for the control and the treated, before and after. Absent in a rollout. */
  averages?: number[][];
  /** Where the rows have more than two periods. */
  course?: { points: CoursePoint[]; labels?: string[]; drift(): Drift | undefined };
  /** Of a rollout: the units that got it, and the rows with it that had nothing to be set against. */
  rollout?: { unit: string; units: number; unmatched: number };
}

/** The expected outcomes of the changed rows, less what they would be without the lift. */
function inOwnUnits({ model, outcome }: Analysis, size: Estimate, index: Float64Array, weights?: Float64Array) {
  const totalAt = (lift: number) =>
    weightedSum(
      expectedOutcomes(
        model,
        index.map((value) => value - lift),
      ),
      weights,
    );
  const over = (divisor: number): Span => {
    const [estimate, lower, upper] = [size.estimate, size.lower, size.upper].map((lift) =>
      exists(lift) ? (totalAt(0) - totalAt(lift)) / divisor : lift,
    );
    return { estimate, lower, upper };
  };
  const each = outcome.toLog ? size : { ...size, ...over(weights ? sum(weights) : index.length) };
  return { size: each, total: over(1), test: significanceOf(model, size.p) };
}

/** Each sample row's period. Periods that are only names are numbered so that those with the change come last. */
function clockOf(
  { scope, sample, frame }: Model,
  period?: Sides,
): { times: Float64Array; labels?: string[] } | undefined {
  if (scope.ordering.times) return { times: gather(scope.ordering.times, sample.rows) };
  const split = period?.factor.expression;
  if (!split || !isCall(split, "bin", "among")) return undefined;
  if (!split.members) return { times: evaluate(split.argument, frame) };
  const { codes, levels, count } = occurring(evaluateLabels(split.argument, frame));
  const first = findLevel(levels, split.members.at(-1)!) + 1;
  return {
    times: Float64Array.from(codes, (code) => (code - first + count) % count),
    labels: levels.map((_, at) => levels[(at + first) % count]),
  };
}

const ranksIn = (times: Float64Array): Map<number, number> =>
  new Map([...new Set(times)].sort((a, b) => a - b).map((time, rank) => [time, rank]));

function courseOf({ outcome }: Analysis, followed: Followed, labels?: string[]): Impact["course"] {
  const points = meansBy(followed.times, followed);
  return points.length > 2 ? { points, labels, drift: lazy(() => driftOf(followed, outcome.toLog)) } : undefined;
}

/** Without the change, the treated would have shared each period's luck with the control group. */
function comparedCourse(analysis: Analysis, { group, period, size }: Lift): Impact["course"] {
  const { model, outcome } = analysis;
  const clock = period && clockOf(model, period);
  if (!clock || !exists(size.estimate)) return undefined;
  const lift = size.estimate;
  const isChanged = (at: number) => sideOf(group, at) === 1 && period.sideAt(at) === 1;
  const without = expectedOutcomes(
    model,
    fittedIndex(model).map((value, at) => value - (isChanged(at) ? lift : 0)),
  );
  const ranks = ranksIn(clock.times);
  const start = ranks.get(range(clock.times.filter((_, at) => period.sideAt(at) === 1)).min)!;
  const [controls, treated] = [0, 1].map((side): Followed => {
    const rows = indicesWhere(without.length, (at) => sideOf(group, at) === side && period.sideAt(at) >= 0);
    const [times, weights] = [gather(clock.times, rows), frequenciesOf(model)];
    const steps = times.map((time) => ranks.get(time)! - start);
    return {
      actual: gather(analysis.actual(), rows),
      without: gather(without, rows),
      weights: weights && gather(weights, rows),
      times,
      steps,
    };
  });
  const luck = new Map(meansBy(controls.times, controls).map((point) => [point.at, point]));
  treated.without.forEach((value, at) => {
    const shared = luck.get(treated.times[at]);
    if (shared)
      treated.without[at] = outcome.toLog
        ? (value * shared.actual) / shared.without
        : value + shared.actual - shared.without;
  });
  return courseOf(analysis, treated, clock.labels);
}

function comparedImpact(analysis: Analysis, lift: Lift): Impact {
  const { model } = analysis;
  const [index, weights] = [fittedIndex(model), frequenciesOf(model)];
  const changed = indicesWhere(index.length, (at) => sideOf(lift.group, at) === 1 && sideOf(lift.period, at) === 1);
  return {
    ...lift,
    ...inOwnUnits(analysis, lift.size, gather(index, changed), weights && gather(weights, changed)),
    averages: cornerMeans(lift, analysis.actual(), model.equation.weights),
    course: comparedCourse(analysis, lift),
  };
}

function rolloutImpact(analysis: Analysis, rollout: Rollout): Impact {
  const { model } = analysis;
  const { size, rows, y, without, periods, steps, changedUnits, unmatched } = imputedLift(model, rollout);
  const own = indicesWhere(rows.length, (at) => !Number.isNaN(steps[at]));
  const { times } = model.scope.ordering;
  const followed = {
    actual: gather(y, own).map(attempt(() => retransformation(model)).value?.single ?? Number),
    without: expectedOutcomes(model, gather(without, own)),
    times: Float64Array.from(own, (at) => times?.[rows[at]] ?? periods.codes[at]),
    steps: gather(steps, own),
  };
  const index = without.slice(model.sample.rows.length).map((value) => value + Number(size.estimate));
  return {
    ...inOwnUnits(analysis, size, index),
    course: courseOf(analysis, followed, times ? undefined : periods.levels),
    rollout: { unit: rollout.unit, units: changedUnits, unmatched },
  };
}

const known = new WeakMap<Analysis, Impact[]>();

export const impactsOf = (analysis: Analysis, goal: GoalOf<"change">): Impact[] =>
  remembered(known, analysis, () =>
    goal.rollout
      ? [rolloutImpact(analysis, goal.rollout)]
      : liftTable(analysis.model, goal, MOST_LIFTS).map((lift) => comparedImpact(analysis, lift)),
  );
