// How far the intervals of predictions reach to each side.
import { remembered } from "../lazy";
import type { Model } from "../model/model";
import { scaled, squaredRowNorms } from "../numeric/kernels";
import { indicesWhere, tabulate } from "../numeric/vectors";
import { criticalValue, degreesOf } from "./estimates";
import { type Gradients, standardErrors } from "./standard-errors";

/** Each row's own degrees of freedom cost a pass over the clusters. Past this many rows × clusters, a sample's fewest serve for all. */
const MOST_PASSES = 200_000;
const LEAST_SAMPLE = 20;

function slopeDegrees(model: Model, { columns }: Gradients, rows: Int32Array): Map<number, number> {
  const step = Math.ceil(rows.length / Math.max(LEAST_SAMPLE, MOST_PASSES / model.covariance().clusters!));
  const sample = Array.from(rows).filter((_, at) => at % step === 0);
  const own = degreesOf(
    model,
    sample.map((row) => tabulate(columns.length, (j) => columns[j][row])),
  );
  const fewest = own.reduce((a, b) => Math.min(a, b), Infinity);
  return new Map(Array.from(rows, (row, at) => [row, step > 1 ? fewest : own[at]]));
}

/** By Welch's rule, from those of the slopes and of the rest: a group's mean, and a new outcome's noise. */
function degreesAt(model: Model, gradients: Gradients, variances: Float64Array): (row: number) => number {
  const { df, degrees, root } = model.covariance();
  if (!degrees) return () => df;
  const fromSlopes = squaredRowNorms(scaled(gradients.columns), root, gradients.count);
  const own = slopeDegrees(
    model,
    gradients,
    indicesWhere(gradients.count, (i) => variances[i] > 0),
  );
  return (row) => {
    const share = Math.min(1, fromSlopes[row] / variances[row]);
    return own.has(row) ? Math.min(df, 1 / (share ** 2 / own.get(row)! + (1 - share) ** 2 / df)) : df;
  };
}

/**
 * NaN where there is no interval, and then `reasonAt` says why.
 * @param noise The variance of each new outcome about its mean, or 0 for an interval of the mean.
 */
export function reachesOf(model: Model, gradients: Gradients, noise: (row: number) => number) {
  const { count } = gradients;
  const noises = tabulate(count, noise);
  const { values, reasonAt } = standardErrors(
    model,
    gradients,
    noises.some((variance) => variance > 0),
  );
  const variances = values.map((error, i) => error ** 2 + noises[i]);
  const dfAt = degreesAt(model, gradients, variances);
  const known = new Map<number, number>();
  const multiples = tabulate(count, (i) => {
    const df = dfAt(i);
    return remembered(known, df, () => criticalValue(model, df));
  });
  return { reaches: variances.map((variance, i) => multiples[i] * Math.sqrt(variance)), multiples, reasonAt };
}
