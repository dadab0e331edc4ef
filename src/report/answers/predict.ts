// "Who is likely to…?" for a yes or no, and "What is each worth?" for an amount.
import { lazy } from "../../core/lazy";
import { hasClasses } from "../../core/model/traits";
import { attempt } from "../../core/refusal";
import { Analysis } from "../../findings/analysis";
import { CUT_OFF_STEPS, medianMiss, type Targeting, targetingOf } from "../../findings/targeting";
import { fixedAddress } from "../../plan/address";
import { actualAgainstPredicted } from "../../sheet/charts/fit";
import { axisFor, shortened } from "../../sheet/charts/scale";
import { LOOKS, series } from "../../sheet/charts/series";
import type { AnswerPage, AnswerTable } from "../../sheet/layout/answer-sheet";
import { figure, headings, liveFigure, text, whole } from "../../sheet/layout/cells";
import type { Figure } from "../../sheet/layout/page";
import { Workings } from "../../sheet/layout/workings";
import { predictionColumns } from "../../sheet/lists/columns";
import { rankedRows, rankedSheet } from "../../sheet/lists/ranked";
import { sharesChart } from "../../sheet/parts/shares";
import { accuracySentences, errorText } from "../../words/accuracy";
import { shareText } from "../../words/figures";
import { intervalNote } from "../../words/forecast";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import {
  casesOf,
  coverageSentence,
  gainsSentence,
  predictionQuestion,
  reliesOnSentence,
  valueSentence,
} from "../../words/predictions";
import { RowNames } from "../../words/row-names";
import type { GoalAnswer } from "./answer";

const ROWS_SHOWN = 10;
/** Made-up amounts, whose ratio makes the first cut-off the best one. */
const FIRST_COST = 10;

function gainsTable(analysis: Analysis, { gains }: Targeting): AnswerTable {
  return {
    header: headings(
      "Highest ranked",
      analysis.model.settings.trials ?? "Rows",
      "Cases",
      "Share of all cases",
      "Times a random pick",
    ),
    rows: gains.map(({ top, rows, events, shareOfEvents, lift }) => [
      text(shareText(top)),
      whole(rows),
      whole(events),
      figure(shareOfEvents, FORMATS.share),
      figure(lift, FORMATS.statistic),
    ]),
    note: "Each row is ranked by a fit that never saw it.",
  };
}

function gainsChart(workings: Workings, analysis: Analysis, { gains }: Targeting): Figure["chart"] {
  const points = {
    x: [0, ...gains.map(({ top }) => top)],
    y: [0, ...gains.map(({ shareOfEvents }) => Number(shareOfEvents))],
  };
  return {
    title: shortened(`Reaching the ${casesOf(analysis)}`, 70),
    xAxis: axisFor("Rows acted on, the likeliest first", [[0, 1]], "share"),
    yAxis: axisFor("Cases reached", [[0, 1]], "share"),
    legend: true,
    series: [
      series(workings, "By the model", points, LOOKS.curve),
      series(workings, "At random", { x: [0, 1], y: [0, 1] }, LOOKS.guide),
    ],
  };
}

function targetingPage(analysis: Analysis, targeting: Targeting, workings: Workings): Omit<AnswerPage, "sentences"> {
  const cutOff = workings.input(figure(targeting.cutOff, FORMATS.share));
  const cost = workings.input(figure(FIRST_COST, FORMATS.statistic));
  const benefit = workings.input(figure(Math.round(FIRST_COST / targeting.cutOff), FORMATS.statistic));
  const step = workings.formula(
    `IF(OR(${cutOff.address}<0,${cutOff.address}>1),NA(),1+ROUND(${cutOff.address}*${CUT_OFF_STEPS},0))`,
  );
  const [rows, events] = [targeting.rows, targeting.events].map((counts) =>
    workings.formula(`INDEX(${fixedAddress(workings.column(counts))},${step})`),
  );
  const [most] = targeting.rows;
  return {
    figures: [
      { label: "are at or above the cut-off", value: liveFigure(rows, FORMATS.whole, most) },
      { label: "of them are cases", value: liveFigure(events, FORMATS.whole, most) },
      {
        label: "is the benefit less the cost",
        value: liveFigure(`${events}*${benefit.address}-${rows}*${cost.address}`, FORMATS.whole, -100 * most),
      },
      {
        label: "is the cut-off that pays best",
        value: liveFigure(`MIN(1,${cost.address}/${benefit.address})`, FORMATS.share, 1),
      },
    ],
    chart: { chart: gainsChart(workings, analysis, targeting) },
    inputs: [
      { label: "Cost of acting on one", cell: cost.cell },
      { label: "Benefit for each case reached", cell: benefit.cell },
      { label: "Act from a chance of", cell: cutOff.cell },
    ],
    table: gainsTable(analysis, targeting),
    notes: [
      "The cost and the benefit are examples, for you to replace. Count only the benefit that acting brings: not every case can be won.",
    ],
  };
}

/** Rows that wait for a value come before those that have one. */
function valuesPage(analysis: Analysis, workings: Workings): Omit<AnswerPage, "sentences"> {
  const { model, request, outcome } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const { error, explained, classes } = analysis.accuracy() ?? {};
  const [miss, blank] = [outcome.isChance ? undefined : medianMiss(analysis), new Set(analysis.blankRows())];
  const ranked = rankedRows(analysis);
  const shown = (blank.size > 0 ? ranked.filter((row) => blank.has(row)) : ranked).subarray(0, ROWS_SHOWN);
  const columns = predictionColumns(analysis, analysis.ownPredictions(), shown, "Predicted").slice(0, 5);
  const names = new RowNames(model, request.identifier);
  return {
    figures: [
      error !== undefined && { label: "is how far it is typically off", value: text(errorText(analysis, error)) },
      miss !== undefined && { label: "or less is the miss for half of the rows", value: text(shareText(miss)) },
      explained !== undefined && { label: "of the variation is explained", value: text(shareText(explained)) },
      classes && { label: "of unseen rows are placed right", value: text(shareText(classes.rates.right)) },
    ],
    chart: outcome.isChance ? sharesChart(workings, analysis) : actualAgainstPredicted(workings, analysis),
    table: {
      header: headings(
        blank.size > 0 ? `The highest with a blank ${words.label}` : "The highest",
        ...columns.map(({ heading }) => heading),
      ),
      rows: Array.from(shown, (row, at) => [
        text(names.of(row)),
        ...columns.map(({ values, format }) => figure(values[at], format)),
      ]),
      note: hasClasses(model) ? undefined : intervalNote(model),
    },
  };
}

export function predictAnswer(analysis: Analysis): GoalAnswer {
  const { model, outcome } = analysis;
  const targeting = lazy(() =>
    outcome.isChance && !hasClasses(model) ? attempt(() => targetingOf(analysis)).value : undefined,
  );
  const sentences = lazy(() => [
    ...(targeting()
      ? [gainsSentence(analysis, targeting()!)]
      : outcome.isChance
        ? accuracySentences(analysis)
        : valueSentence(analysis)),
    ...reliesOnSentence(analysis),
    coverageSentence(analysis),
  ]);
  const searched = analysis.request.search
    ? ["The model's shapes were chosen for accuracy, so the ranges of the effects that follow are somewhat too narrow."]
    : [];
  return {
    question: predictionQuestion(analysis),
    opening: () => ({ sentences: [...sentences(), ...searched], covers: [] }),
    page: (workings) => ({
      sentences: sentences(),
      ...(targeting() ? targetingPage(analysis, targeting()!, workings) : valuesPage(analysis, workings)),
    }),
    section: () =>
      targeting() && [
        "Gains",
        (page) => {
          const { header, rows } = gainsTable(analysis, targeting()!);
          page.table(header, rows);
        },
      ],
    list: () => rankedSheet(analysis),
    ignores: ["overlap", "rare"],
  };
}
