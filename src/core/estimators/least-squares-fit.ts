// What every estimator that ends in a least-squares regression has in common.
import type { Equation } from "../design/equation";
import { isListed } from "../formula/coding";
import { scaled } from "../numeric/kernels";
import type { LeastSquares } from "../numeric/least-squares";
import { centredSumOfSquares, sum, sumOfSquares, times } from "../numeric/vectors";
import { orMissing } from "../value";
import { type Fit, LINEAR, linearIndices, type Statistic } from "./fit";

export const NO_RESIDUAL_DF = "There are as many coefficients as rows, so nothing is left to measure the error with.";
export const EXACT_FIT = "The model fits every row exactly, so there is no error to test against.";

/** The total sum of squares: about the mean if the predictors span a constant, else about 0. */
export function totalVariation({ y, weights, constant }: LeastSquares, isCentred = !!constant()) {
  return isCentred
    ? { ss: centredSumOfSquares(y, weights), df: y.length - 1, isCentred: true }
    : { ss: sumOfSquares(y, weights), df: y.length, isCentred: false };
}

/** The Gaussian log-likelihood at the variance that maximises it, as R's `logLik`. */
export function gaussianLogLikelihood(rss: number, n: number, weights?: Float64Array): number {
  const logWeights = weights ? sum(weights.map(Math.log)) : 0;
  return (logWeights - n * (Math.log((2 * Math.PI * rss) / n) + 1)) / 2;
}

export function informationCriteria(logLikelihood: number, parameters: number, n: number): Statistic[] {
  return [
    { name: "loglik", label: "Log-likelihood", value: orMissing(logLikelihood, EXACT_FIT) },
    { name: "aic", label: "AIC", value: orMissing(2 * parameters - 2 * logLikelihood, EXACT_FIT) },
    { name: "bic", label: "BIC", value: orMissing(Math.log(n) * parameters - 2 * logLikelihood, EXACT_FIT) },
  ];
}

export function explainedVariation(rss: number, df: number, total: ReturnType<typeof totalVariation>): Statistic[] {
  const isUncentred = !total.isCentred;
  const kind = isUncentred ? " (uncentred)" : "";
  const variance = df > 0 ? rss / df : NaN;
  return [
    { name: "r2", label: `R²${kind}`, value: 1 - rss / total.ss, isUncentred },
    {
      name: "adjr2",
      label: `Adjusted R²${kind}`,
      value: orMissing(1 - variance / (total.ss / total.df), NO_RESIDUAL_DF),
      isUncentred,
    },
    { name: "rmse", label: "Typical error (RMSE)", value: orMissing(Math.sqrt(variance), NO_RESIDUAL_DF) },
  ];
}

/** Beyond all that is absorbed. */
function withinR2({ absorbed, effects, rss }: LeastSquares, { described }: Equation): Statistic[] {
  if (!absorbed) return [];
  const explained = sumOfSquares(effects.filter((_, at) => isListed(described[at])));
  const value = orMissing(explained / (explained + rss), "The outcome does not vary within the absorbed groups.");
  return [{ name: "withinr2", label: "Within R²", value }];
}

/** @param equation The one that was solved, if it may have absorbed groups. */
export function leastSquaresFit(solution: LeastSquares, equation?: Equation): Fit {
  const { y, weights, residuals, rss, df, rank } = solution;
  const variance = df > 0 ? rss / df : NaN;
  return {
    parameters: solution.coefficients,
    lowParts: solution.lowParts,
    indices: linearIndices(solution.kept.length),
    isExact: solution.isExact,
    n: y.length,
    df,
    precision: {
      breadRoot: solution.inverseFactor,
      dispersion: variance,
      scores: () => scaled(solution.columns, times(residuals, weights)),
      leverage: solution.leverage,
    },
    responses: [LINEAR],
    residuals,
    outcomeVariance: variance,
    leastSquares: solution,
    statistics: () => [
      ...explainedVariation(rss, df, totalVariation(solution)),
      ...(equation ? withinR2(solution, equation) : []),
      // R counts the error's variance as a parameter.
      ...informationCriteria(gaussianLogLikelihood(rss, y.length, weights), rank + 1, y.length),
    ],
  };
}
