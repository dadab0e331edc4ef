import type { Model } from "../core/model/model";
import type { LeastSquares } from "../core/numeric/least-squares";
import { refuse } from "../core/refusal";

/** For results that hold only when the fit is least squares on the data as they stand. */
export function plainLeastSquares(
  { fit, design, estimator }: Model,
  what: string,
  cure = "Use model=ols.",
): LeastSquares {
  return fit.leastSquares === design.ols
    ? design.ols
    : refuse(
        "option-model",
        `${what} belongs to ordinary least squares, and has no meaning for model=${estimator.name}.`,
        cure,
      );
}
