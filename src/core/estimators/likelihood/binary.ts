// A yes/no outcome: P(y = 1) = F(Xb), for a symmetric distribution F.
import type { Design } from "../../model/design";
import { addMultiple, centredSumOfSquares, difference, mean, range, tabulate } from "../../numeric/vectors";
import type { ModelName } from "../../options/options";
import { quote } from "../../text";
import { type Estimator, EVERY_ERROR_KIND, type Fit } from "../estimator";
import { shareCorrectAtHalf } from "../share-correct";
import { constantIndex, type Family } from "./family";
import { fitLikelihood, pseudoR2 } from "./fit-likelihood";
import { glmFit } from "./glm";

export interface Link {
  /** ln F(z), its derivative, and minus its second derivative. Finite for any z. */
  at(z: number): { logChance: number; slope: number; curvature: number };
  /** The z at which F is `chance`. */
  quantile(chance: number): number;
}

/** No row starts further than this from the null model, in log-odds. */
const FARTHEST_START = 8;

const nullModel = (design: Design, link: Link): Float64Array =>
  constantIndex(design, link.quantile(mean(design.y, design.weights)));

/** Linear discriminant analysis gets the log-odds from least squares for nothing, and saves about half the steps. */
function startOf(design: Design, link: Link): Float64Array {
  const { y, weights, ols } = design;
  if (!ols.constant()) return nullModel(design, link);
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
  const start = constantIndex(design, centre - slope * midpoint);
  addMultiple(start, slope, ols.coefficients);
  return start;
}

function familyOf(design: Design, link: Link): Family {
  const { y, outcome } = design;
  const side = (row: number) => 2 * y[row] - 1;
  return {
    equations: 1,
    start: startOf(design, link),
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

function fitBinary(design: Design, link: Link): Fit {
  const { y } = design;
  const family = familyOf(design, link);
  const fit = fitLikelihood(design, family);
  const [index] = fit.indices;
  const chanceAt = (z: number) => Math.exp(link.at(z).logChance);
  return glmFit(design, fit, {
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
      pseudoR2(design, family, fit, nullModel(design, link)),
      shareCorrectAtHalf(y, index.map(chanceAt), design.weights),
    ],
  });
}

export const binaryEstimator = (name: ModelName, title: string, link: Link): Estimator => ({
  name,
  title,
  outcome: "binary",
  likelihood: true,
  options: ["weights"],
  errorKinds: EVERY_ERROR_KIND,
  fit: (design) => fitBinary(design, link),
});
