// What logit, probit and Poisson share as generalised linear models.
import type { Equation } from "../../design/equation";
import { lazy } from "../../lazy";
import { leastSquares } from "../../numeric/least-squares";
import { tabulate, times } from "../../numeric/vectors";
import type { Fit, Response, Statistic } from "../fit";
import type { LikelihoodFit } from "./family";

interface Glm {
  response: Response;
  /** The expected information of each row, unweighted. */
  information(): Float64Array;
  /** (y − μ)/√variance, unweighted. */
  pearson(row: number): number;
  /** The log-likelihood of a row whose mean is its outcome, if that is not 0. */
  saturated?(row: number): number;
  statistics(): Statistic[];
}

export function glmFit({ y, columns, weights }: Equation, fit: LikelihoodFit, glm: Glm): Fit {
  const { parameters, indices, isExact, n, df, precision, terms, notes } = fit;
  const leverage = lazy(() => leastSquares({ y, columns, weights: times(glm.information(), weights) }).leverage());
  const deviance = (i: number) =>
    Math.sign(terms.slopes[0][i]) * Math.sqrt(Math.max(0, 2 * ((glm.saturated?.(i) ?? 0) - terms.logLikelihoods[i])));
  const weighted = (residual: (row: number) => number) => times(tabulate(n, residual), weights?.map(Math.sqrt));
  return {
    parameters,
    indices,
    isExact,
    n,
    df,
    precision: { ...precision, leverage },
    responses: [glm.response],
    glmRows: () => ({ pearson: weighted(glm.pearson), deviance: weighted(deviance), leverage: leverage() }),
    statistics: () => [...fit.statistics(), ...glm.statistics()],
    notes,
  };
}
