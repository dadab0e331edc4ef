// The delta method, for many quantities at once: coefficients, combinations, effects and predictions all come here.
import { Matrix } from "ml-matrix";
import { NO_RESIDUAL_DF } from "../estimators/least-squares-fit";
import { type Model, modelsOf, type System } from "../model/model";
import { scaled, squaredRowNorms } from "../numeric/kernels";
import { applyMatrix, applyTransposed } from "../numeric/triangular";
import { addMultiple, combine, norm, tabulate } from "../numeric/vectors";
import { exists, type Value } from "../value";

/** A quantity rests on a row that supplies more than this share of its variance. */
const NEGLIGIBLE_SHARE = 1e-14;

/** Clustered errors may miss this share of a quantity's variance, which shortens its interval by half as much. */
export const TOLERABLE_SHARE = 0.01;

const LONE_CLUSTER =
  "It rests on single clusters, so clustered errors cannot measure how uncertain it is. That takes several clusters on each side of a comparison.";

export interface Gradients {
  /** For each parameter, the derivative of each quantity by it. */
  columns: Float64Array[];
  count: number;
  /** The absorbed group whose mean outcome each quantity includes. */
  groups?: Int32Array;
}

/** For each quantity, the design row of leverage 1 on which it rests, or −1. */
function restingRows(
  { equation: { span }, fit, covariance }: Model,
  { columns, count, groups }: Gradients,
): Int32Array {
  const resting = new Int32Array(count).fill(-1);
  const { isolated } = covariance();
  if (isolated.length === 0) return resting;
  const alone = new Map(isolated.filter(({ pull }) => !pull).map(({ group, position }) => [group?.code, position]));
  groups?.forEach((code, i) => (resting[i] = alone.get(code) ?? -1));
  for (const { first, size } of fit.indices) {
    const block = columns.slice(first, first + size);
    const totals = squaredRowNorms(scaled(block), span.inverseFactor, count);
    for (const { position, pull, group } of isolated.filter((row) => row.pull)) {
      combine(block, pull!, count).forEach((fromSlopes, i) => {
        const moved = fromSlopes + (group && groups?.[i] === group.code ? group.pull : 0);
        const total = totals[i] + (groups ? 1 / span.absorbed!.weights[groups[i]] : 0);
        if (moved ** 2 > NEGLIGIBLE_SHARE * total) resting[i] = position;
      });
    }
  }
  return resting;
}

function variancesOf({ covariance }: Model, { columns, count, groups }: Gradients): Float64Array {
  const variances = squaredRowNorms(scaled(columns), covariance().root, count);
  if (!groups) return variances;
  const moments = covariance().groupMoments();
  return variances.map((fromSlopes, i) =>
    columns.reduce(
      (total, column, j) => total + 2 * column[i] * moments.covariances[j][groups[i]],
      fromSlopes + moments.variances[groups[i]],
    ),
  );
}

/** For each quantity, the share of its variance that lies in single clusters, were the rows independent and alike. */
function loneShares(
  { equation: { span }, fit, covariance }: Model,
  { columns, count, groups }: Gradients,
): Float64Array {
  const { lone } = covariance();
  const [unseen, totals] = [new Float64Array(count), new Float64Array(count)];
  if (!lone || lone.pulls.length + (groups ? lone.groups.size : 0) === 0) return unseen;
  const pulls = lone.pulls.length > 0 && new Matrix(lone.pulls).transpose();
  for (const { first, size } of fit.indices) {
    const block = scaled(columns.slice(first, first + size));
    addMultiple(totals, 1, squaredRowNorms(block, span.inverseFactor, count));
    if (pulls) addMultiple(unseen, 1, squaredRowNorms(block, pulls, count));
  }
  groups?.forEach((code, i) => {
    totals[i] += 1 / span.absorbed!.weights[code];
    if (lone.groups.has(code)) unseen[i] += 1 / span.absorbed!.weights[code];
  });
  return unseen.map((part, i) => part && part / totals[i]);
}

/**
 * NaN where there is none, and then `reasonAt` says why.
 * @param isBesideNoise They are a small part of the ranges of new outcomes, so where clusters cannot measure one, the
 * classical variance is added in its place, and where it rests on one row, that row's own.
 */
export function standardErrors(
  model: Model,
  gradients: Gradients,
  isBesideNoise = false,
): { values: Float64Array; reasonAt(i: number): string } {
  const { columns, count, groups } = gradients;
  const { equation, fit } = model;
  const variances = variancesOf(model, gradients);
  const { breadRoot, dispersion } = fit.precision!;
  const resting = restingRows(model, gradients);
  if (model.covariance().lone) {
    const shares = loneShares(model, gradients);
    squaredRowNorms(scaled(columns), breadRoot, count).forEach((unit, i) => {
      const classical = dispersion * (unit + (groups ? 1 / equation.span.absorbed!.weights[groups[i]] : 0));
      if (isBesideNoise) variances[i] += shares[i] * classical;
      else if (shares[i] > TOLERABLE_SHARE || variances[i] < NEGLIGIBLE_SHARE * classical) variances[i] = NaN;
    });
  }
  // Without residuals, only a likelihood's own errors are left.
  const isMeasured =
    fit.df > 0 || (Number.isFinite(dispersion) && (model.errors.kind === "classical" || !model.errors.isTextbook));
  return {
    values: tabulate(count, (i) =>
      isMeasured ? Math.sqrt(variances[i] + (resting[i] < 0 ? 0 : isBesideNoise ? dispersion : NaN)) : NaN,
    ),
    reasonAt(i) {
      if (!isMeasured) return NO_RESIDUAL_DF;
      if (resting[i] < 0) return LONE_CLUSTER;
      return `It rests on row ${equation.locate(resting[i]).rowNumber} alone, so robust errors cannot measure how uncertain it is.`;
    },
  };
}

/** The same for a few quantities, each given by its gradient. One lacks an error if its share in any equation does. */
export function standardErrorsOf(system: System, gradients: readonly Float64Array[]): Value[] {
  const models = modelsOf(system);
  if (models.length > 1) {
    const shares = models.map((model) =>
      standardErrorsOf(
        model,
        gradients.map((gradient) => applyMatrix(model.partOf!.part.map, gradient)),
      ),
    );
    return gradients.map(
      (gradient, i) =>
        shares.find((errors) => !exists(errors[i]))?.[i] ?? norm(applyTransposed(system.covariance().root, gradient)),
    );
  }
  const count = gradients.length;
  const columns = Array.from(system.fit.parameters, (_, j) => tabulate(count, (i) => gradients[i][j]));
  const { values, reasonAt } = standardErrors(models[0], { columns, count });
  return Array.from(values, (value, i) => (Number.isFinite(value) ? value : { reason: reasonAt(i) }));
}
