// The figures behind the answer to "Did a change work?".
import { spreadOver } from "../../core/numeric/summaries";
import { Analysis } from "../../findings/analysis";
import type { Impact } from "../../findings/change";
import { dateText, periodOf } from "../../words/calendar";
import { sideLabels, sideNames } from "../../words/change";
import { OutcomeWords } from "../../words/outcome";
import { SHARE_UNITS } from "../../words/units";
import { timeChart } from "../charts/lines";
import { LOOKS, MOST_POINTS } from "../charts/series";
import { areDates, periodsFor } from "../charts/time";
import type { AnswerTable } from "../layout/answer-sheet";
import { type Cell, figure, headings, text } from "../layout/cells";
import { outcomeFormat, percentFormat } from "../layout/number-formats";
import { type Figure, Page } from "../layout/page";
import { Workings } from "../layout/workings";
import { changesTable } from "./changes";

const MOST_PERIODS_LISTED = 120;
/** In periods, and in lengths of the time with the change. More would squeeze that into a corner of the chart. */
const PAST_SHOWN = { least: 24, multiple: 2 };

/** The plain averages, by group and by period as far as there are such. */
export function averagesTable(analysis: Analysis, { group, period, averages }: Impact): AnswerTable | undefined {
  if (!averages) return undefined;
  const { model } = analysis;
  const amount = (value: number): Cell => figure(value, outcomeFormat(analysis));
  const groups = group
    ? sideLabels(model, group, "group").map((label) => `${group.name}: ${label}`)
    : [undefined, "All rows"];
  const cellsOf = ([before, after]: number[]): Cell[] =>
    period
      ? [...[before, after, after - before].map(amount), figure(before > 0 ? after / before - 1 : NaN, percentFormat)]
      : [amount(after)];
  return {
    header: headings(
      new OutcomeWords(model, analysis.predicted).average,
      ...(period ? [...sideLabels(model, period, "period"), "Change", "Change %"] : ["Average"]),
    ),
    rows: groups.flatMap((label, side) => (label ? [[text(label), ...cellsOf(averages[side])]] : [])),
    note: "These are plain averages. The lift holds the model's other variables equal, so it need not be their difference.",
  };
}

export const liftsTable = ({ model }: Analysis, impacts: Impact[], heading: string): AnswerTable =>
  changesTable(
    model,
    heading,
    impacts.flatMap(({ group, period, size, test }) => {
      const change = new OutcomeWords(model).change(size);
      const label = group ? sideLabels(model, group, "group").reverse().join(" vs ") : "With the change";
      const when =
        period && period.factor.levels && period.factor.levels.length > 2 ? `, ${sideNames(model, period)[1]}` : "";
      return change ? { ...change, label: label + when, evidence: test.evidence } : [];
    }),
  );

/** Each period with the change. */
export function courseTable(analysis: Analysis, { points, labels }: NonNullable<Impact["course"]>): AnswerTable {
  const { model } = analysis;
  const amount = (value: number): Cell => figure(value, outcomeFormat(analysis));
  const nameAt = (at: number) => labels?.[at] ?? (areDates([at]) ? dateText(at, periodOf(model)) : String(at));
  return {
    header: headings("Period", "Actual", "Without the change", "Lift"),
    rows: points
      .filter(({ isAfter }) => isAfter)
      .map(({ at, actual, without }) => [text(nameAt(at)), ...[actual, without, actual - without].map(amount)]),
    note: points.some(({ rows }) => rows > 1)
      ? "Each figure is an average over all who got the change, then or later."
      : undefined,
  };
}

export function courseChart(
  workings: Workings,
  analysis: Analysis,
  { points, labels }: NonNullable<Impact["course"]>,
): Figure["chart"] {
  const { model } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const after = points.filter(({ isAfter }) => isAfter).length;
  const recent = points.slice(-after - Math.max(PAST_SHOWN.least, PAST_SHOWN.multiple * after));
  const shown = spreadOver(recent.length, MOST_POINTS)
    .sort((a, b) => a - b)
    .map((at) => recent[at]);
  const times = shown.map(({ at }) => at);
  const start = shown.findIndex(({ isAfter }) => isAfter);
  return timeChart(workings, {
    title: `${words.label}: what happened, and what would have`,
    periods: labels ? { labels: times.map((at) => labels[at]) } : periodsFor(model, times),
    lines: [
      { name: "Without the change", values: shown.map(({ without }) => without), look: LOOKS.guide },
      { name: "Actual, before", values: shown.map(({ actual }, at) => (at <= start ? actual : NaN)), look: LOOKS.grey },
      {
        name: "Actual, with the change",
        values: shown.map(({ actual, isAfter }) => (isAfter ? actual : NaN)),
        look: LOOKS.curve,
      },
    ],
    isShare: words.units === SHARE_UNITS,
  });
}

export function beforeAndAfter(page: Page, analysis: Analysis, impacts: Impact[]): void {
  const [{ course }] = impacts;
  const tables = [
    averagesTable(analysis, impacts[0]),
    liftsTable(analysis, impacts, "By the model"),
    course && courseTable(analysis, course),
  ];
  for (const { header, rows, note } of tables.filter((table) => table !== undefined)) {
    page.table(header, rows.slice(0, MOST_PERIODS_LISTED));
    page.note(rows.length > MOST_PERIODS_LISTED && `Shows the first ${MOST_PERIODS_LISTED} of ${rows.length}.`, note);
    page.gap();
  }
}
