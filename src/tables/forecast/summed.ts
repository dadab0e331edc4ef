// The sum of several series' forecasts. Their ranges add in full only as far as their errors move together.
import { difference, standardDeviation, sum, sumOfSquares, mean, tabulate } from "../../core/numeric/vectors";
import type { Ranged } from "./project";
import type { UnitForecast } from "./unit";

/** The mean correlation between series, each given as its errors by time. */
function meanCorrelation(series: { times: Float64Array; errors: Float64Array }[]): number {
  const byTime = new Map<number, { total: number; spread: number; squares: number; variances: number }>();
  for (const { times, errors } of series) {
    const [centre, spread] = [mean(errors), standardDeviation(errors)];
    errors.forEach((error, at) => {
      const sums = byTime.get(times[at]) ?? { total: 0, spread: 0, squares: 0, variances: 0 };
      sums.total += error - centre;
      sums.squares += (error - centre) ** 2;
      sums.spread += spread;
      sums.variances += spread ** 2;
      byTime.set(times[at], sums);
    });
  }
  const all = [...byTime.values()];
  const most = sum(all.map(({ spread, variances }) => spread ** 2 - variances));
  return most > 0 ? sum(all.map(({ total, squares }) => total ** 2 - squares)) / most : 0;
}

/** How the error of a run of periods differs from that of the run before, by the time at which the later one ends. */
function movesIn({ times, actual, fitted }: UnitForecast["past"], wanted: number) {
  const errors = difference(actual, fitted);
  const width = Math.min(wanted, Math.floor(errors.length / 4));
  const run = (from: number) => sum(errors.subarray(from, from + width));
  const count = errors.length - 2 * width + 1;
  return { times: times.subarray(-count), errors: tabulate(count, (at) => run(at + width) - run(at)) };
}

export function summed(units: UnitForecast[]): Pick<UnitForecast, "coming" | "total"> {
  // What they share may be quick or slow.
  const correlations = [1, units[0].coming.length].map((width) =>
    meanCorrelation(units.map(({ past }) => movesIn(past, width))),
  );
  const shared = Math.min(1, Math.max(0, ...correlations));
  const added = (parts: Ranged[]): Ranged => {
    const forecast = sum(parts.map((part) => part.forecast));
    const reach = (end: keyof Ranged) => {
      const reaches = Float64Array.from(parts, (part) => part[end] - part.forecast);
      return Math.sqrt(shared * sum(reaches) ** 2 + (1 - shared) * sumOfSquares(reaches));
    };
    return {
      forecast,
      lower: forecast - reach("lower"),
      upper: forecast + reach("upper"),
      innerLower: forecast - reach("innerLower"),
      innerUpper: forecast + reach("innerUpper"),
    };
  };
  return {
    coming: units[0].coming.map((_, h) => added(units.map(({ coming }) => coming[h]))),
    total: added(units.map(({ total }) => total)),
  };
}
