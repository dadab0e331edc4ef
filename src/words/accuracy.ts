import type { Model } from "../core/model/model";
import type { Accuracy } from "../findings/accuracy";
import { outcomeFacts } from "../findings/outcome";
import { named, shareText } from "./figures";
import { OutcomeWords } from "./outcome";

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
  const { error, explained } = accuracy;
  const typical = `Predictions are typically off by ${new OutcomeWords(model).units.difference(error)}.`;
  return explained > 0 ? `The model explains ${shareText(explained)} of the variation in ${name}. ${typical}` : typical;
}
