import { LINEAR } from "../core/estimators/fit";
import type { Model } from "../core/model/model";
import type { Assignment } from "../core/options/syntax";
import { type EffectRow, effectTable } from "./effects";

/** Average effects on the linear index of a one-equation model: the logs of odds ratios or of rate ratios. */
export const indexEffectTable = (model: Model, held: readonly Assignment[] = []): EffectRow[] =>
  effectTable({ ...model, fit: { ...model.fit, responses: [LINEAR] } }, held);
