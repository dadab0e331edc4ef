// Every model that the search tries is a weighted regression, repeated until it settles (McCullagh and Nelder, 2.5).
import type { Options } from "../../core/options/options";
import { resolve } from "../../core/settings/resolve";
import type { JudgedRows } from "./rows";

export interface WorkingFamily {
  /** From an outcome, or a guess at its mean, to the index. */
  link(mean: number): number;
  mean(index: number): number;
  /** The rate at which the mean moves with the index. */
  slope(mean: number): number;
  /** Up to the dispersion. */
  variance(mean: number): number;
  /** That of a yes/no is 1, and chance alone gives a count that much. Otherwise only the residuals can say. */
  dispersion?: { least: number; most?: number };
  /** Least squares on the linked outcome, which takes one step. */
  isLeastSquares?: boolean;
}

/** Keeps the weights above 0 where a few rows are predicted without error. */
const MOST_LOG_ODDS = 12;

const LOG_LINK = { link: Math.log, mean: Math.exp, slope: (mean: number) => mean };

export const IDENTITY: WorkingFamily = {
  link: (mean) => mean,
  mean: (index) => index,
  slope: () => 1,
  variance: () => 1,
  isLeastSquares: true,
};

/** Variance μ²: gamma regression. */
export const PROPORTIONAL: WorkingFamily = { ...LOG_LINK, variance: (mean) => mean ** 2 };

export const LOGGED: WorkingFamily = { ...PROPORTIONAL, isLeastSquares: true };

/** Variance μ + αμ²: Poisson regression, and with α above 0 the negative binomial. */
export const counting = (alpha = 0): WorkingFamily => ({
  ...LOG_LINK,
  variance: (mean) => mean + alpha * mean ** 2,
});

export const LOGISTIC: WorkingFamily = {
  link: (mean) => Math.log(mean / (1 - mean)),
  mean: (index) => 1 / (1 + Math.exp(-Math.min(Math.max(index, -MOST_LOG_ODDS), MOST_LOG_ODDS))),
  slope: (mean) => mean * (1 - mean),
  variance: (mean) => mean * (1 - mean),
};

export const POISSON: WorkingFamily = { ...counting(), dispersion: { least: 1 } };

/** None for a model that no weighted regression stands in for, such as one with limits or instruments. */
export function familyOf(options: Options, { outcome, y }: JudgedRows): WorkingFamily | undefined {
  const { estimator } = resolve(options);
  const { link, measure } = estimator;
  if (estimator.outcome === "binary" || estimator.isRanked)
    return outcome.isBinary ? { ...LOGISTIC, dispersion: { least: 1, most: 1 } } : LOGISTIC;
  if (link === "log") return measure === "density" ? PROPORTIONAL : y.every(Number.isInteger) ? POISSON : counting();
  return link === "identity" && !options.endogenous?.length ? IDENTITY : undefined;
}
