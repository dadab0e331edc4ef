import type { Expression } from "../core/formula/expression";
import { fitModel, type Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { sumOfSquares } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { exists } from "../core/value";
import { statistic } from "./statistics";

/** What a fit from the table costs beside its rows, in rows. */
const OVERHEAD = 500;
/** With this many coefficients a row costs twice what it does with none. */
const DOUBLING_WIDTH = 40;

/** NaN unless it is the maximum of a likelihood of the model's own. */
export function logLikelihoodOf(model: Model): number {
  const value = model.estimator.weightsAre === "frequency" && !model.partOf ? statistic(model, "loglik") : undefined;
  return exists(value) ? value : NaN;
}

/** About how many microseconds it takes to fit a likelihood with some of its terms. */
export const refitCost = ({ fit }: Model): number =>
  (fit.n + OVERHEAD) * fit.indices.length * (1 + (fit.parameters.length / DOUBLING_WIDTH) ** 2);

/** The model with other terms, on the same rows. */
export const subModel = ({ table, formula, options, sample, design }: Model, terms: Expression[][]): Model =>
  fitModel(
    table,
    { ...formula, terms },
    { ...options, base: undefined },
    { allowed: sample.rows, recode: design.recode },
  );

/** The share of the deviance that a model explains. Where a spread is estimated too, it is Cox and Snell's R². */
export function devianceScale(model: Model): ((sub: Model) => number) | undefined {
  const { formula, options } = model;
  const bare = { ...model, formula: { ...formula, intercept: true }, options: { ...options, absorb: undefined } };
  const empty = Number.isNaN(logLikelihoodOf(model)) ? undefined : attempt(() => subModel(bare, [])).value;
  if (!empty) return undefined;
  const least = logLikelihoodOf(empty);
  if (hasClasses(model)) return (sub) => 1 - logLikelihoodOf(sub) / least;
  if (model.fit.ancillary || !model.fit.glmRows)
    return (sub) => -Math.expm1((2 * (least - logLikelihoodOf(sub))) / sub.fit.n);
  const devianceOf = ({ fit }: Model) => sumOfSquares(fit.glmRows!().deviance) * fit.precision!.dispersion;
  const most = devianceOf(empty);
  return (sub) => 1 - devianceOf(sub) / most;
}
