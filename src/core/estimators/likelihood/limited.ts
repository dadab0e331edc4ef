// What Tobit and truncated regression share: a latent outcome Xb + σZ, and limits on what is seen of it.
// The parameters are b and ln σ.
import type { Equation } from "../../design/equation";
import { normalCdf } from "../../numeric/distributions";
import { normalInterval } from "../../numeric/normal-interval";
import { difference, mean, sumOfSquares } from "../../numeric/vectors";
import type { Options } from "../../options/options";
import { refuse } from "../../refusal";
import { BY_LIKELIHOOD, type Estimator, type Settings } from "../estimator";
import { type Fit, type Limits, LINEAR, type Response } from "../fit";
import type { Extremes, RowTerms } from "./family";
import { fitLikelihood } from "./fit-likelihood";

type LimitedDefaults = Pick<Limits, "effect"> & Pick<Options, "lower">;
export type LimitedEstimator = Estimator<LimitedDefaults>;

/** @param effect The mean that effects and predictions are of, unless another is asked for. */
export const limitedTraits = (effect: Limits["effect"]) =>
  ({
    ...BY_LIKELIHOOD,
    outcome: "number",
    link: "other",
    allowsFor: [],
    options: ["weights", "lower", "upper", "effect"],
    defaults: ({ upper }: Options): LimitedDefaults => (upper === undefined ? { effect, lower: 0 } : { effect }),
    errors: { gives: [] },
  }) as const;

/** Neither limit was given, so the lower one is 0. */
export const assumesLimit = ({ given }: Settings): boolean => !given.includes("lower") && !given.includes("upper");

export function limitsOf({ lower = -Infinity, upper = Infinity, effect }: Options & LimitedDefaults): Limits {
  if (lower < upper) return { lower, upper, effect };
  return refuse("option-value", `lower=${lower} is not below upper=${upper}.`, "Give the smaller limit as lower=.");
}

/** The rows' log-likelihoods and their derivatives by the index and by ln σ, built up term by term. */
class LimitedTerms implements RowTerms {
  readonly logLikelihoods: Float64Array;
  readonly slopes: Float64Array[];
  readonly scales: number[];
  /** By index twice, by index and ln σ, and by ln σ twice. */
  private readonly curvatures: Float64Array[];
  private readonly sigma: number;

  constructor(
    private readonly index: Float64Array,
    private readonly logSigma: number,
  ) {
    const zeros = () => new Float64Array(index.length);
    this.logLikelihoods = zeros();
    this.slopes = [zeros(), zeros()];
    this.curvatures = [zeros(), zeros(), zeros()];
    this.sigma = Math.exp(logSigma);
    this.scales = [this.sigma, 1];
  }

  /** Adds the log-density of the latent outcome at `value`. */
  addDensity(row: number, value: number): void {
    const { sigma, slopes, curvatures } = this;
    const z = (value - this.index[row]) / sigma;
    this.logLikelihoods[row] -= (z * z + Math.log(2 * Math.PI)) / 2 + this.logSigma;
    slopes[0][row] += z / sigma;
    slopes[1][row] += z * z - 1;
    curvatures[0][row] += 1 / sigma ** 2;
    curvatures[1][row] += (2 * z) / sigma;
    curvatures[2][row] += 2 * z * z;
  }

  /** Adds, or with a `sign` of −1 takes away, ln P(from < latent outcome < to). */
  addInterval(row: number, from: number, to: number, sign: 1 | -1): void {
    const { sigma, slopes, curvatures } = this;
    const { logChance, m1, m2, m3, m4 } = normalInterval(
      (from - this.index[row]) / sigma,
      (to - this.index[row]) / sigma,
    );
    this.logLikelihoods[row] += sign * logChance;
    slopes[0][row] += (sign * m1) / sigma;
    slopes[1][row] += sign * m2;
    curvatures[0][row] += (sign * (m1 * m1 - m2)) / sigma ** 2;
    curvatures[1][row] += (sign * (m1 + m1 * m2 - m3)) / sigma;
    curvatures[2][row] += sign * (m2 + m2 * m2 - m4);
  }

  curvature(first: number, second: number): Float64Array {
    return this.curvatures[first + second];
  }
}

/** The mean of the latent outcome among the rows where it lies between the limits. */
const conditionalMean = ({ lower, upper }: Limits): Response => ({
  bounds: [lower, upper],
  at([index, logSigma], slopes) {
    const sigma = Math.exp(logSigma);
    const { m1, m2, m3 } = normalInterval((lower - index) / sigma, (upper - index) / sigma);
    slopes[0] = 1 + m2 - m1 * m1;
    slopes[1] = sigma * (m1 + m3 - m1 * m2);
    return index + sigma * m1;
  },
});

/** The mean of the outcome as it is seen, with the rows beyond a limit counted at that limit. */
const censoredMean = ({ lower, upper }: Limits): Response => ({
  bounds: [lower, upper],
  at([index, logSigma], slopes) {
    const sigma = Math.exp(logSigma);
    const [a, b] = [(lower - index) / sigma, (upper - index) / sigma];
    const { logChance, m1 } = normalInterval(a, b);
    const between = (slopes[0] = Math.exp(logChance));
    slopes[1] = sigma * between * m1;
    const piles = (a > -Infinity ? lower * normalCdf(a) : 0) + (b < Infinity ? upper * normalCdf(-b) : 0);
    return piles + between * (index + sigma * m1);
  },
});

const RESPONSES = { censored: censoredMean, conditional: conditionalMean, latent: () => LINEAR };

interface LimitedModel {
  limits: Limits;

  addRow(terms: LimitedTerms, row: number): void;
  extremes: Extremes[];
}

export function fitLimited(equation: Equation, { limits, addRow, extremes }: LimitedModel): Fit {
  const { y, weights } = equation;
  const ols = equation.leastSquares();
  const variance = sumOfSquares(ols.residuals, weights) / (y.length * (weights ? mean(weights) : 1));
  const { parameters, n, df, precision, indices, indexValues, statistics } = fitLikelihood(equation, {
    indexCount: 1,
    start: Float64Array.from([...ols.coefficients, Math.log(variance) / 2]),
    extremes,
    at([index, [logSigma]]) {
      const terms = new LimitedTerms(index, logSigma);
      for (let row = 0; row < y.length; row++) addRow(terms, row);
      return terms;
    },
  });
  const sigma = Math.exp(parameters.at(-1)!);
  return {
    parameters,
    indices,
    isExact: false,
    limits,
    n,
    df,
    precision,
    ancillary: [{ name: "Sigma", value: sigma, slope: sigma }],
    responses: [RESPONSES[limits.effect](limits)],
    indexScale: sigma,
    residuals: limits.effect === "latent" ? difference(y, indexValues[0]) : undefined,
    statistics: () => [...statistics(), { name: "sigma", label: "Sigma (spread of the error)", value: sigma }],
  };
}
