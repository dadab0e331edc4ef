// E(y) = exposure × exp(Xb). The estimates need only that mean to be right, so y may be any amount from 0 up.
import type { Equation } from "../design/equation";
import { stirlingRest } from "../numeric/factorial";
import { groupSums } from "../numeric/groups";
import { scaled } from "../numeric/kernels";
import {
  addMultiple,
  combine,
  difference,
  filled,
  mean,
  sumOfSquares,
  tabulate,
  times,
  weightedSum,
} from "../numeric/vectors";
import { BY_LIKELIHOOD, type Estimator } from "./estimator";
import type { Fit } from "./fit";
import { constantIndex, type Family, type LikelihoodFit } from "./likelihood/family";
import { fitLikelihood, pseudoR2 } from "./likelihood/fit-likelihood";
import { dispersionOf, EXPONENTIAL, glmFit } from "./likelihood/glm";
import { checkOutcome, refuseNoConvergence } from "./refusals";

/** The log-likelihood of each outcome at its own mean: y ln y − y − ln y!. */
export function saturatedCounts(y: Float64Array): Float64Array {
  const small = tabulate(Math.min(y.length, 1000), stirlingRest);
  return tabulate(y.length, (i) => -(small[y[i]] ?? stirlingRest(y[i])));
}

/** Adds to the index the level at which each absorbed group's means add up to its outcomes. */
function levelGroups(index: Float64Array, { y, weights, absorbed }: Equation): void {
  if (!absorbed) return;
  const expected = groupSums(
    absorbed,
    tabulate(y.length, (i) => Math.exp(index[i])),
    weights,
  );
  const levels = groupSums(absorbed, y, weights).map((total, code) => Math.log(total / expected[code]));
  for (let i = 0; i < y.length; i++) index[i] += levels[absorbed.codes[i]];
}

/** @param unit 1 for counts. An amount has no natural unit, so its mean stands in. */
function familyOf(equation: Equation, saturated: Float64Array, unit: number): Family {
  const { y, offset, span } = equation;
  const logRates = tabulate(y.length, (i) => Math.log(y[i] + unit / 2));
  if (offset) addMultiple(logRates, -1, offset);
  const logCounts = tabulate(y.length, (i) => Math.log(y[i] || 1));
  const { coefficients: start, residuals } = span.project(logRates);
  // The mean of a logarithm falls short of the logarithm of the mean by about half its variance.
  addMultiple(start, 1, constantIndex(equation, Math.min(sumOfSquares(residuals) / y.length / 2, 1)));
  return {
    indexCount: 1,
    unit,
    start,
    extremes: [{ side: (row) => (y[row] === 0 ? -1 : 0), describe: () => "is 0" }],
    at([index]) {
      levelGroups(index, equation);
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

/** One rate for every row, or for each absorbed group. */
function constantRate(equation: Equation): Float64Array {
  const { y, weights, offset } = equation;
  const exposures = offset?.map(Math.exp) ?? filled(y.length, 1);
  return constantIndex(equation, Math.log(weightedSum(y, weights) / weightedSum(exposures, weights)));
}

function settled(equation: Equation, { parameters, indexValues: [index], terms }: LikelihoodFit): Equation {
  const { y, columns, weights, offset } = equation;
  const means = terms.curvature(0, 0)!;
  const working = tabulate(y.length, (i) => index[i] - (offset?.[i] ?? 0) + terms.slopes[0][i] / means[i]);
  const solution = equation.regress(working, times(means, weights));
  if (solution.kept.join() !== equation.span.kept.join()) {
    refuseNoConvergence(equation, "some terms cannot be told apart where it is above 0", "Use fewer predictors.");
  }
  const levels = difference(difference(working, solution.residuals), combine(columns, parameters, y.length));
  if (offset) addMultiple(levels, 1, offset);
  return { ...equation, offset: levels, span: solution, leastSquares: () => solution };
}

export function fitPoisson(equation: Equation): Fit {
  const { y, weights, absorbed } = equation;
  const areCounts = y.every(Number.isInteger);
  const saturated = saturatedCounts(y);
  const family = familyOf(equation, saturated, areCounts ? 1 : mean(y, weights));
  const fit = fitLikelihood(equation, family);
  const means = fit.terms.curvature(0, 0)!;
  const pearson = (i: number) => (means[i] > 0 ? fit.terms.slopes[0][i] / Math.sqrt(means[i]) : 0);
  const overdispersion = () => dispersionOf(equation, fit, pearson);
  const glm = glmFit(equation, fit, {
    response: EXPONENTIAL,
    information: () => means,
    pearson,
    saturated: (i) => saturated[i],
    statistics: () => [
      {
        ...pseudoR2(equation, family, fit, constantRate(equation)),
        ...(absorbed && { label: "Pseudo R² within groups (McFadden)" }),
      },
      { name: "dispersion", label: "Dispersion (1 for a true Poisson)", value: overdispersion() },
    ],
  });
  const within = absorbed && settled(equation, fit);
  const scores = () => scaled(within!.span.columns, times(fit.terms.slopes[0], weights));
  return {
    ...glm,
    ...(within && { settled: within, precision: { ...glm.precision!, scores } }),
    isExact: equation.leastSquares().isExact,
    // The Poisson's own variance of an amount would change with its units.
    ...(areCounts ? { overdispersion } : { usualErrors: "HC0" }),
  };
}

export const poisson: Estimator = {
  title: "Poisson regression",
  ...BY_LIKELIHOOD,
  outcome: "number",
  link: "log",
  measure: "chance",
  allowsFor: [],
  options: ["weights", "exposure", "absorb"],
  dropsGroupsOfZeros: true,
  // Real counts vary more than a Poisson's do, which the classical errors take no account of.
  errors: { gives: ["leverage"], usual: "HC0" },
  fit({ equations: [equation] }) {
    checkOutcome(
      equation,
      (value) => value < 0,
      "Poisson regression needs values from 0 up",
      "For an amount that can be negative, use model=ols.",
    );
    return fitPoisson(equation);
  },
};
