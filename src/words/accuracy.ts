import type { Model } from "../core/model/model";
import { exists } from "../core/value";
import type { Accuracy } from "../findings/accuracy";
import type { Analysis } from "../findings/analysis";
import { named, numberText, shareText } from "./figures";
import { OutcomeWords } from "./outcome";

export function exactSentence(model: Model): string {
  const why =
    model.fit.df > 0
      ? `so ${new OutcomeWords(model).name} is most likely worked out from the drivers`
      : "as it must with no more rows than coefficients";
  return `The model fits every row exactly, ${why}. There is no error to test against.`;
}

/** What the model was tested on. */
export function unseenWords({ options }: Model, { by }: Accuracy): string {
  const what = { rows: "rows", periods: "later periods", groups: `${options.cluster?.[0]} groups` }[by];
  return `${what} that it has not seen`;
}

export const errorText = ({ model, predicted }: Analysis, error: number): string =>
  new OutcomeWords(model, predicted).units.difference(error);

/** The headline figures, wherever they are shown. None where the model cannot be tested on unseen rows. */
export function accuracyFigures(analysis: Analysis): { label: string; text: string }[] {
  const { error, explained, classes, measures } = analysis.accuracy() ?? {};
  const figures = [
    explained !== undefined && { label: "Explained (R²)", text: shareText(explained) },
    error !== undefined && { label: "Typically off by", text: errorText(analysis, error) },
    classes && { label: "Classified correctly", text: shareText(classes.rates.right) },
    classes && exists(measures?.auc) && { label: "Ranking (AUC)", text: numberText(measures.auc, 2) },
  ];
  return figures.filter((figure) => !!figure);
}

/** The last of "What this says". It fits the model again for each fold, so the preview leaves it until later. */
export function accuracySentences(analysis: Analysis): string[] {
  const { model, outcome, predicted } = analysis;
  if (model.fit.isExact) return [];
  const accuracy = analysis.accuracy();
  if (!accuracy) return ["The model could not be tested on unseen rows, so how well it predicts is not known."];
  const { error, explained, classes } = accuracy;
  const { name } = new OutcomeWords(model, predicted);
  const opening = `On ${unseenWords(model, accuracy)}, the model`;
  if (classes) {
    const { right, guessing, commonest } = classes.rates;
    const guess = named(outcome.classes[commonest]);
    return [
      `${opening} gets ${name} right ${shareText(right)} of the time, against ${shareText(guessing)} from always guessing ${guess}.`,
    ];
  }
  const fit = explained
    ? `explains ${shareText(explained)} of the variation in ${name}`
    : `does no better than the average of ${name}`;
  return [`${opening} ${fit}${error === undefined ? "" : `, and is typically off by ${errorText(analysis, error)}`}.`];
}
