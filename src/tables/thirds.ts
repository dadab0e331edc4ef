// The lowest third of the predictions against the highest.
import { weightedResiduals } from "../core/diagnostics/subject";
import { traitsOf } from "../core/formula/expression";
import { frequenciesOf } from "../core/model/traits";
import { retransformation } from "../core/inference/retransformation";
import type { Model } from "../core/model/model";
import { quantilesOf } from "../core/numeric/summaries";
import { gather, indicesWhere, mean, sumOfSquares } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { fittedValues, residualValues } from "./by-row";

/** Of values along the sample's rows, those in the lowest third and those in the highest. */
function outerThirds(model: Model, values: Float64Array): Float64Array[] {
  const fitted = fittedValues(model);
  const [low, high] = quantilesOf(fitted.length, (at) => fitted[at], [1 / 3, 2 / 3]);
  const ends = [(at: number) => fitted[at] <= low, (at: number) => fitted[at] > low && fitted[at] >= high];
  return ends.map((isIn) => gather(values, indicesWhere(fitted.length, isIn)));
}

/** The mean size of the errors of least squares in each. */
export const spreadByThirds = (model: Model): number[] =>
  outerThirds(model, weightedResiduals(model.equation.leastSquares()).map(Math.abs)).map((sizes) => mean(sizes));

/**
 * The mean of actual/expected in each, for an outcome that is turned back from logs. One smearing factor serves all rows
 * only if both are 1. Nothing where the model gives no such predictions.
 */
export function logBiasByThirds(model: Model): { ratio: number; standardError: number }[] | undefined {
  const { logBase } = traitsOf(model.outcome.expression);
  const back = logBase && attempt(() => retransformation(model)).value;
  if (!back) return undefined;
  const ratios = residualValues(model).map((residual) => logBase ** residual);
  const smearing = mean(ratios, frequenciesOf(model));
  return outerThirds(
    model,
    ratios.map((ratio) => ratio / smearing),
  ).map((third) => {
    const ratio = mean(third);
    return { ratio, standardError: Math.sqrt((sumOfSquares(third) / third.length - ratio ** 2) / (model.fit.n / 3)) };
  });
}
