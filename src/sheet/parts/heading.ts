import { frequenciesOf, hasClasses } from "../../core/model/traits";
import { mean } from "../../core/numeric/vectors";
import type { Analysis } from "../../findings/analysis";
import { errorsLabel, languageOf } from "../../guides";
import { named, shareText } from "../../words/figures";
import { choicesOf, modelWords, rowsUsed } from "../../words/model";
import { OutcomeWords } from "../../words/outcome";
import type { ReportContext } from "../context";
import type { Page } from "../layout/page";

export function heading(page: Page, analysis: Analysis, title: string, { address, date }: ReportContext): void {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model);
  page.title(title, `${languageOf(model).title}  ·  Data: ${address}  ·  ${date}`);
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
}
