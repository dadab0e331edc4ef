// The measures of fit, as OLS.VALIDATE gives them.
import type { Analysis } from "../../findings/analysis";
import { type Measures, measuresOf } from "../../tables/unseen/measures";
import { unseenWords } from "../../words/accuracy";
import { plainProblem } from "../../words/plainly";
import { FORMATS } from "../../words/precision";
import { type Cell, EMPTY, figure, headings, text } from "../layout/cells";
import { outcomeFormat } from "../layout/number-formats";
import type { Page } from "../layout/page";

type Measure = Exclude<keyof Measures, "rows">;

const OF_AMOUNTS: [Measure, string, format?: string][] = [
  ["rmse", "Typically off by (RMSE)"],
  ["mae", "Average miss (MAE)"],
  ["r2", "Explained (R²)", FORMATS.share],
  ["ratio", "Predicted total / actual", FORMATS.ratio],
];

const OF_CHANCES: typeof OF_AMOUNTS = [
  ["auc", "Ranking (AUC)", FORMATS.ratio],
  ["logLoss", "Log loss", FORMATS.ratio],
];

/** For each measure that any of the columns has: its label, and a cell for each column. */
export function measureRows(columns: [Analysis, Measures | undefined][]): { label: string; cells: Cell[] }[] {
  return [...OF_AMOUNTS, ...OF_CHANCES].flatMap((row) => {
    const [name, label, format] = row;
    const cells = columns.map(([analysis, measures]) =>
      analysis.outcome.isChance === OF_CHANCES.includes(row)
        ? figure(measures?.[name], format ?? outcomeFormat(analysis))
        : EMPTY,
    );
    return cells.some((cell) => cell !== EMPTY) ? { label, cells } : [];
  });
}

export function accuracyTable(page: Page, analysis: Analysis): void {
  const { model } = analysis;
  const accuracy = analysis.accuracy();
  if (!accuracy) return page.note(`It could not be tested on unseen rows. ${plainProblem(analysis.unseen().problem!)}`);
  const rows = measureRows([
    [analysis, accuracy.measures],
    [analysis, measuresOf(model, analysis.fittedScores())],
  ]);
  page.table(
    headings("How well it predicts", "Unseen rows", "Fitted rows"),
    rows.map(({ label, cells }) => [text(label), ...cells]),
  );
  page.note(`The report judges the model on ${unseenWords(model, accuracy)}. The fitted rows flatter it.`);
}
