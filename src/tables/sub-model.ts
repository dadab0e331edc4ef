import type { Expression } from "../core/formula/expression";
import { fitModel, type Model } from "../core/model/model";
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
