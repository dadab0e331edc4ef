// Counts that vary more than a Poisson's: E(y) = μ = exposure × exp(Xb), with variance μ + αμ². The parameters are b and ln α.
import type { Equation } from "../design/equation";
import { risingSums } from "../numeric/rising-sums";
import { sumOfSquares, tabulate, weightedSum } from "../numeric/vectors";
import { BY_LIKELIHOOD, type Estimator } from "./estimator";
import type { Fit } from "./fit";
import type { Family } from "./likelihood/family";
import { fitLikelihood } from "./likelihood/fit-likelihood";
import { EXPONENTIAL, glmFit } from "./likelihood/glm";
import { fitPoisson, saturatedCounts } from "./poisson";
import { checkOutcome } from "./refusals";

/** An α within this many standard errors of 0 is 0: the likelihood is too flat in ln α to find it. */
const NEGLIGIBLE_Z = 0.005;

const exponentials = (index: Float64Array): Float64Array => tabulate(index.length, (i) => Math.exp(index[i]));

function familyOf({ y }: Equation, start: Float64Array): Family {
  const saturated = saturatedCounts(y);
  const logFactorials = tabulate(y.length, (i) => y[i] * Math.log(y[i] || 1) - y[i] - saturated[i]);
  // Each evaluation writes over the last.
  const [logLikelihoods, byIndex, byAlpha, ...curvatures] = [0, 1, 2, 3, 4, 5].map(() => new Float64Array(y.length));
  return {
    indexCount: 1,
    start,
    // The Poisson fit has ruled out separation.
    extremes: [],
    at([index, [logAlpha]]) {
      const alpha = Math.exp(logAlpha);
      const [rising, risingSlope, risingBend] = risingSums(alpha);
      for (let i = 0; i < y.length; i++) {
        const mean = Math.exp(index[i]);
        const damping = 1 / (1 + alpha * mean);
        const logSpread = Math.log1p(alpha * mean) / alpha;
        const pull = (1 + alpha * y[i]) * mean * damping;
        logLikelihoods[i] = rising(y[i]) + y[i] * index[i] - (1 + alpha * y[i]) * logSpread - logFactorials[i];
        byIndex[i] = (y[i] - mean) * damping;
        byAlpha[i] = risingSlope(y[i]) + logSpread - pull;
        curvatures[0][i] = pull * damping;
        curvatures[1][i] = byIndex[i] * alpha * mean * damping;
        curvatures[2][i] = logSpread + (pull - 2 * mean) * damping - risingBend(y[i]);
      }
      return { logLikelihoods, slopes: [byIndex, byAlpha], curvature: (a, b) => curvatures[a + b] };
    },
  };
}

function asPoisson(fit: Fit): Fit {
  const reason = "The counts vary no more than a Poisson's do, so Alpha is 0 and the model is Poisson.";
  const alpha = {
    name: "Alpha",
    estimate: 0,
    gradient: new Float64Array(fit.parameters.length),
    whyNoError: { reason },
  };
  return { ...fit, restate: (rows) => [...rows, alpha], notes: [reason] };
}

function fitNegbin(equation: Equation): Fit {
  const { y, weights } = equation;
  const poisson = fitPoisson(equation);
  const guesses = exponentials(poisson.indices[0].at(poisson.parameters, equation).values);
  // Twice the slope of the likelihood at α = 0, whose variance is 2Σμ².
  const excess = weightedSum(
    tabulate(y.length, (i) => (y[i] - guesses[i]) ** 2 - y[i]),
    weights,
  );
  const squares = sumOfSquares(guesses, weights);
  if (excess <= NEGLIGIBLE_Z * Math.sqrt(2 * squares)) return asPoisson(poisson);

  const fit = fitLikelihood(
    equation,
    familyOf(equation, Float64Array.from([...poisson.parameters, Math.log(excess / squares)])),
  );
  const alpha = Math.exp(fit.parameters.at(-1)!);
  const means = exponentials(fit.indexValues[0]);
  const halfDeviance = (i: number) =>
    y[i] * Math.log((y[i] || 1) / means[i]) -
    (y[i] + 1 / alpha) * (Math.log1p(alpha * y[i]) - Math.log1p(alpha * means[i]));
  const glm = glmFit(equation, fit, {
    response: EXPONENTIAL,
    information: () => means.map((mean) => mean / (1 + alpha * mean)),
    pearson: (i) => (y[i] - means[i]) / Math.sqrt(means[i] * (1 + alpha * means[i])),
    saturated: (i) => fit.terms.logLikelihoods[i] + halfDeviance(i),
    statistics: () => [{ name: "alpha", label: "Alpha (0 for a true Poisson)", value: alpha }],
  });
  return { ...glm, ancillary: [{ name: "Alpha", value: alpha, slope: alpha }] };
}

export const negbin: Estimator = {
  title: "Negative binomial regression",
  ...BY_LIKELIHOOD,
  outcome: "number",
  link: "log",
  measure: "chance",
  allowsFor: [],
  options: ["weights", "exposure"],
  errors: { gives: [] },
  fit({ equations: [equation] }) {
    checkOutcome(
      equation,
      (value) => value < 0 || !Number.isInteger(value),
      "a count is a whole number from 0 up",
      "For a rate, model the count and name its denominator in exposure=. For an amount, use model=poisson or model=gamma.",
    );
    return fitNegbin(equation);
  },
};
