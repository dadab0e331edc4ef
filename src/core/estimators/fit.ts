import type { Matrix } from "ml-matrix";
import type { Equation } from "../design/equation";
import type { DesignColumn } from "../formula/coding";
import type { Expression } from "../formula/expression";
import type { Frame } from "../formula/source";
import type { Arma } from "../numeric/arma";
import type { LeastSquares } from "../numeric/least-squares";
import type { ScaledColumn } from "../numeric/simd";
import { addMultiple, combine } from "../numeric/vectors";
import type { ErrorKindName } from "../options/names";
import type { Options } from "../options/options";
import type { Missing, Value } from "../value";
import type { Diagnostic } from "./diagnostic";

/** Some rows, fitted or new, in the coding of one equation. */
export interface CodedRows {
  frame: Frame;
  /** The kept working columns. */
  columns: readonly Float64Array[];
  offset?: Float64Array;
}

export interface IndexValues {
  values: Float64Array;
  /** The derivative by each of the index's parameters. */
  slopes: readonly Float64Array[];
}

/** A number for each row that follows from some of the parameters: most often Xb. */
export interface Index {
  /** What its terms are listed under, when there are several indices: a class, or an equation. */
  label?: string;
  /** The position among the design's equations of the one whose rows it reads. */
  equation: number;
  /** Where its own parameters lie among the fit's. */
  first: number;
  size: number;
  at(own: Float64Array, rows: CodedRows): IndexValues;
}

function linearAt(own: Float64Array, { frame, columns, offset }: CodedRows): IndexValues {
  const values = combine(columns, own, frame.rows.length);
  if (offset) addMultiple(values, 1, offset);
  return { values, slopes: columns };
}

/** Xb on a lone equation's columns: once, or once for each label. */
export const linearIndices = (size: number, labels: (string | undefined)[] = [undefined]): Index[] =>
  labels.map((label, at) => ({ label, equation: 0, first: at * size, size, at: linearAt }));

/** An expected outcome, as a function of the indices. */
export interface Response {
  /** The class whose probability this is, when there are several. */
  label?: string;
  /** The index itself. */
  isLinear?: boolean;
  /** It rises with the one index, and reads no ancillary parameter. */
  isOfIndex?: boolean;
  /** Its slope jumps, and so bends only on average over a stretch of the index. */
  isKinked?: boolean;
  /** The values that it can take, for cutting a symmetric interval short. */
  bounds?: [lowest: number, highest: number];
  /**
   * @param inputs Each index, and then the ancillary parameters.
   * @param slopes Receives the derivative by each input.
   */
  at(inputs: Float64Array, slopes: Float64Array): number;
  /** The same for all the rows at once, where the responses have most of the work in common. */
  over?(indices: readonly Float64Array[], slopes: Float64Array[]): Float64Array;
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
  /** The bread comes from random draws, which another program cannot repeat. */
  isResampled?: boolean;
  /** Along the design's rows. Needed for HC2 and HC3. */
  leverage?(): Float64Array;
  /** For a likelihood that gives leverage: the weighted information of each row about its index. */
  information?(): Float64Array;
}

export interface Statistic {
  name: string;
  label: string;
  value: Value;
  /** How it is shown, if not as a plain number. */
  unit?: "count" | "share";
  /** An R² that is measured about 0. */
  isUncentred?: boolean;
}

/** An absent limit is infinite. */
export interface Limits {
  lower: number;
  upper: number;
  /** Which mean the fit's response is. */
  effect: NonNullable<Options["effect"]>;
}

/** One account of how errors carry over from period to period, and the fit under it. */
export interface CarryOver extends Arma {
  /** How likely it is. A fit's accounts sum to 1. */
  weight: number;
  parameters: Float64Array;
  breadRoot: Matrix;
  /** Of one period's shock. */
  variance: number;
}

/** gradient · parameters = target. */
export interface Restriction {
  gradient: Float64Array;
  target: number;
}

/** A row of the coefficient table, as a function of the parameters. */
export interface Reported {
  name: string;
  /** Absent for an ancillary parameter. */
  column?: DesignColumn;
  /** The label of its index, when there are several. */
  indexLabel?: string;
  estimate: Value;
  /** Its derivative by each parameter; all 0 for a dropped term. */
  gradient: Float64Array;
  /** Why it has no standard error of any kind. */
  whyNoError?: Missing;
  /** For an unknown: the values that it can take, which also cut its interval short. */
  limits?: readonly [lowest: number, highest: number];
  /** For a dropped term: its column as a weighted sum of other coefficients' columns, by their index. */
  alias?: Map<number, number>;
}

/** One outcome of a fit of several equations, as a fit of its own whose parameters are linear in the whole's. */
export interface FitPart {
  equation: Equation;
  fit: Fit;
  /** Gives its parameters from the whole's. */
  map: Matrix;
  /** Its scores from the whole's, or from any sums of them over rows. */
  narrow(scores: ScaledColumn[]): ScaledColumn[];
}

/** Immutable. */
export interface Fit {
  /** Those of each index in turn, and then the ancillary parameters. */
  parameters: Float64Array;
  /** The parameters' digits past a double's, when they are known. */
  lowParts?: Float64Array;
  indices: Index[];
  /** How each ancillary parameter is reported: σ for ln σ, with dσ/d ln σ as `slope`. */
  ancillary?: { name: string; value: number; slope: number }[];
  /** The coefficient table, where it is not simply each index's terms and then the ancillary parameters. */
  restate?(rows: Reported[]): Reported[];
  /** That the outcome does not move with these variables, where that is not their terms being 0. Else empty. */
  flatIn?(isHeld: (variable: Expression) => boolean): Restriction[];
  /**
   * The equation from here on, whose least squares are the regression that the optimiser would solve next: a curve's
   * tangent, or for a likelihood with absorbed groups one whose offset includes each group's level.
   */
  settled?: Equation;
  /** With several equations, one for each. They hold all that is about an outcome, such as responses and residuals. */
  parts?: FitPart[];
  /** What can be predicted only from several equations at once. */
  jointParts?(): FitPart[];
  /** The rows that count: the design's, less any first ones of a series that were only used as lags. */
  n: number;
  /** n less the parameters and absorbed groups. */
  df: number;
  /** Absent when the model has no standard errors. */
  precision?: Precision;
  /** The default kind, where these data call for another than the estimator's. */
  usualErrors?: ErrorKindName;
  /** Why this fit has none, though its estimator offers them. */
  whyNoPrecision?: string;
  /** It leaves no error in any row. */
  isExact: boolean;
  responses: Response[];
  /** The distance along the index over which a response bends, if that is not about 1: σ for an index in the outcome's units. */
  indexScale?: number;
  /** y less the linear index along the design's rows, where the response is linear. */
  residuals?: Float64Array;
  /** Values that stand for the errors, with their frequencies, where the residuals are no fair sample of them. */
  errorSample?: { values: Float64Array; counts: Float64Array };
  /** The variance of a new outcome about its mean, at weight 1. Needed for prediction intervals. */
  outcomeVariance?: number;
  /** What lets a prediction for a coming period use the last errors. */
  carryOver?(): CarryOver[];
  /** The quantile that it fits. A logarithm carries that over as it is: no smearing on the way back. */
  quantile?: number;
  limits?: Limits;
  /** How many times the variance that the model expects the outcome has. */
  overdispersion?(): Value;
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
