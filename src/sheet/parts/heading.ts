import type { ReportRequest } from "../../advice/request";
import { skippedByReason } from "../../advice/skipped";
import { frequenciesOf, hasClasses } from "../../core/model/traits";
import { mean } from "../../core/numeric/vectors";
import { counted, listed } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import { errorsLabel, languageOf } from "../../guides";
import { named, shareText } from "../../words/figures";
import { choicesOf, modelWords, onlyWhere, rowsUsed } from "../../words/model";
import { OutcomeWords } from "../../words/outcome";
import type { ReportContext } from "../context";
import type { Page } from "../layout/page";

/** A row can be only so tall. */
const NAMES_PER_ROW = 12;
const MOST_DECISIONS = 4;

/** Under a title. The add-in knows its own sheets by it. */
export const origin = ({ address, date }: ReportContext): string => `Data: ${address}  ·  ${date}`;

/** For the answer's line of notes: what the wizard chose, and which rows and columns it rests on. */
export function scopeNotes({ options, skipped = [], decisions = [] }: ReportRequest, rows: string): string[] {
  const names = skipped.map(({ name }) => name);
  return [
    ...onlyWhere(options),
    ...decisions.slice(0, MOST_DECISIONS).map(({ says }) => says),
    ...(decisions.length > MOST_DECISIONS
      ? [`The details have ${counted(decisions.length - MOST_DECISIONS, "more choice")} of the wizard's.`]
      : []),
    `Rows: ${rows}`,
    ...(names.length > 0 ? [`Columns left out: ${listed(names, "and", 6)}.`] : []),
  ];
}

export function heading(page: Page, analysis: Analysis, title: string, context: ReportContext): void {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model);
  page.title(title, `${languageOf(model).title}  ·  ${origin(context)}`);
  page.fact("Model", modelWords(model));
  if (outcome.isChance && !hasClasses(model)) {
    const share = shareText(mean(model.equation.y, frequenciesOf(model)));
    page.fact(
      "Event",
      outcome.isClass
        ? `${words.name} is ${named(outcome.classes[1])}, as in ${share} of the rows`
        : `${words.name}, in ${share} of all ${model.settings.trials}`,
    );
  }
  page.fact("Rows", rowsUsed(model));
  page.fact("Standard errors", errorsLabel(model));
  for (const [label, words] of choicesOf(model)) page.fact(label, words);
  analysis.request.decisions?.forEach(({ says }, at) => page.fact(at === 0 ? "The wizard decided" : "", says));
  columnsLeftOut(page, analysis.request);
}

export function columnsLeftOut(page: Page, { skipped = [] }: ReportRequest): void {
  skippedByReason(skipped).forEach(({ why, names }, at) => {
    for (let from = 0; from < names.length; from += NAMES_PER_ROW) {
      page.fact(
        at + from === 0 ? "Columns left out" : "",
        `${names.slice(from, from + NAMES_PER_ROW).join(", ")}: ${why}`,
      );
    }
  });
}
