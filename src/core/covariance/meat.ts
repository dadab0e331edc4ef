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

/** Degrees of freedom that depend on what is measured, each quantity being given by its gradient. */
export interface Degrees {
  each(gradients: readonly Float64Array[]): number[];
  /** Those of Hotelling's T² for all at once. */
  joint(gradients: readonly Float64Array[]): number;
}

/** A kind of robust standard error. It knows nothing of the model but its scores. */
export interface Meat {
  description: string;
  parts: MeatPart[];
  df: number;
  /** Where a quantity may have fewer than `df`. */
  degrees?: Degrees;
  /** For a joint test: how many independent rows would give as steady a meat, where that is far fewer than `df`. */
  jointDf?: number;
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
