import { sum } from "../../core/numeric/vectors";
import type { Analysis } from "../../findings/analysis";
import { named } from "../../words/figures";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { figure, headings, styled, text, whole } from "../layout/cells";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";

/** More classes than this do not fit across the page, and only their totals are shown. */
const MOST_COLUMNS = 6;

export function classification(page: Page, analysis: Analysis): void {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model);
  const { counts, rates } = analysis.accuracy()?.classes ?? {};
  if (!counts || !rates) return page.note("The model could not be tested on unseen rows.");
  const guesses = counts.length > MOST_COLUMNS ? [] : outcome.classes;
  const share = (value: number) => figure(value, FORMATS.share);
  page.table(
    headings(
      `Actual ${words.name}`,
      ...guesses.map((level) => `Predicted ${named(level)}`),
      model.settings.trials ?? "Rows",
      "Right",
    ),
    counts.map((row, at) => [
      text(outcome.classes[at]),
      ...guesses.map((_, guess) => (guess === at ? styled(whole(row[guess]), STYLES.subheading) : whole(row[guess]))),
      whole(sum(row)),
      share(row[at] / sum(row)),
    ]),
  );
  page.add([text("Right with the model", STYLES.subheading), styled(share(rates.right), STYLES.subheading)]);
  page.add([text(`Right by always guessing ${named(outcome.classes[rates.commonest])}`), share(rates.guessing)]);
  page.note(
    counts.length > 2
      ? "Each row is given its likeliest category."
      : `A row is predicted ${named(outcome.classes[1])} when its chance is 50% or more.`,
    "Each row is predicted by a fit that never saw it.",
    "A model that hardly beats guessing here can still rank rows well by their chance.",
  );
}
