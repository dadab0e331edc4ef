import { estimatesOf } from "../core/inference/estimates";
import { gradientOf, readLinearForm, valueOf, whyUndetermined } from "../core/inference/linear-form";
import type { System } from "../core/model/model";
import { refuse } from "../core/refusal";
import { quote } from "../core/text";
import type { CoefficientRow } from "./coefficients";

/** A weighted sum of terms, as a row of a coefficient table. */
export function combination(model: System, expression: string): CoefficientRow {
  const form = readLinearForm(model, expression);
  if (![...form.weights.values()].some((weight) => weight !== 0)) {
    refuse(
      "syntax",
      `${quote(expression)} holds no term of the model.`,
      "Write a sum of terms, as in Price + [Region: West × Price].",
    );
  }
  const quantity = { estimate: whyUndetermined(model, form) ?? valueOf(form), gradient: gradientOf(model, form) };
  return { term: expression.trim(), ...estimatesOf(model, [quantity])[0] };
}
