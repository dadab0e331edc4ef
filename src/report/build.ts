import type { ReportRequest } from "../advice/request";
import type { Table } from "../core/data/table";
import { isPlainLeastSquares } from "../core/model/traits";
import { attempt } from "../core/refusal";
import { Analysis } from "../findings/analysis";
import type { SheetPlan } from "../plan/plan";
import type { ReportContext } from "../sheet/context";
import { Page } from "../sheet/layout/page";
import { sheetName } from "../sheet/layout/sheet-name";
import { byGroupSheet } from "../sheet/lists/by-group";
import { byRowSheet } from "../sheet/lists/by-row";
import { liveSheet } from "../sheet/lists/live";
import { charts } from "../sheet/parts/charts";
import { classification } from "../sheet/parts/classification";
import { coefficients } from "../sheet/parts/coefficients";
import { effects, needsEffects } from "../sheet/parts/effects";
import { findings, trustTable } from "../sheet/parts/findings";
import { firstStage } from "../sheet/parts/first-stage";
import { beforeAndAfter, forecasts, MOST_FORECASTS } from "../sheet/parts/goals";
import { heading } from "../sheet/parts/heading";
import { reproduce } from "../sheet/parts/reproduce";
import { tests } from "../sheet/parts/tests";
import { toolPak } from "../sheet/parts/toolpak";
import { unusualRows } from "../sheet/parts/unusual";
import { whatIf } from "../sheet/parts/what-if";
import { trustLines } from "../words/checks";
import { sentencesOf } from "../words/sentences";
import type { Report } from "./results";

/** A label and the ToolPak's eight columns of figures. */
const WIDTHS = [150, ...Array<number>(8).fill(64)];

/** How far the work has come after the fit, the sentences and the checks. */
const PROGRESS = { fit: 0.3, sentences: 0.4, trust: 0.6 };

type Part = [title: string, write: () => void];

function partsOf(
  page: Page,
  analysis: Analysis,
  context: ReportContext,
  { sentences, trust }: Omit<Report, "sheets">,
): Part[] {
  const { model, outcome, request } = analysis;
  const { goal } = request;
  const forecast: Part = ["Forecast", () => forecasts(page, analysis, context)];
  const parts: (Part | false)[] = [
    ["What this says", () => findings(page, analysis, sentences, trust)],
    goal.kind === "change" && ["Before and after", () => beforeAndAfter(page, analysis, goal)],
    goal.kind === "forecast" && forecast,
    ["Can I trust it?", () => trustTable(page, trust)],
    needsEffects(analysis) && ["Effects", () => effects(page, analysis)],
    ["Coefficients", () => coefficients(page, analysis)],
    outcome.isChance && ["How often it is right", () => classification(page, analysis)],
    model.equation.instruments.length > 0 && ["First stage", () => firstStage(page, analysis)],
    [model.estimator.tests === "z" ? "Tests" : "F-tests", () => tests(page, analysis)],
    ["Charts", () => charts(page, analysis)],
    goal.kind !== "forecast" && analysis.wantsForecast() && forecast,
    ["What if", () => whatIf(page, analysis)],
    ["Unusual rows", () => unusualRows(page, analysis, context)],
    isPlainLeastSquares(model) && !model.equation.weights && ["As the ToolPak shows it", () => toolPak(page, analysis)],
    ["Reproduce", () => reproduce(page, analysis, context)],
  ];
  return parts.filter((part) => part !== false);
}

function extraSheets(analysis: Analysis, context: ReportContext): [what: string, make: () => SheetPlan][] {
  const { goal, extras } = analysis.request;
  const { byGroup } = extras;
  const hasMoreForecasts = goal.kind === "forecast" && analysis.blankRows().length > MOST_FORECASTS;
  const sheets: ([string, () => SheetPlan] | false | undefined)[] = [
    (extras.byRow || hasMoreForecasts) && ["Sheet by row", () => byRowSheet(analysis)],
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
  const analysis = new Analysis(table, request);
  onProgress?.(PROGRESS.fit);
  const sentences = sentencesOf(analysis);
  onProgress?.(PROGRESS.sentences);
  const trust = trustLines(analysis);
  onProgress?.(PROGRESS.trust);

  const page = new Page(sheetName(analysis.outcome.label, "report"), WIDTHS);
  heading(page, analysis, context);
  const extras = extraSheets(analysis, context).flatMap(([what, make]) => {
    const { value, problem } = attempt(make);
    if (problem) page.fact(what, `Not made. ${problem.cause} ${problem.cure}`);
    return value ?? [];
  });
  partsOf(page, analysis, context, { sentences, trust }).forEach(([title, write], at, all) => {
    page.section(title);
    const start = page.nextRow;
    const { problem } = attempt(write);
    if (problem) {
      page.cutAt(start);
      page.note(`This part could not be made. ${problem.cause} ${problem.cure}`);
    }
    onProgress?.(PROGRESS.trust + ((1 - PROGRESS.trust) * (at + 1)) / all.length);
  });
  return { sheets: [page.finish(), ...extras], sentences, trust };
}
