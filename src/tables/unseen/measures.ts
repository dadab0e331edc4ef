// How good some predictions are. Weights count, and a row without a prediction does not.
import type { Model } from "../../core/model/model";
import { hasClasses } from "../../core/model/traits";
import {
  centredSumOfSquares,
  difference,
  filled,
  gather,
  indices,
  indicesWhere,
  mean,
  sum,
  sumOfSquares,
  tabulate,
  weightedSum,
} from "../../core/numeric/vectors";
import { refuse } from "../../core/refusal";
import { quote } from "../../core/text";
import { orMissing, type Value } from "../../core/value";
import { rankingBy } from "../ranking";
import type { Scored } from "./predictions";

/** Each is there if it has a meaning for the outcome. */
export interface Measures {
  rmse?: Value;
  mae?: Value;
  r2?: Value;
  /** The total predicted over the actual total. */
  ratio?: Value;
  auc?: Value;
  logLoss?: Value;
  /** The share of rows whose likeliest class is their own. */
  correct?: Value;
  rows: number;
}

export interface Gain {
  /** 0.1, 0.2 … 1. The rest are of the rows in that top share. */
  top: number;
  rows: number;
  events: number;
  shareOfEvents: Value;
  lift: Value;
}

const TENTHS = 10;
const NO_EVENT = "The rows that were predicted all have the same outcome.";
const NO_CHANCE = "Some prediction gives no chance to what happened, or lies outside 0 to 1.";

const isYesOrNo = ({ outcome, equation }: Model): boolean => outcome.isBinary || equation.trials !== undefined;

function predictedRows({ equation }: Model, { actual, predicted }: Scored) {
  const rows = indicesWhere(actual.length, (at) => Number.isFinite(predicted[0][at]));
  const pick = (values: Float64Array) => (rows.length === actual.length ? values : gather(values, rows));
  return { y: pick(actual), predicted: predicted.map(pick), weights: equation.weights && pick(equation.weights) };
}

/** −(y ln p + (1 − y) ln(1 − p)). */
const lossOf = (y: number, p: number): number =>
  p < 0 || p > 1 ? NaN : -(y > 0 ? y * Math.log(p) : 0) - (y < 1 ? (1 - y) * Math.log1p(-p) : 0);

export function measuresOf(model: Model, scored: Scored): Measures {
  const { y, predicted, weights } = predictedRows(model, scored);
  const rows = y.length;
  const average = (valueAt: (at: number) => number) => mean(tabulate(rows, valueAt), weights);
  if (hasClasses(model)) {
    const own = tabulate(rows, (at) => predicted[y[at]][at]);
    return {
      logLoss: orMissing(
        average((at) => -Math.log(own[at])),
        NO_CHANCE,
      ),
      correct: average((at) => Number(predicted.every((chances) => chances[at] <= own[at]))),
      rows,
    };
  }
  const [p] = predicted;
  const errors = difference(y, p);
  const squares = sumOfSquares(errors, weights);
  const finite = (value: number) => orMissing(value, "The predictions lie too far out to be measured.");
  return {
    rmse: finite(Math.sqrt(squares / (weights ? sum(weights) : rows))),
    mae: finite(average((at) => Math.abs(errors[at]))),
    r2: orMissing(1 - squares / centredSumOfSquares(y, weights), NO_EVENT),
    ratio: orMissing(weightedSum(p, weights) / weightedSum(y, weights), "The outcomes add up to 0."),
    ...(isYesOrNo(model) && {
      auc: orMissing(rankingBy(p, y, weights).area, NO_EVENT),
      logLoss: orMissing(
        average((at) => lossOf(y[at], p[at])),
        NO_CHANCE,
      ),
    }),
    rows,
  };
}

/** Rows are taken from the likeliest down, ties in their own order. One that stands for several may be cut in two. */
export function gainsOf(model: Model, scored: Scored): Gain[] {
  if (!isYesOrNo(model)) {
    const cause = `Gains are for a yes/no outcome, and ${quote(model.outcome.label)} is not one in this model.`;
    refuse("outcome-kind", cause, "Use OLS.VALIDATE for other outcomes.");
  }
  const {
    y,
    predicted: [p],
    weights = filled(y.length, 1),
  } = predictedRows(model, scored);
  const scale = model.equation.trials ? 1 : mean(weights);
  const [total, allEvents] = [sum(weights) / scale, weightedSum(y, weights) / scale];
  const order = indices(y.length).sort((a, b) => p[b] - p[a] || a - b);
  let [next, passed, passedEvents] = [0, 0, 0];
  return Array.from({ length: TENTHS }, (_, tenth) => {
    const rows = Math.min(Math.ceil(((tenth + 1) * total) / TENTHS - 1e-9), total);
    for (; next < y.length - 1 && passed + weights[order[next]] / scale <= rows; next++) {
      passed += weights[order[next]] / scale;
      passedEvents += (y[order[next]] * weights[order[next]]) / scale;
    }
    const events = passedEvents + (rows - passed) * y[order[next]];
    return {
      top: (tenth + 1) / TENTHS,
      rows,
      events,
      shareOfEvents: orMissing(events / allEvents, NO_EVENT),
      lift: orMissing(events / rows / (allEvents / total), NO_EVENT),
    };
  });
}
