import { indicesAt, respond } from "../core/inference/response";
import { retransformation } from "../core/inference/retransformation";
import type { Model } from "../core/model/model";
import { attempt } from "../core/refusal";
import { fittedValues } from "./by-row";

/** The model's one index along the sample's rows, with any absorbed level in it. */
export const fittedIndex = (model: Model): Float64Array =>
  model.fit.residuals ? fittedValues(model) : indicesAt(model.fit, model.design.equations)[0].values;

/** From values of that index to the expected outcome, in its own units where the model can give those. */
export function expectedOutcomes(model: Model, index: Float64Array): Float64Array {
  const { values } = respond(model.fit, model.fit.responses[0], [index]);
  const back = attempt(() => retransformation(model)).value;
  return back ? values.map(back.expected) : values;
}
