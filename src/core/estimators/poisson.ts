// Counts: E(y) = exposure × exp(Xb).
import type { Equation } from "../design/equation";
import { remembered } from "../lazy";
import { addMultiple, filled, tabulate, weightedSum } from "../numeric/vectors";
import { orMissing } from "../value";
import { BY_LIKELIHOOD, type Estimator } from "./estimator";
import { NO_RESIDUAL_DF } from "./least-squares-fit";
import { constantIndex, type Family } from "./likelihood/family";
import { fitLikelihood, pseudoR2 } from "./likelihood/fit-likelihood";
import { glmFit } from "./likelihood/glm";
import { checkOutcome } from "./refusals";

/** From here on, four terms of Stirling's series are exact to a double's digits. */
const STIRLING_FROM = 30;

/** The log-likelihood of a count at its own mean, y ln y − y − ln y!, without the cancellation among those terms. */
function saturatedAt(count: number): number {
  if (count >= STIRLING_FROM) {
    const square = 1 / count ** 2;
    const series = (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square / 1680))) / count;
    return -Math.log(2 * Math.PI * count) / 2 - series;
  }
  let total = -count;
  for (let factor = 1; factor <= count; factor++) total += Math.log(count / factor);
  return total;
}

function familyOf({ y, offset, span }: Equation, saturated: Float64Array): Family {
  const logRates = y.map((count) => Math.log(count + 0.5));
  if (offset) addMultiple(logRates, -1, offset);
  const logCounts = y.map((count) => Math.log(count || 1));
  return {
    indexCount: 1,
    start: span.project(logRates).coefficients,
    extremes: [{ side: (row) => (y[row] === 0 ? -1 : 0), describe: () => "is 0" }],
    at([index]) {
      const [logLikelihoods, slopes, means] = [0, 1, 2].map(() => new Float64Array(y.length));
      for (let i = 0; i < y.length; i++) {
        // Measured from the count itself, so that large counts keep their digits.
        const gap = index[i] - logCounts[i];
        means[i] = Math.exp(index[i]);
        slopes[i] = y[i] === 0 ? -means[i] : -y[i] * Math.expm1(gap);
        logLikelihoods[i] = saturated[i] + y[i] * gap + slopes[i];
      }
      return { logLikelihoods, slopes: [slopes], curvature: () => means };
    },
  };
}

/** One rate for every row. */
function nullModel(equation: Equation): Float64Array {
  const { y, weights, offset } = equation;
  const exposures = offset?.map(Math.exp) ?? filled(y.length, 1);
  return constantIndex(equation, Math.log(weightedSum(y, weights) / weightedSum(exposures, weights)));
}

export const poisson: Estimator = {
  title: "Poisson regression",
  ...BY_LIKELIHOOD,
  outcome: "number",
  link: "log",
  measure: "chance",
  allowsFor: [],
  options: ["weights", "exposure"],
  // Real counts vary more than a Poisson's do, which the classical errors take no account of.
  errors: { gives: ["leverage"], usual: "HC0" },
  fit({ equations: [equation] }) {
    const { y, weights } = equation;
    checkOutcome(
      equation,
      (value) => value < 0 || !Number.isInteger(value),
      "a count is a whole number from 0 up",
      "For a rate, model the count and name its denominator in exposure=. For an amount, use model=ols.",
    );
    const known = new Map<number, number>();
    const saturated = y.map((count) => remembered(known, count, () => saturatedAt(count)));
    const family = familyOf(equation, saturated);
    const fit = fitLikelihood(equation, family);
    const means = fit.terms.curvature(0, 0);
    const pearson = (i: number) => (means[i] > 0 ? fit.terms.slopes[0][i] / Math.sqrt(means[i]) : 0);
    const overdispersion = () =>
      orMissing(
        weightedSum(
          tabulate(y.length, (i) => pearson(i) ** 2),
          weights,
        ) / fit.df,
        NO_RESIDUAL_DF,
      );
    const glm = glmFit(equation, fit, {
      response: { bounds: [0, Infinity], at: ([index], slopes) => (slopes[0] = Math.exp(index)) },
      information: () => means,
      pearson,
      saturated: (i) => saturated[i],
      statistics: () => [
        pseudoR2(equation, family, fit, nullModel(equation)),
        { name: "dispersion", label: "Dispersion (1 for a true Poisson)", value: overdispersion() },
      ],
    });
    return { ...glm, overdispersion, isExact: equation.leastSquares().isExact };
  },
};
