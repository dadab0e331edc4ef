import { criticalValue } from "../core/inference/estimates";
import { retransformation } from "../core/inference/retransformation";
import type { Model } from "../core/model/model";
import { mean, sum } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";

export { predict as predictionTable, type Prediction, type Predictions } from "../core/inference/predict";

/**
 * All that a spreadsheet formula needs to predict as OLS.PREDICT does. With z the row's kept working columns, less its
 * group's `means` when groups are absorbed:
 *   index = z·parameters + the group's `outcome` + ln(exposure)
 *   variance = ‖z'root‖² + the group's `variance` + 2 z·the group's `covariances`, plus `noise` for a new outcome
 * The row is determined only if each dropped column equals `weights`·z, to within `slack`.
 */
export function predictionRecipe(model: Model) {
  const { equation, fit, coding } = model;
  const { kept, dependencies, absorbed, weights, height } = equation.span;
  const covariance = fit.precision && fit.df > 0 ? model.covariance() : undefined;
  const moments = absorbed && covariance?.groupMoments();
  const rootWeight = Math.sqrt(weights ? sum(weights) : height);
  return {
    columns: equation.described,
    parameters: fit.parameters,
    root: covariance?.root,
    criticalValue: covariance && criticalValue(model),
    /** Rows of leverage 1. A prediction has no robust interval if z·pull, with its group's pull, is not 0. */
    isolated: covariance?.isolated ?? [],
    noise: fit.outcomeVariance === undefined ? undefined : fit.outcomeVariance / (weights ? mean(weights) : 1),
    retransformation: attempt(() => retransformation(model)).value,
    dropped: dependencies.map(({ column, weights, slack }) => ({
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
      means: kept.map((j) => absorbed.columns[j]),
      variance: moments?.variances,
      covariances: moments?.covariances,
    },
  };
}

export type PredictionRecipe = ReturnType<typeof predictionRecipe>;
