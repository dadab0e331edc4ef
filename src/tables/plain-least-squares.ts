import type { Model } from "../core/model/model";
import { isPlainLeastSquares } from "../core/model/traits";
import type { LeastSquares } from "../core/numeric/least-squares";
import { refuse } from "../core/refusal";

/** For results that hold only when the fit is least squares on the data as they stand. */
export function plainLeastSquares(model: Model, what: string, cure = "Use model=ols."): LeastSquares {
  return isPlainLeastSquares(model)
    ? model.equation.leastSquares()
    : refuse(
        "option-model",
        `${what} belongs to ordinary least squares, and has no meaning for model=${model.settings.model}.`,
        cure,
      );
}
