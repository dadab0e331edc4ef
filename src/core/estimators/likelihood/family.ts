import type { Equation } from "../../design/equation";
import type { Fit } from "../fit";

/** A likelihood at given indices, by row and unweighted. */
export interface RowTerms {
  logLikelihoods: Float64Array;
  /** The derivative by each index. */
  slopes: Float64Array[];
  /**
   * Minus the second derivative by two indices. By one linear index twice, it is negative only through rounding.
   * Undefined where it is 0 in every row.
   */
  curvature(first: number, second: number): Float64Array | undefined;
  /** For each index, the distance over which the likelihood bends, if that is not about 1. */
  scales?: number[];
}

/** Rows whose likelihood only gains as an index goes to infinity, such as those with "Yes" in a logit. */
export interface Extremes {
  /** 1 if the row gains as the index rises, −1 as it falls, and 0 if it has a finite best. */
  side(row: number): number;
  /** What the outcome is on a side: `is "Yes"`. */
  describe(side: number): string;
}

/**
 * A model whose rows depend on the parameters only through indices: Xb once or for each class, and then each
 * ancillary parameter as a list of its one value.
 */
export interface Family {
  indexCount: number;
  /** The equation whose columns each index reads, where they differ. `widen` lays a column along all the fit's rows. */
  readers?: { equation: Equation; widen?(column: Float64Array): Float64Array }[];
  /** The coefficients of each linear index, and then the ancillary parameters. */
  start: Float64Array;
  /** With absorbed groups, it first adds to the index the level that is best for each group. The scores ignore those. */
  at(indices: Float64Array[]): RowTerms;
  /** The size of a typical row's log-likelihood, where that depends on the outcome's units. */
  unit?: number;
  /** Where to look for separation. */
  extremes: Extremes[];
  /** Refuses, if it knows why the climb ended at these parameters without a peak. */
  explainFailure?(parameters: Float64Array): void;
  /** What the weighted log-likelihood has beside its rows' terms. */
  constant?(): number;
}

export interface LikelihoodFit extends Pick<Fit, "parameters" | "indices" | "isExact" | "n" | "df" | "statistics"> {
  precision: NonNullable<Fit["precision"]>;
  indexValues: Float64Array[];
  terms: RowTerms;
  logLikelihood: number;
}

/** The coefficients that make the index `value` in every row, or all zeros if the columns span no constant. */
export const constantIndex = ({ span, columns }: Equation, value: number): Float64Array =>
  span.constant()?.map((entry) => entry * value) ?? new Float64Array(columns.length);
