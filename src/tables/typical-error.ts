import type { Model } from "../core/model/model";
import { isPlainLeastSquares } from "../core/model/traits";
import { meanOf } from "../core/numeric/summaries";
import { exists } from "../core/value";
import { fittedValues } from "./by-row";
import { statistic } from "./statistics";

/** How far a fitted value typically lies from its outcome, on the scale of the outcome as it is written. */
export function typicalError(model: Model): number {
  const { y, weights } = model.equation;
  // Other methods report the RMSE of rows that they have weighted or filtered.
  const own = statistic(model, isPlainLeastSquares(model) && !weights ? "rmse" : "mae");
  if (exists(own)) return own;
  const fitted = fittedValues(model);
  return Math.sqrt(meanOf(y.length, (at) => (y[at] - fitted[at]) ** 2));
}
