// The coming values of one series: the mean over its accounts, on the scale, plain or logarithmic, that is likelier.
import type { Arma } from "../../core/numeric/arma";
import { tQuantile, twoSidedP } from "../../core/numeric/distributions";
import { addMultiple, combine, difference, dot, mean, range, sum, tabulate } from "../../core/numeric/vectors";
import { type Account, accountsOf, CARRY_OVERS, columnsIn, factorRows, type SeriesRegression } from "./accounts";

export interface Ranged {
  forecast: number;
  lower: number;
  upper: number;
  /** The range that holds half of the outcomes. */
  innerLower: number;
  innerUpper: number;
}

export interface Measured {
  estimate: number;
  standardError: number;
  lower: number;
  upper: number;
  p: number;
}

export interface Projection {
  coming: Ranged[];
  total: Ranged;
  /** The regression is of the outcome's natural logarithm. */
  isLogged: boolean;
  /** Every row by its trend, seasons and drivers alone, in the outcome's units. */
  fitted: Float64Array;
  /** The mean over the accounts. */
  carryOver: Arma;
  /** A weighted sum of the coefficients, on the regression's scale. */
  measure(weights: Float64Array): Measured;
}

/** How many accounts stand for them all. */
const DRAWS = 50;
/** Enough to choose the scale by: none, some, a random walk seen through noise, and a bare one. */
const A_FEW_CARRY_OVERS = [
  { phi: 0, theta: 0 },
  { phi: 0.7, theta: 0.25 },
  { phi: 0.99, theta: 0.6 },
  { phi: 0.99, theta: 0 },
];
/** Logs of a short series give wild ranges, so their log-likelihood must be higher by this over the number of rows. */
const DOUBT_OF_LOGS = 20;

/** Accounts at even steps through their likelihood, and the log of its sum. */
function drawn(accounts: Account[]) {
  const best = accounts.reduce((most, { logLikelihood }) => Math.max(most, logLikelihood), -Infinity);
  const shares = accounts.map(({ logLikelihood }) => Math.exp(logLikelihood - best));
  const total = sum(shares);
  let passed = 0;
  const draws = accounts.flatMap((account, at) => {
    const count = -Math.round(passed) + Math.round((passed += (DRAWS * shares[at]) / total));
    return count > 0 ? [{ account, weight: count / DRAWS }] : [];
  });
  return { draws, logLikelihood: best + Math.log(total) };
}

interface Moments {
  mean: number;
  variance: number;
}

/** What one account expects of each coming row, of any weighted sum of them, and of any of its coefficients. */
function solved(regression: SeriesRegression, { filtered, priors }: Account) {
  const { y, periods, free } = regression;
  const { phi, theta, products, states, stateVariance } = filtered;
  const columns = columnsIn(regression);
  const size = columns.length;
  const factor = new Float64Array(products.length);
  factorRows(factor, products, 0, [...priors.flat(), ...free.map(() => Infinity), Infinity]);
  const rows = Array.from(states, (_, i) => factor.subarray(i * (size + 1), i * (size + 1) + i + 1));
  const shock = rows[size][size] ** 2 / (y.length - free.length);
  const through = (gradient: Float64Array) => {
    const solution = new Float64Array(size);
    for (let i = 0; i < size; i++) solution[i] = (gradient[i] - dot(rows[i], solution)) / rows[i][i];
    return solution;
  };
  const moments = (loading: Float64Array, carried = 0, noise = 0): Moments => ({
    mean: dot(loading, rows[size]) + carried,
    variance: shock * (dot(loading, loading) + noise),
  });

  const steps = periods.subarray(y.length).map((period) => period - periods[y.length - 1]);
  const fades = steps.map((step) => phi ** (step - 1));
  const push = phi - theta;
  const stateVariances = fades.map(
    (fade) => fade ** 2 * stateVariance + ((1 - fade ** 2) * push ** 2) / (1 - phi ** 2),
  );
  const loadings = Array.from(fades, (fade, h) =>
    through(tabulate(size, (j) => columns[j][y.length + h] - fade * states[j])),
  );
  const total = (weights: Float64Array) => {
    let [noise, withState] = [0, 0];
    weights.forEach((weight, h) => {
      if (h > 0) withState *= phi ** (steps[h] - steps[h - 1] - 1);
      noise += weight * (weight * (1 + stateVariances[h]) + 2 * withState);
      withState = phi * withState + weight * (phi * stateVariances[h] + push);
    });
    return moments(combine(loadings, weights, size), dot(weights, fades) * states[size], noise);
  };
  const coefficients = rows[size].slice(0, size);
  for (let i = size - 1; i >= 0; i--)
    addMultiple(coefficients.subarray(0, i), -(coefficients[i] /= rows[i][i]), rows[i]);
  return {
    coming: loadings.map((loading, h) => moments(loading, fades[h] * states[size], 1 + stateVariances[h])),
    noise: stateVariances.map((variance) => shock * (1 + variance)),
    total,
    coefficients,
    sumOf: (weights: Float64Array) => moments(through(weights)),
  };
}

function onScale(regression: SeriesRegression, isLogged: boolean) {
  const values = isLogged ? regression.y.map(Math.log) : regression.y;
  const centre = mean(values);
  return { own: { ...regression, y: values.map((value) => value - centre) }, centre };
}

/** Over its geometric mean a logarithm has the outcome's own units, so the two likelihoods can be compared. */
function prefersLogs(regression: SeriesRegression): boolean {
  const { min, max } = range(regression.y);
  if (min <= 0 || min === max) return false;
  const [plain, logged] = [false, true].map((isLogged) => onScale(regression, isLogged));
  const likelihood = ({ own }: typeof plain) => drawn(accountsOf(own, A_FEW_CARRY_OVERS)).logLikelihood;
  const jacobian = (regression.y.length - regression.free.length) * logged.centre;
  return likelihood(logged) - jacobian > likelihood(plain) + DOUBT_OF_LOGS / regression.y.length;
}

/** @param mustLog The analyst asked for the logarithm. */
export function project(regression: SeriesRegression, level: number, mustLog: boolean): Projection {
  const { y, free } = regression;
  const { min } = range(y);
  const isLogged = mustLog || prefersLogs(regression);
  const { own, centre } = onScale(regression, isLogged);
  const { draws } = drawn(accountsOf(own, CARRY_OVERS));
  const solutions = draws.map(({ account }) => solved(own, account));
  const weights = draws.map(({ weight }) => weight);
  const mixed = (of: (solution: (typeof solutions)[number]) => Moments): Moments => {
    const parts = solutions.map(of);
    const middle = sum(parts.map((part, at) => weights[at] * part.mean));
    return {
      mean: middle,
      variance: sum(parts.map((part, at) => weights[at] * (part.variance + (part.mean - middle) ** 2))),
    };
  };

  const columns = columnsIn(own);
  const coefficients = combine(
    solutions.map((solution) => solution.coefficients),
    weights,
    columns.length,
  );
  const fitted = combine(columns, coefficients, columns[0].length);
  const residuals = difference(own.y, fitted);
  const smearing = mean(residuals.map(Math.exp)) / Math.exp(mean(residuals));

  const df = y.length - free.length;
  const [critical, quartile] = [(1 + level) / 2, 0.75].map((share) => tQuantile(share, df));
  const undo = (value: number) => (isLogged ? Math.exp(value) : min < 0 ? value : Math.max(value, 0));
  const ranged = ({ mean: middle, variance }: Moments): Ranged => ({
    forecast: undo(middle),
    lower: undo(middle - critical * Math.sqrt(variance)),
    upper: undo(middle + critical * Math.sqrt(variance)),
    innerLower: undo(middle - quartile * Math.sqrt(variance)),
    innerUpper: undo(middle + quartile * Math.sqrt(variance)),
  });
  const coming = solutions[0].coming.map((_, h) => {
    const { mean: middle, variance } = mixed((solution) => solution.coming[h]);
    const one = ranged({ mean: centre + middle, variance });
    if (!isLogged) return one;
    // A mean, so that forecasts add up: above the median by what a normal error gives, but no more than the past shows.
    const lift = Math.min(
      Math.exp(mixed((solution) => ({ mean: 0, variance: solution.noise[h] })).variance / 2),
      smearing,
    );
    return { ...one, forecast: Math.min(one.forecast * lift, one.upper) };
  });
  // The log of a total moves, to first order, by each period's share of it.
  const forecast = sum(coming.map((one) => one.forecast));
  const shares = Float64Array.from(coming, (one) => (isLogged ? one.forecast / forecast : 1));
  const { variance } = mixed((solution) => solution.total(shares));
  return {
    coming,
    total: { ...ranged({ mean: isLogged ? Math.log(forecast) : forecast, variance }), forecast },
    isLogged,
    carryOver: {
      phi: sum(draws.map(({ account, weight }) => weight * account.filtered.phi)),
      theta: sum(draws.map(({ account, weight }) => weight * account.filtered.theta)),
    },
    measure(ofColumns) {
      const { mean: middle, variance: spread } = mixed((solution) => solution.sumOf(ofColumns));
      // The constant is the first free column, and was fitted to an outcome less its mean.
      const estimate = middle + centre * ofColumns[columns.length - free.length];
      const standardError = Math.sqrt(spread);
      const [lower, upper] = [-1, 1].map((side) => estimate + side * critical * standardError);
      return { estimate, standardError, lower, upper, p: twoSidedP(estimate / standardError, df) };
    },
    fitted: fitted.map((value) => undo(centre + value)),
  };
}
