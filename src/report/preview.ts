import type { ReportRequest } from "../advice/request";
import type { Table } from "../core/data/table";
import type { Model } from "../core/model/model";
import { exists, type Value } from "../core/value";
import { Analysis } from "../findings/analysis";
import { errorsLabel, languageOf } from "../guides";
import type { CoefficientRow } from "../tables/coefficients";
import type { Judged } from "../findings/evidence";
import { trustLines } from "../words/checks";
import { numberText, pText, shareText } from "../words/figures";
import { notesOf } from "../words/model";
import { coefficientName } from "../words/names";
import { plainly } from "../words/plainly";
import { answerOf, whatThisSays } from "./answers";
import { forecastPreview } from "./answers/forecast";
import type { Preview, PreviewCoefficient } from "./results";

const shown = (value: Value, asText = numberText): string => (exists(value) ? asText(value) : "–");

function rounded(model: Model, row: Judged<CoefficientRow>): PreviewCoefficient {
  const { term, column, estimate, standardError, lower, upper, p, evidence } = row;
  // Why a term has no estimate at all is among the notes.
  const lacking = exists(estimate) ? standardError : undefined;
  return {
    term,
    name: coefficientName(model, row),
    variables: column?.term?.factors.flatMap(({ variables }) => variables) ?? [],
    estimate: shown(estimate),
    standardError: shown(standardError),
    interval: exists(lower) ? `${shown(lower)} to ${shown(upper)}` : shown(lower),
    p: shown(p, pText),
    evidence: column?.term ? evidence : "untested",
    reason: typeof lacking === "object" ? plainly(lacking.reason) : undefined,
  };
}

const HEADLINE_FIGURES: [name: string, label: string, asText: (value: number) => string][] = [
  ["r2", "Explained (R²)", shareText],
  ["withinr2", "Explained within groups", shareText],
  ["pseudor2", "Pseudo R²", (value) => numberText(value, 3)],
  ["correct", "Classified correctly", shareText],
  ["rmse", "Typical error (RMSE)", numberText],
];

/** What the pane shows while a model is being chosen. Refuses if the model cannot be fitted. */
export function previewModel(table: Table, request: ReportRequest): Preview {
  if (request.goal.kind === "forecast") return forecastPreview(table, request, request.goal);
  const analysis = new Analysis(table, request);
  const { model } = analysis;
  return {
    model: languageOf(model).title,
    coefficients: analysis.coefficients().map((row) => rounded(model, row)),
    fit: HEADLINE_FIGURES.flatMap(([name, label, asText]) => {
      const value = analysis.statistic(name);
      return value === undefined ? [] : { label, text: asText(value) };
    }),
    rowsUsed: model.fit.n,
    leftOut: model.sample.leftOut.map(({ reason, count }) => ({ reason, count })),
    standardErrors: errorsLabel(model),
    notes: notesOf(model),
    sentences: whatThisSays(analysis, answerOf(analysis, request.goal)),
    trust: trustLines(analysis),
  };
}
