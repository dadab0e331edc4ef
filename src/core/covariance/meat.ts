import type { Design } from "../design/design";
import type { Estimator } from "../estimators/estimator";
import type { Fit, Precision } from "../estimators/fit";
import type { Groups } from "../numeric/groups";
import type { ScaledColumn } from "../numeric/kernels";

/** One summand, weight × S'ΩS, of a meat. S holds the scores, and Ω says which rows' errors may move together. */
export interface MeatPart {
  weight: number;
  /** Columns whose cross-product is S'ΩS. */
  pool(scores: ScaledColumn[]): ScaledColumn[];
  /** Ω × values. With `within`, rows of different groups are not linked. */
  spread(values: Float64Array, within?: Groups): Float64Array;
}

/** A kind of robust standard error. It knows nothing of the model but its scores. */
export interface Meat {
  description: string;
  parts: MeatPart[];
  df: number;
  /** The smaller number of clusters. */
  clusters?: number;
}

export interface MeatInputs {
  design: Design;
  fit: Fit;
  precision: Precision;
  estimator: Estimator;
  lags?: number;
}

/** A leverage above this is 1 but for rounding. */
export const FULL_LEVERAGE = 1 - 1e-10;
