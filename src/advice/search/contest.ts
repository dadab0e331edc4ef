// Whether a model on another scale is the better one, judged by each row's prediction from the other rows.
import {
  difference,
  mean,
  standardDeviation,
  sumOfSquares,
  tabulate,
  times,
  weightedSum,
} from "../../core/numeric/vectors";
import type { Aim } from "../request";
import type { Searched } from "./drivers";
import { LOGGED } from "./family";
import type { JudgedRows } from "./rows";

/** The chi-square that a rival must gain, and in a long table that much for every 500 rows. */
export const STRONG = 10;
const ROWS_FOR_STRONG = 500;
/** As a share, a difference in misses or in totals that does not matter. */
const SLACK = 0.05;

export interface Performance {
  means: Float64Array;
  dispersion: number;
  /** Minus twice the log-likelihood, of normal errors with the family's variance or else of log-normal ones. */
  misfit: number;
  /** The mean absolute error, in the outcome's own units. */
  miss: number;
  /** Of the predictions, over the actual one. */
  total: number;
}

export function performanceOf({ y, weights }: JudgedRows, { family, fit }: Searched): Performance {
  const index = fit.index(fit.unseenResiduals());
  const over = (valueAt: (i: number) => number) => mean(tabulate(y.length, valueAt), weights);
  const isLogged = family === LOGGED;
  const gap = (i: number) => Math.log(y[i]) - index[i];
  const smearing = isLogged ? over((i) => Math.exp(gap(i))) : 1;
  const means = index.map((value) => smearing * family.mean(value));
  const variances = (isLogged ? y : means).map(family.variance);
  const dispersion = over((i) => (isLogged ? gap(i) ** 2 : (y[i] - means[i]) ** 2 / variances[i]));
  return {
    means,
    dispersion,
    misfit: y.length * (Math.log(dispersion) + over((i) => Math.log(variances[i]))),
    miss: over((i) => Math.abs(y[i] - means[i])),
    total: weightedSum(means, weights) / weightedSum(y, weights),
  };
}

export const isLikelier = (rival: Performance, plain: Performance): boolean =>
  plain.misfit - rival.misfit > STRONG * Math.max(1, rival.means.length / ROWS_FOR_STRONG);

/** A few large rows make a total uncertain, so it may be off by two standard errors, though by no more than twice the slack. */
export function addsUp({ y, weights }: JudgedRows, { means, total }: Performance): boolean {
  const error = Math.sqrt(sumOfSquares(times(difference(y, means), weights))) / weightedSum(y, weights);
  return Math.abs(total - 1) < Math.min(Math.max(SLACK, 2 * error), 2 * SLACK);
}

/**
 * A rival that the likelihood favours must not miss by clearly more. To predict, any other will do if it misses by less,
 * and at little cost in squared misses, which show any wild predictions.
 */
export function beats(
  rival: Performance,
  plain: Performance,
  isFavoured: boolean,
  { y, weights }: JudgedRows,
  aim: Aim,
): boolean {
  const [own, other] = [difference(y, rival.means), difference(y, plain.means)];
  const gains = tabulate(y.length, (i) => weights[i] * (Math.abs(other[i]) - Math.abs(own[i])));
  const [gain, error] = [mean(gains), standardDeviation(gains) / Math.sqrt(y.length)];
  if (aim === "explain") return isFavoured && -gain < Math.max(SLACK * plain.miss, 2 * error);
  const isSteady = sumOfSquares(own, weights) < (1 + SLACK) ** 2 * sumOfSquares(other, weights);
  return isFavoured ? -gain < error : isSteady && gain > error / 2;
}
