import type { Term } from "../core/formula/coding";
import { type Model, withInference } from "../core/model/model";
import { exists } from "../core/value";
import { jointTest } from "./joint-test";

export const withClassicalErrors = (model: Model): Model =>
  withInference(model, { ...model.options, se: "classical", cluster: undefined, lags: undefined });

/**
 * The larger of the p-values from the model's own errors and from classical ones. Robust and clustered tests of many
 * terms at once find something in pure noise far more often than their level says, and classical ones do not.
 */
export function cautiousP(model: Model, terms: readonly Term[]): number | undefined {
  if (!model.fit.precision || terms.length === 0) return undefined;
  const [own, classical] = [model, withClassicalErrors(model)].map((one) => jointTest(one, terms).p);
  return exists(own) ? Math.max(own, exists(classical) ? classical : 0) : undefined;
}
