// A yes/no outcome: P(y = 1) = F(Xb), for a symmetric distribution F.
import type { Equation } from "../../design/equation";
import { addMultiple, centredSumOfSquares, difference, mean, range, tabulate } from "../../numeric/vectors";
import { quote } from "../../text";
import { BY_LIKELIHOOD, type Estimator } from "../estimator";
import type { Fit } from "../fit";
import { shareCorrectAtHalf } from "../share-correct";
import { constantIndex, type Family } from "./family";
import { fitLikelihood, pseudoR2 } from "./fit-likelihood";
import { glmFit } from "./glm";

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
function startOf(equation: Equation, link: BinaryLink): Float64Array {
  const { y, weights, span } = equation;
  if (!span.constant()) return nullModel(equation, link);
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

function familyOf(equation: Equation, link: BinaryLink): Family {
  const { y, outcome } = equation;
  const side = (row: number) => 2 * y[row] - 1;
  return {
    indexCount: 1,
    start: startOf(equation, link),
    extremes: [{ side, describe: (sign) => `is ${quote(outcome.levels![Number(sign > 0)])}` }],
    at([index]) {
      const [logLikelihoods, slopes, curvatures] = [0, 1, 2].map(() => new Float64Array(y.length));
      for (let i = 0; i < y.length; i++) {
        const sign = 2 * y[i] - 1;
        const { logChance, slope, curvature } = link.at(sign * index[i]);
        logLikelihoods[i] = logChance;
        slopes[i] = sign * slope;
        curvatures[i] = curvature;
      }
      return { logLikelihoods, slopes: [slopes], curvature: () => curvatures };
    },
  };
}

function fitBinary(equation: Equation, link: BinaryLink): Fit {
  const { y } = equation;
  const family = familyOf(equation, link);
  const fit = fitLikelihood(equation, family);
  const [index] = fit.indexValues;
  const chanceAt = (z: number) => Math.exp(link.at(z).logChance);
  return glmFit(equation, fit, {
    response: {
      bounds: [0, 1],
      at([z], slopes) {
        const { logChance, slope } = link.at(z);
        const chance = Math.exp(logChance);
        slopes[0] = chance * slope;
        return chance;
      },
    },
    // f²/(F(1 − F)) is the product of the two hazards.
    information: () => tabulate(y.length, (i) => link.at(index[i]).slope * link.at(-index[i]).slope),
    pearson: (i) => (2 * y[i] - 1) * Math.sqrt(Math.expm1(-fit.terms.logLikelihoods[i])),
    statistics: () => [
      pseudoR2(equation, family, fit, nullModel(equation, link)),
      shareCorrectAtHalf(y, index.map(chanceAt), equation.weights),
    ],
  });
}

export const binaryEstimator = (title: string, linkKind: Estimator["link"], link: BinaryLink): Estimator => ({
  title,
  ...BY_LIKELIHOOD,
  outcome: "binary",
  link: linkKind,
  measure: "chance",
  allowsFor: [],
  options: ["weights"],
  errors: { gives: ["leverage"] },
  fit: ({ equations: [equation] }) => fitBinary(equation, link),
});
