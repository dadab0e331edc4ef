// "Who is likely to…?" and "What is each worth?"
import { selectedRows } from "../core/design/scope";
import { hasClasses } from "../core/model/traits";
import { counted, listed, wholeNumber } from "../core/text";
import { exists } from "../core/value";
import { Analysis } from "../findings/analysis";
import { medianMiss, type Targeting } from "../findings/targeting";
import { errorText, unseenWords } from "./accuracy";
import { named, numberText, shareText } from "./figures";
import { OutcomeWords } from "./outcome";

const MOST_NAMED = 3;

export function predictionQuestion({ model, outcome, predicted }: Analysis): string {
  const words = new OutcomeWords(model, predicted);
  if (hasClasses(model)) return `Which ${words.label} is each row likely to have?`;
  return outcome.isClass
    ? `Who is likely to have ${words.label} ${named(outcome.classes[1])}?`
    : `What ${words.label} can each row expect?`;
}

/** What the events are called. */
export const casesOf = ({ model, outcome }: Analysis): string =>
  outcome.isClass
    ? `cases of ${new OutcomeWords(model).name} ${named(outcome.classes[1])}`
    : new OutcomeWords(model).name;

export function gainsSentence(analysis: Analysis, { gains: [, fifth] }: Targeting): string {
  const { shareOfEvents, lift } = fifth;
  if (!exists(shareOfEvents) || !exists(lift)) return "The rows that could be tested all have the same outcome.";
  const hold = `The 20% of rows that the model ranks highest hold ${shareText(shareOfEvents)} of all ${casesOf(analysis)}`;
  // A fifth of the events, drawn at random, has this standard error.
  const byChance = Math.sqrt((0.2 * 0.8 * shareOfEvents) / fifth.events || Infinity);
  return shareOfEvents > 0.2 + 2 * byChance
    ? `${hold}, ${numberText(lift, 1)} times as many as a random pick would.`
    : `${hold}, which is not clearly more than a random pick would.`;
}

export function valueSentence(analysis: Analysis): string[] {
  const { model, predicted } = analysis;
  const [accuracy, miss] = [analysis.accuracy(), medianMiss(analysis)];
  if (accuracy?.error === undefined) return [];
  const { name } = new OutcomeWords(model, predicted);
  const half = miss === undefined ? "" : `, and for half of them by less than ${shareText(miss)}`;
  const useless = accuracy.explained ? "" : ` That is no better than giving each the average.`;
  return [
    `For ${unseenWords(model, accuracy)}, the model's ${name} is typically off by ${errorText(analysis, accuracy.error)}${half}.${useless}`,
  ];
}

export function coverageSentence({ model, ownPredictions, blankRows, predicted }: Analysis): string {
  const { rows } = selectedRows(model.table, model.options);
  const [{ estimate, lower }] = ownPredictions().outcomes;
  const count = (some: Int32Array) => some.filter((row) => !Number.isNaN(estimate[row])).length;
  const [known, blank] = [count(rows), count(blankRows())];
  const all =
    known === rows.length
      ? `all ${counted(known, "row")}`
      : `${wholeNumber(known)} of the ${counted(rows.length, "row")}`;
  const among =
    blank > 0 ? `, ${wholeNumber(blank)} with a blank ${new OutcomeWords(model, predicted).name} among them` : "";
  return `A later sheet ranks ${all}${among}, with ${lower ? "a range and " : ""}the main reasons for each.`;
}

export function reliesOnSentence({ shares }: Analysis): string[] {
  const names = shares().flatMap(({ name, share, evidence }) =>
    evidence === "none" ? [] : `${name} (${shareText(share)})`,
  );
  return shares().length > 1 && names.length > 0
    ? [`The largest shares of what it explains belong to ${listed(names.slice(0, MOST_NAMED))}.`]
    : [];
}
