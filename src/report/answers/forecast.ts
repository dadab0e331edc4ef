// "What comes next?". Its model is the one that OLS.FORECAST chooses, so it shares only the frame with other reports.
import type { ReportRequest } from "../../advice/request";
import type { Table } from "../../core/data/table";
import { spelling } from "../../core/design/formula-for";
import { attempt } from "../../core/refusal";
import type { ReportContext } from "../../sheet/context";
import { forecastPage } from "../../sheet/forecast/answer";
import { comingPeriods, eachSeries, forecastCoefficients, pastChart, rehearsals } from "../../sheet/forecast/details";
import { seriesSheets } from "../../sheet/forecast/lists";
import { answerSheet } from "../../sheet/layout/answer-sheet";
import { wide } from "../../sheet/layout/cells";
import { DETAILS_WIDTHS, Page } from "../../sheet/layout/page";
import { sheetName } from "../../sheet/layout/sheet-name";
import { STYLES } from "../../sheet/layout/theme";
import { trustTable } from "../../sheet/parts/findings";
import { columnsLeftOut, origin, scopeNotes } from "../../sheet/parts/heading";
import { functionCall, referenceOf } from "../../sheet/reproduce/excel";
import { forecastAhead } from "../../tables/forecast/forecast";
import { outlookOf } from "../../tables/forecast/outlook";
import { numberText, pText } from "../../words/figures";
import { forecastLines } from "../../words/forecast-checks";
import { OutlookWords } from "../../words/outlook";
import { plainProblem } from "../../words/plainly";
import { dateOffset } from "../../words/units";
import type { Preview, Report } from "../results";
import type { GoalOfKind } from "./answer";

const MODEL = "Regression with trend, seasons and carry-over";

function wordsFor(
  table: Table,
  { formula, options }: ReportRequest,
  { periods, isAveraged = false }: GoalOfKind<"forecast">,
): OutlookWords {
  const outlook = outlookOf(forecastAhead(table, formula, periods, options));
  return new OutlookWords(outlook, table, options.panel && spelling(table, options.panel), isAveraged);
}

export function forecastPreview(table: Table, request: ReportRequest, goal: GoalOfKind<"forecast">): Preview {
  const words = wordsFor(table, request, goal);
  const { total, leftOut, series } = words.outlook;
  return {
    model: MODEL,
    coefficients: (series.length === 1 ? series[0].coefficients() : []).map((one) => ({
      term: words.coefficient(one),
      name: words.coefficient(one),
      estimate: numberText(one.estimate),
      standardError: numberText(one.standardError),
      interval: `${numberText(one.lower)} to ${numberText(one.upper)}`,
      p: one.kind === "driver" && one.standardError > 0 ? pText(one.p) : "–",
      evidence: one.kind !== "driver" ? "untested" : one.lower > 0 || one.upper < 0 ? "clear" : "none",
    })),
    fit: [{ label: `${words.summary} ahead`, text: words.amount(words.overall * total.forecast) }],
    rowsUsed: words.rowsUsed,
    leftOut,
    standardErrors: "Allowing for carry-over",
    notes: [words.method(), ...words.driverNotes()],
    sentences: words.sentences(),
    effects: [],
    tests: [],
    trust: forecastLines(words),
    isComplete: true,
  };
}

function reproduce(page: Page, { table, outlook }: OutlookWords, request: ReportRequest, context: ReportContext): void {
  const { value, problem } = attempt(() =>
    functionCall("FORECAST", request, referenceOf(table, context), [String(outlook.times.length)]),
  );
  if (problem) page.note(plainProblem(problem));
  else page.add([{ ...wide(value, STYLES.code), isPrintedFormula: true }], undefined, 10);
}

export function forecastReport(
  table: Table,
  request: ReportRequest,
  goal: GoalOfKind<"forecast">,
  context: ReportContext,
): Report {
  const words = wordsFor(table, request, goal);
  const { outcome, units } = words.outlook;
  const [trust, offset, isPanel] = [forecastLines(words), dateOffset(request.options), units.length > 1];
  const frame = {
    question: words.question,
    origin: origin(context),
    checks: trust,
    notes: scopeNotes(request, words.rows()),
  };
  const answer = answerSheet(sheetName(outcome, "forecast"), frame, (workings) =>
    forecastPage(workings, words, offset),
  );

  const page = new Page(sheetName(outcome, "details"), DETAILS_WIDTHS);
  page.title(words.question, `${MODEL}  ·  ${origin(context)}`);
  page.fact("Model", words.method());
  page.fact("Rows", words.rows());
  columnsLeftOut(page, request);
  const sections: ([title: string, write: () => void] | false)[] = [
    ["Forecast", () => comingPeriods(page, words, offset)],
    isPanel && [`Each ${words.panel}`, () => eachSeries(page, words)],
    ["Tried on the past", () => rehearsals(page, words, offset)],
    ["Can I trust it?", () => trustTable(page, trust)],
    !isPanel && ["Coefficients", () => forecastCoefficients(page, words)],
    ["Charts", () => pastChart(page, words, offset)],
    ["Reproduce", () => reproduce(page, words, request, context)],
  ];
  for (const [title, write] of sections.filter((section) => section !== false)) {
    page.section(title);
    write();
  }
  return {
    sheets: [answer, page.finish(), ...(isPanel ? seriesSheets(words) : [])],
    sentences: words.sentences(),
    trust,
  };
}
