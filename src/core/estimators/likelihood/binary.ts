// A yes/no outcome, or the share of yeses: E(y) = F(Xb), for a symmetric distribution F.
import type { Equation } from "../../design/equation";
import { stirlingRest } from "../../numeric/factorial";
import {
  addMultiple,
  centredSumOfSquares,
  difference,
  mean,
  range,
  tabulate,
  weightedSum,
} from "../../numeric/vectors";
import { quote } from "../../text";
import { exists } from "../../value";
import { BY_LIKELIHOOD, type Estimator } from "../estimator";
import type { Fit, Response } from "../fit";
import { shareCorrectAtHalf } from "../share-correct";
import { constantIndex, type Extremes, type Family } from "./family";
import { fitLikelihood, pseudoR2 } from "./fit-likelihood";
import { dispersionOf, glmFit } from "./glm";

export interface BinaryLink {
  /** ln F(z), its derivative, and minus its second derivative. Finite for any z. */
  at(z: number): { logChance: number; slope: number; curvature: number };
  /** The z at which F is `chance`. */
  quantile(chance: number): number;
}

/** No row starts further than this from the null model, in log-odds. */
const FARTHEST_START = 8;

const nullModel = (equation: Equation, link: BinaryLink): Float64Array =>
  constantIndex(equation, link.quantile(mean(equation.y, equation.weights)));

/** Linear discriminant analysis gets the log-odds from least squares for nothing, and saves about half the steps. */
export function binaryStart(equation: Equation, link: BinaryLink): Float64Array {
  const { y, weights, span } = equation;
  if (!span.constant() || equation.outcome.isShare) return nullModel(equation, link);
  const ols = equation.leastSquares();
  const share = mean(y, weights);
  const centre = link.quantile(share);
  const r2 = 1 - ols.rss / centredSumOfSquares(y, weights);
  const midpoint = share + r2 * (0.5 - share);
  const { min, max } = range(difference(y, ols.residuals));
  const logOddsSlope = Math.min(
    1 / (share * (1 - share) * (1 - r2)),
    FARTHEST_START / Math.max(max - midpoint, midpoint - min),
  );
  // The link's index moves by (1 − F)·F/f for each unit of log-odds.
  const slope = (logOddsSlope * (1 - share)) / link.at(centre).slope;
  const start = constantIndex(equation, centre - slope * midpoint);
  addMultiple(start, slope, ols.coefficients);
  return start;
}

/** y ln y + (1 − y) ln(1 − y): the log-likelihood of a share at its own chance. */
const saturatedAt = (share: number): number =>
  share > 0 && share < 1 ? share * Math.log(share) + (1 - share) * Math.log1p(-share) : 0;

/** Σ ln (trials choose events), which R's log-likelihood includes. */
function logOrderings({ y, weights }: Equation, trials: Float64Array): number {
  const perTrial = trials.map(
    (n, i) => (stirlingRest(n) - stirlingRest(n * y[i]) - stirlingRest(n * (1 - y[i]))) / n - saturatedAt(y[i]),
  );
  return weightedSum(perTrial, weights);
}

export function binaryExtremes({ y, outcome }: Equation): Extremes[] {
  const ends = outcome.levels?.map((level) => quote(level)) ?? ["0", "100%"];
  return [{ side: (row) => Math.trunc(2 * y[row] - 1), describe: (sign) => `is ${ends[Number(sign > 0)]}` }];
}

export function binaryFamily(equation: Equation, link: BinaryLink): Family {
  const { y, trials } = equation;
  return {
    indexCount: 1,
    start: binaryStart(equation, link),
    extremes: binaryExtremes(equation),
    constant: trials && (() => logOrderings(equation, trials)),
    at([index]) {
      const [logLikelihoods, slopes, curvatures] = [0, 1, 2].map(() => new Float64Array(y.length));
      const add = (i: number, sign: number, share: number) => {
        const { logChance, slope, curvature } = link.at(sign * index[i]);
        logLikelihoods[i] += share * logChance;
        slopes[i] += share * sign * slope;
        curvatures[i] += share * curvature;
      };
      for (let i = 0; i < y.length; i++) {
        if (y[i] > 0) add(i, 1, y[i]);
        if (y[i] < 1) add(i, -1, 1 - y[i]);
      }
      return { logLikelihoods, slopes: [slopes], curvature: () => curvatures };
    },
  };
}

export const chanceResponse = (link: BinaryLink): Response => ({
  bounds: [0, 1],
  at([z], slopes) {
    const { logChance, slope } = link.at(z);
    const chance = Math.exp(logChance);
    slopes[0] = chance * slope;
    return chance;
  },
});

const widened = (dispersion: number): string =>
  `The rates differ between rows by more than chance explains, so classical standard errors are multiplied by ${Math.sqrt(dispersion).toFixed(2)}.`;

function fitBinary(equation: Equation, link: BinaryLink): Fit {
  const { y, outcome, trials } = equation;
  const family = binaryFamily(equation, link);
  const fit = fitLikelihood(equation, family);
  const [index] = fit.indexValues;
  const chanceAt = (z: number) => Math.exp(link.at(z).logChance);
  // (y − F)/√(F(1 − F)), in a form that keeps its digits in the tails.
  const pearson = (i: number) => {
    const rootOdds = Math.exp((link.at(index[i]).logChance - link.at(-index[i]).logChance) / 2);
    return (y[i] > 0 ? y[i] / rootOdds : 0) - (y[i] < 1 ? (1 - y[i]) * rootOdds : 0);
  };
  const spread = outcome.isShare ? dispersionOf(equation, fit, pearson) : undefined;
  // Trials vary at least as chance makes them. Other shares may vary by any amount.
  const dispersion = exists(spread) ? Math.max(spread, trials ? 1 : 0) : 1;
  const isOfCases = !outcome.isShare || trials !== undefined;
  const glm = glmFit(equation, fit, {
    response: chanceResponse(link),
    // f²/(F(1 − F)) is the product of the two hazards.
    information: () => tabulate(y.length, (i) => link.at(index[i]).slope * link.at(-index[i]).slope),
    pearson,
    saturated: (i) => saturatedAt(y[i]),
    dispersion,
    statistics: () => [
      pseudoR2(equation, family, fit, nullModel(equation, link)),
      ...(isOfCases ? [shareCorrectAtHalf(y, index.map(chanceAt), equation.weights)] : []),
      ...(spread === undefined
        ? []
        : [{ name: "dispersion", label: "Dispersion (1 for a true binomial)", value: spread }]),
    ],
  });
  // A share of an unknown number of cases has no variance that the model could know.
  return {
    ...glm,
    usualErrors: isOfCases ? undefined : "HC1",
    notes: trials && dispersion > 1 ? [widened(dispersion)] : [],
  };
}

export const binaryEstimator = (title: string, linkKind: Estimator["link"], link: BinaryLink): Estimator => ({
  title,
  ...BY_LIKELIHOOD,
  outcome: "binary",
  link: linkKind,
  measure: "chance",
  allowsFor: [],
  options: ["weights", "trials"],
  errors: { gives: ["leverage"] },
  fit: ({ equations: [equation] }) => fitBinary(equation, link),
});
