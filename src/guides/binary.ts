// What the guides of logit and probit share.
import type { Model } from "../core/model/model";

export const binaryTitle = ({ outcome, equation }: Model): string =>
  equation.trials ? "Events out of trials" : outcome.isShare ? "Model of a share" : "Yes/no model";

/** Defines `widening`, by which trials whose rates differ by more than chance multiply the classical covariance. */
export const R_WIDENING =
  'widening <- if (df.residual(m) > 0) max(1, sum(resid(m, "pearson")^2) / df.residual(m)) else 1';
