import type { Matrix } from "ml-matrix";
import type { Diagnostic } from "../diagnostics/diagnostic";
import type { Design } from "../model/design";
import type { ScaledColumn } from "../numeric/kernels";
import type { LeastSquares } from "../numeric/least-squares";
import type { ErrorKind, ModelName, OptionName, Options } from "../options/options";
import type { Value } from "../value";

/** A model. A new one costs a file and a line in `registry.ts`; nothing downstream asks which one it has. */
export interface Estimator {
  name: ModelName;
  /** For a reader: `Least squares`. */
  title: string;
  /**
   * How the outcome is read. `number` also takes two texts, as 0 and 1; `binary` takes any two values, as 0 and 1;
   * `category` takes levels, as 0, 1, 2… with the base first.
   */
  outcome: "number" | "binary" | "category";
  /** Tests use z and chi-square, and the cluster correction is G/(G − 1) alone. */
  likelihood: boolean;
  /** Those of `MODEL_OPTIONS` that it takes. */
  options: readonly OptionName[];
  /** The kinds of standard error that it offers, the default first. `robust` and `cluster=` come with HC1. */
  errorKinds: readonly Exclude<ErrorKind, "robust">[];
  /** What `se=robust` means, if not HC1. */
  robust?: "HC3";
  /** Its answer depends on the columns themselves and not only on what they span, so they must not be centred. */
  needsRawColumns?: boolean;
  fit(design: Design, options: Options): Fit;
}

/** For an estimator whose rows have a leverage. */
export const EVERY_ERROR_KIND: Estimator["errorKinds"] = ["classical", "HC0", "HC1", "HC2", "HC3", "HAC"];

/** The options that only some estimators take. */
export const MODEL_OPTIONS: readonly OptionName[] = [
  "weights",
  "absorb",
  "exposure",
  "lower",
  "upper",
  "effect",
  "endogenous",
  "instruments",
  "quantile",
  "lambda",
];

/** An expected outcome, as a function of the linear indices. */
export interface Response {
  /** The class whose probability this is, when there are several. */
  label?: string;
  /** The index itself. */
  isLinear?: boolean;
  /** The values that it can take, for cutting a symmetric interval short. */
  bounds?: [lowest: number, highest: number];
  /**
   * @param inputs Each equation's index, offset included, and then the ancillary parameters.
   * @param slopes Receives the derivative by each input.
   */
  at(inputs: Float64Array, slopes: Float64Array): number;
}

export const LINEAR: Response = {
  isLinear: true,
  at(inputs, slopes) {
    slopes.fill(0)[0] = 1;
    return inputs[0];
  },
};

/** What standard errors are made of: V = bread × meat × bread. */
export interface Precision {
  /** U, with UU' = bread: the inverse of X'WX or of the observed information. */
  breadRoot: Matrix;
  /** The classical covariance is this times the bread: s², or 1 for a likelihood. */
  dispersion: number;
  /** Where the classical covariance is itself a sandwich: the columns whose cross-product, times `dispersion`, is its meat. */
  classicalScores?(): ScaledColumn[];
  /** For each parameter, each row's share of the estimating equations, along the design's rows. They sum to 0. */
  scores(): ScaledColumn[];
  /** Along the design's rows. Needed for HC2 and HC3. */
  leverage?(): Float64Array;
}

export interface Statistic {
  name: string;
  label: string;
  value: Value;
}

/** Immutable. */
export interface Fit {
  /** A coefficient for each of the design's columns, equation after equation, and then the ancillary parameters. */
  parameters: Float64Array;
  /** The parameters' digits past a double's, when they are known. */
  lowParts?: Float64Array;
  /** Names the equations when there are several. */
  equations?: string[];
  /** How each ancillary parameter is reported: σ for ln σ, with dσ/d ln σ as `slope`. */
  ancillary?: { name: string; value: number; slope: number }[];
  /** The rows that count: the design's, less any first ones of a series that were only used as lags. */
  n: number;
  /** n less the parameters and absorbed groups. */
  df: number;
  /** Absent when the model has no standard errors. */
  precision?: Precision;
  responses: Response[];
  /** The distance along the index over which a response bends, if that is not about 1: σ for an index in the outcome's units. */
  indexScale?: number;
  /** y less the linear index along the design's rows, where the response is linear. */
  residuals?: Float64Array;
  /** The variance of a new outcome about its mean, at weight 1. Needed for prediction intervals. */
  outcomeVariance?: number;
  /** It fits a quantile, which a logarithm carries over as it is: no smearing on the way back. */
  fitsQuantile?: boolean;
  /** The least-squares regression that was solved last, where ANOVA, the residual tests and influence have a meaning. */
  leastSquares?: LeastSquares;
  /** The design's rows that are in that regression, when not all are. */
  leastSquaresRows?: Int32Array;
  /** For influence in a generalised linear model, as R takes it: signed residuals and leverage along the design's rows. */
  glmRows?(): { pearson: Float64Array; deviance: Float64Array; leverage: Float64Array };
  /** Its own checks, which replace the residual tests. */
  diagnostics?(): Diagnostic[];
  /** All but `n`, `dropped`, `df`, `f` and `p`. */
  statistics(): Statistic[];
  notes?: string[];
}
