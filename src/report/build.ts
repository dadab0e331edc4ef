import { type ReportRequest, rolloutOf } from "../advice/request";
import type { Table } from "../core/data/table";
import { equationLabel } from "../core/design/formula-for";
import { isPlainLeastSquares, isSelected } from "../core/model/traits";
import { attempt } from "../core/refusal";
import { Analysis } from "../findings/analysis";
import { overviewOf } from "../findings/overview";
import { furtherAnalyses } from "../findings/system";
import type { SheetPlan } from "../plan/plan";
import type { ReportContext } from "../sheet/context";
import { answerSheet } from "../sheet/layout/answer-sheet";
import { DETAILS_WIDTHS, Page } from "../sheet/layout/page";
import { sheetName } from "../sheet/layout/sheet-name";
import { byGroupSheet } from "../sheet/lists/by-group";
import { byRowSheet } from "../sheet/lists/by-row";
import { liveSheet } from "../sheet/lists/live";
import { rowsLeftBlank } from "../sheet/parts/blank-rows";
import { charts } from "../sheet/parts/charts";
import { classification } from "../sheet/parts/classification";
import { coefficients } from "../sheet/parts/coefficients";
import { effects, needsEffects } from "../sheet/parts/effects";
import { findings, trustTable } from "../sheet/parts/findings";
import { firstStage } from "../sheet/parts/first-stage";
import { heading, origin, scopeNotes } from "../sheet/parts/heading";
import { reproduce } from "../sheet/parts/reproduce";
import { shareOfEach } from "../sheet/parts/shares";
import { tests } from "../sheet/parts/tests";
import { toolPak } from "../sheet/parts/toolpak";
import { unusualRows } from "../sheet/parts/unusual";
import { whatIf } from "../sheet/parts/what-if";
import { accuracySentences } from "../words/accuracy";
import { trustLines } from "../words/checks";
import { rowsUsed } from "../words/model";
import { OutcomeWords } from "../words/outcome";
import { plainProblem } from "../words/plainly";
import { sentencesOf } from "../words/sentences";
import { answerOf, whatThisSays } from "./answers";
import type { GoalAnswer, ReportSection } from "./answers/answer";
import { forecastReport } from "./answers/forecast";
import type { Report } from "./results";

/** How far the work has come after the fit, the sentences and the checks. */
const PROGRESS = { fit: 0.3, sentences: 0.4, trust: 0.6 };

const equationSection = (further: Analysis): ReportSection => [
  `The equation of ${equationLabel(further.model.formula)}`,
  (page) => {
    for (const sentence of sentencesOf(further, [], overviewOf(further, { drivers: [] }))) page.sentence(sentence);
    page.gap();
    coefficients(page, further);
    page.subheading("What if");
    whatIf(page, further);
  },
];

function sectionsOf(
  analysis: Analysis,
  answer: GoalAnswer,
  { sentences, trust }: Omit<Report, "sheets">,
): ReportSection[] {
  const { model, outcome } = analysis;
  const sections: (ReportSection | false | undefined)[] = [
    ["What this says", (page) => findings(page, analysis, sentences, trust)],
    answer.section?.(),
    ["Can I trust it?", (page) => trustTable(page, trust)],
    analysis.shares().length > 1 && ["Shares", shareOfEach],
    needsEffects(analysis) && ["Effects", effects],
    ["Coefficients", coefficients],
    ...furtherAnalyses(analysis).map(equationSection),
    outcome.isChance && ["How often it is right", classification],
    model.equation.instruments.length > 0 && ["First stage", firstStage],
    [model.estimator.tests === "z" ? "Tests" : "F-tests", tests],
    ["Charts", charts],
    analysis.wantsForecast() && ["Rows left blank", rowsLeftBlank],
    ["What if", whatIf],
    !isSelected(model) && [
      "Unusual rows",
      (page, _, context) => unusualRows(page, analysis, context, answer.expectation?.()),
    ],
    isPlainLeastSquares(model) && !model.equation.weights && ["As the ToolPak shows it", toolPak],
    !rolloutOf(analysis.request.goal) && ["Reproduce", reproduce],
  ];
  return sections.filter((section) => section !== false && section !== undefined);
}

type ExtraSheet = [what: string, make: () => SheetPlan | undefined];

function extraSheets(analysis: Analysis, answer: GoalAnswer, context: ReportContext): ExtraSheet[] {
  const { extras } = analysis.request;
  const { byGroup } = extras;
  const sheets: (ExtraSheet | false | undefined)[] = [
    answer.list && ["List of rows", answer.list],
    extras.byRow && ["Sheet by row", () => byRowSheet(analysis, answer.expectation?.())],
    byGroup !== undefined && [`Models by ${byGroup}`, () => byGroupSheet(analysis, byGroup)],
    extras.live && ["Live tables", () => liveSheet(analysis, context)],
  ];
  return sheets.filter((sheet) => sheet !== false && sheet !== undefined);
}

/** Refuses only if the model cannot be fitted. A part or a sheet that cannot be made says why, and the rest stand. */
export function buildReport(
  table: Table,
  request: ReportRequest,
  context: ReportContext,
  onProgress?: (share: number) => void,
): Report {
  if (request.goal.kind === "forecast") return forecastReport(table, request, request.goal, context);
  const analysis = new Analysis(table, request);
  onProgress?.(PROGRESS.fit);
  const answer = answerOf(analysis, request.goal);
  const sentences = [...whatThisSays(analysis, answer), ...accuracySentences(analysis)];
  onProgress?.(PROGRESS.sentences);
  const trust = trustLines(analysis);
  onProgress?.(PROGRESS.trust);

  const { label } = new OutcomeWords(analysis.model);
  const frame = {
    question: answer.question,
    origin: origin(context),
    checks: trust.filter(({ id }) => !answer.ignores?.includes(id)),
    notes: scopeNotes(request, rowsUsed(analysis.model)),
  };
  const first = answerSheet(sheetName(label, "report"), frame, (workings) => {
    return attempt(() => answer.page(workings, sentences)).value ?? { sentences: sentences.slice(0, 1) };
  });

  const page = new Page(sheetName(label, "details"), DETAILS_WIDTHS);
  heading(page, analysis, answer.question, context);
  const extras = extraSheets(analysis, answer, context).flatMap(([what, make]) => {
    const { value, problem } = attempt(make);
    if (problem) page.fact(what, `Not made. ${plainProblem(problem)}`);
    return value ?? [];
  });
  sectionsOf(analysis, answer, { sentences, trust }).forEach(([title, write], at, all) => {
    page.section(title);
    const start = page.nextRow;
    const { problem } = attempt(() => write(page, analysis, context));
    if (problem) {
      page.cutAt(start);
      page.note(`This part could not be made. ${plainProblem(problem)}`);
    }
    onProgress?.(PROGRESS.trust + ((1 - PROGRESS.trust) * (at + 1)) / all.length);
  });
  return { sheets: [first, page.finish(), ...extras], sentences, trust };
}
