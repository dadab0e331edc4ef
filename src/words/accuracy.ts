import type { Model } from "../core/model/model";
import type { Accuracy } from "../findings/accuracy";
import { outcomeFacts } from "../findings/outcome";
import { named, numberText, pClause, shareText } from "./figures";
import { OutcomeWords } from "./outcome";

/** Past this, errors upwards and downwards are too different as percentages to be told as one. */
const LARGEST_AS_PERCENTAGE = 1.3;

function errorSize(model: Model, error: number): string {
  const { logged, expression } = model.outcome;
  const { units, name } = new OutcomeWords(model);
  if (!logged) return `about ${units.difference(error)}${expression.kind === "column" ? "" : ` in ${name}`}`;
  const factor = Math.exp(error * outcomeFacts(model).toLog!);
  return factor > LARGEST_AS_PERCENTAGE
    ? `a factor of about ${numberText(factor, 1)}`
    : `about ${shareText(Math.log(factor))}`;
}

export function exactSentence(model: Model): string {
  const why =
    model.fit.df > 0
      ? `so ${new OutcomeWords(model).name} is most likely worked out from the drivers`
      : "as it must with no more rows than coefficients";
  return `The model fits every row exactly, ${why}. There is no error to test against.`;
}

export function accuracySentence(model: Model, accuracy: Accuracy): string {
  const { name } = new OutcomeWords(model);
  if (accuracy.kind === "classes") {
    const { right, guessing, commonest } = accuracy.rates;
    const guess = named(outcomeFacts(model).classes[commonest]);
    return `The model gets ${name} right for ${shareText(right)} of the ${model.settings.trials ?? "rows"} it was fitted to, against ${shareText(guessing)} from always guessing ${guess}.`;
  }
  const typical = `A typical prediction is off by ${errorSize(model, accuracy.error)}.`;
  if (!accuracy.explained) return typical;
  const { share, within, byChance } = accuracy.explained;
  const variation = model.equation.span.constant() ? "variation" : "variation about zero";
  const inGroups =
    within === undefined
      ? ""
      : `, and ${shareText(within)} of the variation within each ${model.equation.absorbed!.name}`;
  const noise = byChance === undefined ? "" : `, no more than chance could give (${pClause(byChance)})`;
  return `The model explains ${shareText(share)} of the ${variation} in ${model.outcome.logged ? "the log of " : ""}${name}${inGroups}${noise}. ${typical}`;
}
