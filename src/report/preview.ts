import type { ReportRequest } from "../advice/request";
import type { Table } from "../core/data/table";
import type { Model } from "../core/model/model";
import { exists, type Value } from "../core/value";
import { Analysis } from "../findings/analysis";
import { errorsLabel, languageOf } from "../guides";
import type { CoefficientRow } from "../tables/coefficients";
import type { Judged } from "../findings/evidence";
import { accuracyFigures, accuracySentences } from "../words/accuracy";
import { CHECK_LINES } from "../words/checks";
import { numberText, pClause, pText } from "../words/figures";
import { notesOf } from "../words/model";
import { coefficientName } from "../words/names";
import { plainly } from "../words/plainly";
import { comparableEffects, ownAnswers } from "../words/tests";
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
    estimate: shown(estimate),
    standardError: shown(standardError),
    interval: exists(lower) ? `${shown(lower)} to ${shown(upper)}` : shown(lower),
    p: shown(p, pText),
    evidence: column?.term ? evidence : "untested",
    reason: typeof lacking === "object" ? plainly(lacking.reason) : undefined,
  };
}

function firstLook(analysis: Analysis): Preview {
  const { model } = analysis;
  return {
    model: languageOf(model).title,
    coefficients: analysis.coefficients().map((row) => rounded(model, row)),
    fit: [],
    rowsUsed: model.fit.n,
    leftOut: model.sample.leftOut.map(({ reason, count }) => ({ reason, count })),
    standardErrors: errorsLabel(model),
    notes: notesOf(model),
    effects: comparableEffects(analysis).map(({ term, variables }) => ({ term, variables })),
    sentences: [],
    tests: [],
    trust: [],
    isComplete: false,
  };
}

/**
 * What the pane shows while a model is being chosen, a little more each time. The first needs just the one fit; ranking,
 * unseen rows and remedies take many, so a newer question may come between them. Refuses if the model cannot be fitted.
 */
export function* previewStages(table: Table, request: ReportRequest): Generator<Preview> {
  if (request.goal.kind === "forecast") return yield forecastPreview(table, request, request.goal);
  const analysis = new Analysis(table, request);
  let preview = firstLook(analysis);
  yield preview;
  const tests = ownAnswers(analysis).map(({ question, answer, test }) => ({
    question,
    answer: exists(test?.p) ? `${answer} (${pClause(test.p)})` : answer,
  }));
  yield (preview = { ...preview, sentences: whatThisSays(analysis, answerOf(analysis, request.goal)), tests });
  const sentences = [...preview.sentences, ...accuracySentences(analysis)];
  yield (preview = { ...preview, sentences, fit: accuracyFigures(analysis) });
  for (const check of CHECK_LINES) {
    const line = check(analysis);
    if (line) yield (preview = { ...preview, trust: [...preview.trust, line] });
  }
  yield { ...preview, isComplete: true };
}
