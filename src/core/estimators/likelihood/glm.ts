// What the generalised linear models share.
import type { Equation } from "../../design/equation";
import { lazy } from "../../lazy";
import { leastSquares } from "../../numeric/least-squares";
import { sumOfSquares, tabulate, times } from "../../numeric/vectors";
import { orMissing, type Value } from "../../value";
import type { Fit, Response, Statistic } from "../fit";
import { NO_RESIDUAL_DF } from "../least-squares-fit";
import type { LikelihoodFit } from "./family";

/** The mean under a log link. */
export const EXPONENTIAL: Response = {
  isOfIndex: true,
  bounds: [0, Infinity],
  at: ([index], slopes) => (slopes.fill(0)[0] = Math.exp(index)),
};

interface Glm {
  response: Response;
  /** The expected information of each row, unweighted. */
  information(): Float64Array;
  /** (y − μ)/√variance, unweighted. */
  pearson(row: number): number;
  /** The log-likelihood of a row whose mean is its outcome, if that is not 0. */
  saturated?(row: number): number;
  /** How many times the family's own variance the classical errors and influence allow for, if not 1. */
  dispersion?: number;
  statistics(): Statistic[];
}

/** Pearson's χ² over its degrees of freedom. */
export function dispersionOf({ weights }: Equation, { n, df }: LikelihoodFit, pearson: Glm["pearson"]): Value {
  return orMissing(df > 0 ? sumOfSquares(tabulate(n, pearson), weights) / df : NaN, NO_RESIDUAL_DF);
}

export function glmFit({ y, columns, weights, absorbed }: Equation, fit: LikelihoodFit, glm: Glm): Fit {
  const { parameters, indices, isExact, n, df, precision, terms } = fit;
  const { dispersion = 1 } = glm;
  const information = () => times(glm.information(), weights);
  const leverage = lazy(() => leastSquares({ y, columns, absorbed, weights: information() }).leverage());
  const deviance = (i: number) =>
    Math.sign(terms.slopes[0][i]) * Math.sqrt(Math.max(0, 2 * ((glm.saturated?.(i) ?? 0) - terms.logLikelihoods[i])));
  const weighted = (residual: (row: number) => number) =>
    tabulate(n, (i) => residual(i) * Math.sqrt((weights?.[i] ?? 1) / dispersion));
  return {
    parameters,
    indices,
    isExact,
    n,
    df,
    precision: { ...precision, leverage, information, dispersion },
    responses: [glm.response],
    glmRows: () => ({ pearson: weighted(glm.pearson), deviance: weighted(deviance), leverage: leverage() }),
    statistics: () => [...fit.statistics(), ...glm.statistics()],
  };
}
