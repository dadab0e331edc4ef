// Results along `model.sample.rows`.
import { indicesAt, respond } from "../core/inference/response";
import type { Model } from "../core/model/model";
import { difference } from "../core/numeric/vectors";
import { refuse } from "../core/refusal";

export { type Influence, influenceOf as influenceTable } from "../core/diagnostics/influence";

/** One column, or the probability of each class. */
export function fittedColumns({ design, equation, fit }: Model): Float64Array[] {
  if (fit.residuals) return [difference(equation.y, fit.residuals)];
  const indices = indicesAt(fit, design.equations).map(({ values }) => values);
  return fit.responses.map((response) => respond(fit, response, indices).values);
}

export const fittedValues = (model: Model): Float64Array => fittedColumns(model)[0];

export function residualValues(model: Model): Float64Array {
  const { fit, equation, settings } = model;
  if (fit.responses.length > 1) {
    refuse(
      "option-model",
      `A category has no residual, so model=${settings.model} has none.`,
      "OLS.FITTED gives the probability of each level.",
    );
  }
  return fit.residuals ?? difference(equation.y, fittedValues(model));
}
