// Every account of a series that a forecast weighs: how its errors carry over, and how large its trend and each of its
// seasons may be. Each is a regression with normal priors, scored by its marginal likelihood.
import { type Arma, armaFilter } from "../../core/numeric/arma";
import { gram, scaled } from "../../core/numeric/kernels";

/** Columns whose coefficients are shrunk towards 0. */
export interface Shrunk {
  columns: Float64Array[];
  /** Each gives every coefficient's variance, as a multiple of a shock's. */
  priors: number[][];
}

/** Columns and periods run on past the outcome, into the rows to forecast. */
export interface SeriesRegression {
  y: Float64Array;
  periods: Float64Array;
  shrunk: Shrunk[];
  /** The constant and the drivers, of full rank. */
  free: Float64Array[];
}

/** A regression under one kind of carry-over. Its columns are the shrunk ones, the free ones and the outcome. */
export interface Filtered extends Arma {
  /** The whitened columns' cross-products, row after row. */
  products: Float64Array;
  /** Each column's state after the last row. */
  states: Float64Array;
  stateVariance: number;
}

export interface Account {
  filtered: Filtered;
  priors: number[][];
  logLikelihood: number;
}

/** Business series mostly keep a part of each surprise for good, so the grid is densest near a random walk. */
const PHIS = [0, 0.4, 0.7, 0.85, 0.95, 0.99, 0.999];
const THETAS = [-0.4, 0, 0.25, 0.5, 0.7, 0.85];
export const CARRY_OVERS = PHIS.flatMap((phi) =>
  THETAS.filter((theta) => theta < phi || theta === 0).map((theta) => ({ phi, theta })),
);

/** Keeps a series with no noise at all within the digits of its cross-products. */
const LEAST_SHARE = 1e-13;

export const columnsIn = ({ shrunk, free }: SeriesRegression): Float64Array[] => [
  ...shrunk.flatMap(({ columns }) => columns),
  ...free,
];

/**
 * Rows `from` onwards of the lower Cholesky factor of the cross-products plus the priors' precisions.
 * @returns What those rows add to the log of its determinant, less that of the precisions.
 */
export function factorRows(factor: Float64Array, products: Float64Array, from: number, variances: number[]): number {
  const size = Math.sqrt(products.length);
  let logDeterminant = 0;
  for (let i = from; i < from + variances.length; i++) {
    const row = i * size;
    const variance = variances[i - from];
    let left = products[row + i] + 1 / variance;
    for (let j = 0; j < i; j++) {
      let entry = products[row + j];
      for (let k = 0, other = j * size; k < j; k++) entry -= factor[row + k] * factor[other + k];
      entry /= factor[j * size + j];
      factor[row + j] = entry;
      left -= entry * entry;
    }
    left = Math.max(left, LEAST_SHARE * products[row + i], Number.MIN_VALUE);
    factor[row + i] = Math.sqrt(left);
    logDeterminant += Math.log(variance < Infinity ? left * variance : left);
  }
  return logDeterminant;
}

export function accountsOf(regression: SeriesRegression, carryOvers: Arma[]): Account[] {
  const { y, periods, shrunk, free } = regression;
  const columns = [...columnsIn(regression), y];
  const factor = new Float64Array(columns.length ** 2);
  const [flat, outcome] = [free.map(() => Infinity), [Infinity]];
  const accounts: Account[] = [];
  const trail = new Float64Array(y.length);
  for (const point of carryOvers) {
    const { whiten, logDeterminant, stateVariance } = armaFilter(point, periods.subarray(0, y.length));
    const states = new Float64Array(columns.length);
    const white = columns.map((column, j) => {
      const values = whiten(column, trail);
      states[j] = trail[y.length - 1];
      return values;
    });
    const products = Float64Array.from(gram(scaled(white)).to1DArray());
    const filtered = { ...point, products, states, stateVariance: stateVariance(y.length - 1, 1) };
    // A row of the factor depends only on those above it, so each choice of a prior is worked out once.
    const choose = (priors: number[][], from: number, determinant: number): void => {
      const group = shrunk.at(priors.length);
      for (const prior of group?.priors ?? []) {
        choose([...priors, prior], from + prior.length, determinant + factorRows(factor, products, from, prior));
      }
      if (group) return;
      const ofFree = factorRows(factor, products, from, flat);
      const logRss = factorRows(factor, products, from + free.length, outcome);
      const logLikelihood = -(determinant + ofFree + (y.length - free.length) * logRss) / 2;
      accounts.push({ filtered, priors, logLikelihood });
    };
    choose([], 0, logDeterminant);
  }
  return accounts;
}
