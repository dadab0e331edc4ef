import type { Matrix } from "ml-matrix";
import type { Equation } from "../design/equation";
import { scaled } from "../numeric/kernels";
import { times } from "../numeric/vectors";
import type { Precision } from "./fit";

/**
 * τ(1 − τ)·B(X'W²X)B, with the bread B free of units, as a dispersion expects.
 * @param slopes Each row's slope of the loss.
 * @param spread The typical size of a residual.
 * @param breadRoot It may take many refits, and so waits until an error is asked for.
 */
export const quantileSandwich = (
  { columns, weights }: Pick<Equation, "columns" | "weights">,
  { quantile, spread, slopes }: { quantile: number; spread: number; slopes: Float64Array },
  breadRoot: () => Matrix,
): Precision => ({
  get breadRoot() {
    return breadRoot();
  },
  dispersion: quantile * (1 - quantile) * spread ** 2,
  classicalScores: () => scaled(columns, weights),
  scores: () =>
    scaled(
      columns,
      times(
        slopes.map((slope) => slope * spread),
        weights,
      ),
    ),
});
