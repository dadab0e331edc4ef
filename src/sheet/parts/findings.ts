import { listed } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import type { TrustLine } from "../../words/checks/trust-line";
import { confidenceText, named } from "../../words/figures";
import { text, wide } from "../layout/cells";
import type { Page } from "../layout/page";
import { COLORS, STYLES } from "../layout/theme";

const VERDICTS = { fine: "✓ Fine", look: "▲ Look", problem: "✕ Problem" };

export function findings(page: Page, analysis: Analysis, [first, ...rest]: string[], trust: TrustLine[]): void {
  page.headline(first);
  page.gap(3);
  for (const sentence of rest) page.sentence(sentence);
  const problems = trust.filter(({ verdict }) => verdict === "problem").map(({ title }) => named(title));
  if (problems.length > 0) {
    const warning = `✕ Before acting on this, read ${listed(problems)} below.`;
    page.add([wide(warning, { ...STYLES.sentence, color: COLORS.problem })], undefined, 7);
  }
  const { model } = analysis;
  page.note(
    (analysis.drivers().length > 1 || model.equation.absorbed !== undefined) &&
      "Each figure holds the model's other variables equal.",
    "These are associations: something that is not in the model may lie behind them.",
    model.fit.precision
      ? `Each range in brackets is a ${confidenceText(model)} interval: the values that the data leave plausible.`
      : "This method gives no intervals, so it cannot say which links are clear.",
  );
}

export function trustTable(page: Page, trust: TrustLine[]): void {
  for (const { title, verdict, why, advice } of trust) {
    const cells = [
      text(title),
      text(VERDICTS[verdict], { bold: true, color: COLORS[verdict] }),
      wide(advice ? `${why}\nWhat to do: ${advice}` : why),
    ];
    page.add(cells, STYLES.ruled, 8);
  }
}
