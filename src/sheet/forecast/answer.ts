// The one-page answer to "What comes next?".
import { sum } from "../../core/numeric/vectors";
import { excelNumber } from "../../guides/guide";
import type { Ranged } from "../../tables/forecast/project";
import { capitalised, levelText } from "../../words/figures";
import type { OutlookWords } from "../../words/outlook";
import { FORMATS } from "../../words/precision";
import { type Plotted, timeChart } from "../charts/lines";
import { LOOKS } from "../charts/series";
import type { AnswerPage } from "../layout/answer-sheet";
import { type Cell, EMPTY, figure, headings, text } from "../layout/cells";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { amountFormat, axisOf, periodCell } from "./cells";
import { type Following, following } from "./live";

/** The chart's past: a few times the forecast's reach, and enough of a cycle to see it come round. */
const PAST_SHOWN = { reaches: 3, cycles: 2, least: 16, mostForCycles: 56 };

function fanChart(workings: Workings, words: OutlookWords, { follow }: Following, offset: number): AnswerPage["chart"] {
  const { outlook, perPeriod } = words;
  const { coming, times, lag, level, backtest } = outlook;
  const { reaches, cycles, least, mostForCycles } = PAST_SHOWN;
  const past = outlook.past.slice(-Math.max(reaches * coming.length, Math.min(cycles * lag, mostForCycles), least));
  const actual = past.map((one) => perPeriod * one.actual);
  // The forecast and its bands set out from the last actual value.
  const ahead = (end: keyof Ranged): Plotted => [
    ...actual.map((value, at) => (at === past.length - 1 ? value : NaN)),
    ...coming.map((one, period) => follow(one[end], perPeriod, period)),
  ];
  const tried = backtest?.rehearsals[0].periods ?? [];
  const rehearsed = past.map(({ period }) => perPeriod * (tried.find((one) => one.period === period)?.forecast ?? NaN));
  const blank = coming.map(() => NaN);
  return {
    chart: timeChart(workings, {
      title: outlook.outcome,
      ...axisOf(words, [...past.map(({ time }) => time), ...times], offset),
      bands: [
        { name: `${levelText(level)} range`, lower: ahead("lower"), upper: ahead("upper") },
        { name: "50% range", lower: ahead("innerLower"), upper: ahead("innerUpper") },
      ],
      lines: [
        { name: "Actual", values: [...actual, ...blank], look: LOOKS.fit },
        ...(tried.length > 1
          ? [{ name: "Run earlier", values: [...rehearsed, ...blank], look: { ...LOOKS.guide, color: COLORS.fall } }]
          : []),
        { name: "Forecast", values: ahead("forecast"), look: LOOKS.curve },
      ],
    }),
  };
}

export function forecastPage(workings: Workings, words: OutlookWords, dateOffset: number): AnswerPage {
  const { outlook, perPeriod, overall, units } = words;
  const { coming, total, times, earlier, backtest, spacing } = outlook;
  const live = following(workings, words);
  const format = amountFormat(words);
  const cell = (value: Plotted[number], shows: number, numberFormat = format): Cell =>
    typeof value === "number"
      ? figure(value, numberFormat)
      : { value: { formula: `=IFERROR(${value.formula.slice(1)},"n/a")` }, shows, style: { numberFormat } };
  const ranged = (one: Ranged, scale: number, period?: number): Cell[] =>
    [one.forecast, one.lower, one.upper].map((value) => cell(live.follow(value, scale, period), scale * value));
  const before = overall * sum(earlier.values);
  const known = (value: number): Cell => (Number.isNaN(value) ? EMPTY : figure(value, format));
  const now = live.follow(total.forecast, overall);
  const growth = (overall * total.forecast) / before - 1;
  const change = typeof now === "number" ? growth : { formula: `=(${now.formula.slice(1)})/${excelNumber(before)}-1` };
  const level = levelText(outlook.level);
  const hasEarlier = !earlier.values.every(Number.isNaN);
  const columns = (cells: Cell[]): Cell[] => cells.slice(0, hasEarlier ? 5 : 4);
  return {
    sentences: words.sentences(),
    figures: [
      {
        label:
          times.length > 1 ? `${words.summary.toLowerCase()}, next ${words.periods(times.length)}` : `next ${spacing}`,
        value: ranged(total, overall)[0],
      },
      words.isRelative(before) && {
        label: `on ${words.before}`,
        value: cell(change, 1, Math.abs(growth) < 0.095 ? FORMATS.signedShare : "+0%;-0%;0%"),
      },
      backtest && {
        label: `typically off by, each ${spacing}`,
        value: figure(perPeriod * backtest.miss.forecast, units.format),
      },
    ],
    chart: fanChart(workings, words, live, dateOffset),
    inputs: live.inputs,
    table: {
      header: columns(
        headings(capitalised(spacing), "Forecast", `Lower ${level}`, `Upper ${level}`, capitalised(words.earlier)),
      ),
      rows: coming.map((one, at) =>
        columns([
          periodCell(words, times[at], dateOffset),
          ...ranged(one, perPeriod, at),
          known(perPeriod * earlier.values[at]),
        ]),
      ),
      total:
        times.length > 1
          ? columns([
              text(`${words.summary}, ${words.periods(times.length)}`),
              ...ranged(total, overall),
              known(before),
            ])
          : undefined,
    },
    notes: [
      words.method(),
      ...words.driverNotes(),
      live.inputs.length > 0 && "The sentences and the details keep the values that they were written with.",
    ],
  };
}
