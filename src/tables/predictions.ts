import { bindingDependencies } from "../core/inference/coded-rows";
import { criticalValue } from "../core/inference/estimates";
import { reachesOf } from "../core/inference/reaches";
import { retransformation } from "../core/inference/retransformation";
import type { Model } from "../core/model/model";
import { gather, gatherCodes, indicesWhere, mean, sum } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";

export { predict as predictionTable, type Prediction, type Predictions } from "../core/inference/predict";

/** Rows to look through for the widest interval. */
const SAMPLED_ROWS = 200;

/** How many standard errors an interval reaches. Where that differs by row, the most that the model's own rows need. */
function widestMultiple(model: Model, noise = 0): number {
  const { df, degrees } = model.covariance();
  const least = criticalValue(model, df);
  if (!degrees) return least;
  const { columns, absorbed, height } = model.equation.span;
  const step = Math.ceil(height / SAMPLED_ROWS);
  const rows = indicesWhere(height, (i) => i % step === 0);
  const gradients = {
    columns: columns.map((column) => gather(column, rows)),
    count: rows.length,
    groups: absorbed && gatherCodes(absorbed.codes, rows),
  };
  return Math.max(least, ...reachesOf(model, gradients, () => noise).multiples);
}

/**
 * All that a spreadsheet formula needs to predict as OLS.PREDICT does. With z the row's kept working columns, less its
 * group's `means` when groups are absorbed:
 *   index = z·parameters + the group's `outcome` + ln(exposure)
 *   variance = ‖z'root‖² + the group's `variance` + 2 z·the group's `covariances`, plus `noise` for a new outcome
 * The row is determined only if each dropped column equals `weights`·z, to within `slack`.
 */
export function predictionRecipe(model: Model) {
  const { equation, fit, coding } = model;
  const { kept, absorbed, weights, height } = equation.span;
  const covariance = fit.precision && fit.df > 0 ? model.covariance() : undefined;
  const moments = absorbed && covariance?.groupMoments();
  const rootWeight = Math.sqrt(weights ? sum(weights) : height);
  const noise = fit.outcomeVariance === undefined ? undefined : fit.outcomeVariance / (weights ? mean(weights) : 1);
  return {
    columns: equation.described,
    parameters: fit.parameters,
    root: covariance?.root,
    criticalValues: covariance && { confidence: widestMultiple(model), prediction: widestMultiple(model, noise) },
    /** What clusters cannot measure, and the root and the dispersion of the classical variance that it is a share of. */
    lone: covariance?.lone && {
      ...covariance.lone,
      root: equation.span.inverseFactor,
      dispersion: fit.precision!.dispersion,
    },
    /** Rows of leverage 1. A prediction has no robust interval if z·pull, with its group's pull, is not 0. */
    isolated: covariance?.isolated ?? [],
    noise,
    retransformation: attempt(() => retransformation(model)).value,
    dropped: bindingDependencies(equation).map(({ column, weights, slack }) => ({
      column: coding.columns[column],
      weights,
      slack: (10 * slack) / rootWeight,
      groupMeans: absorbed?.columns[column],
    })),
    /** Each array is by group. */
    groups: absorbed && {
      name: equation.absorbed!.name,
      levels: equation.absorbed!.levels,
      outcome: absorbed.y,
      weights: absorbed.weights,
      means: kept.map((j) => absorbed.columns[j]),
      variance: moments?.variances,
      covariances: moments?.covariances,
    },
  };
}

export type PredictionRecipe = ReturnType<typeof predictionRecipe>;
