import { lazy } from "../../core/lazy";
import type { Model } from "../../core/model/model";
import { range, sum } from "../../core/numeric/vectors";
import { Analysis } from "../../findings/analysis";
import { gridOver } from "../../findings/plots";
import { type Brought, channelCurve, spendingOf } from "../../findings/spending";
import { readsAny } from "../../findings/verdicts";
import { excelNumber } from "../../guides/guide";
import { fixedAddress } from "../../plan/address";
import { axisFor, shortened } from "../../sheet/charts/scale";
import { LOOKS, series } from "../../sheet/charts/series";
import type { AnswerPage, AnswerTable } from "../../sheet/layout/answer-sheet";
import { type Cell, figure, headings, liveFigure, text } from "../../sheet/layout/cells";
import { type Figure, Page } from "../../sheet/layout/page";
import { COLORS, STYLES } from "../../sheet/layout/theme";
import { Workings } from "../../sheet/layout/workings";
import { periodOf } from "../../words/calendar";
import { EVIDENCE_LABELS } from "../../words/evidence";
import { capitalised, confidenceText, intervalName, shareText } from "../../words/figures";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { SpendingWords } from "../../words/spending";
import { PLAIN_UNITS } from "../../words/units";
import type { GoalAnswer, GoalOfKind } from "./answer";

const CURVE_COLORS = [COLORS.accent, COLORS.fall, COLORS.fine, COLORS.ink, COLORS.look];
/** The live figure takes a cell of workings for each row and channel. */
const MOST_CELLS = 50_000;
const USUAL_CHANGE = 0.1;

function channelsTable(words: SpendingWords, model: Model): AnswerTable {
  const { channels, total } = words.spending;
  const cellsOf = (name: string, brought: Brought, verdict: string): Cell[] => {
    const [all, each] = [words.figures(brought), words.figures(brought, brought.spent)];
    const spent = PLAIN_UNITS.difference(brought.spent);
    return [
      text(name),
      ...[spent, all.size, all.range, each.size, each.range, verdict].map((cell = "") => text(cell, STYLES.right)),
    ];
  };
  const likely = capitalised(intervalName(model));
  return {
    header: headings("Channel", "Spent", "Brought in", likely, "For each 1", likely, "Evidence"),
    rows: channels.map((one) => cellsOf(one.name, one, EVIDENCE_LABELS[words.evidenceOf(one)])),
    total: total && channels.length > 1 ? cellsOf("All", total, "") : undefined,
  };
}

/** Of the clear channels, or else of the largest, each as far as it was ever spent on. */
function curvesChart(workings: Workings, words: SpendingWords, model: Model): Figure | undefined {
  const shown = (words.clear.length > 0 ? words.clear : words.spending.channels).slice(0, CURVE_COLORS.length);
  const lines = shown.flatMap(({ name }) => {
    const curve = channelCurve(model, name);
    const x = curve ? gridOver(Float64Array.of(0, range(curve.spent).max)) : [];
    return curve ? { name, x, y: x.map(curve.steady) } : [];
  });
  if (lines.length === 0) return undefined;
  const period = periodOf(model) ?? "period";
  return {
    chart: {
      title: shortened(`What steady spending adds to ${words.outcome.label} each ${period}`, 70),
      xAxis: axisFor(
        `Spent each ${period}`,
        lines.map(({ x }) => x),
      ),
      yAxis: axisFor(
        "",
        lines.map(({ y }) => y),
      ),
      legend: true,
      series: lines.map((line, at) =>
        series(workings, shortened(line.name), line, { ...LOOKS.curve, color: CURVE_COLORS[at] }),
      ),
    },
    caption: `Where a curve flattens, more spending adds less. ${words.clear.length > 0 ? "Only clear channels are drawn, and the shapes are rough." : "None of these is clear."}`,
  };
}

/** Carry-over is linear, so a change to every period's spending changes what is carried by the same share. */
function changeOfBudget(
  workings: Workings,
  words: SpendingWords,
  analysis: Analysis,
): Pick<AnswerPage, "figures" | "inputs"> {
  const curves = words.clear.flatMap(({ name }) => channelCurve(analysis.model, name) ?? []);
  if (curves.length === 0 || !words.spending.total || curves.length * curves[0].carried.length > MOST_CELLS) return {};
  const { cell, address } = workings.input(figure(USUAL_CHANGE, FORMATS.signedShare));
  const gains = curves.map(({ top, half, carried }) => {
    const [now, point] = [fixedAddress(workings.column(carried)), excelNumber(half)];
    const then = `(${now}*(1+${address}))`;
    return workings.formula(`${excelNumber(top)}*SUMPRODUCT(${then}/(${then}+${point})-${now}/(${now}+${point}))`);
  });
  const [added, spent] = [`IF(${address}<-1,NA(),${gains.join("+")})`, sum(words.clear.map((one) => one.spent))];
  return {
    inputs: [{ label: "Change to the clear channels", cell }],
    figures: [
      {
        label: "is what that change would cost",
        value: liveFigure(`${excelNumber(spent)}*${address}`, FORMATS.whole, -spent),
      },
      { label: "is what it would bring in", value: liveFigure(added, FORMATS.whole, -words.spending.total.estimate) },
    ],
  };
}

function channelDetails(page: Page, words: SpendingWords, analysis: Analysis): void {
  const { model } = analysis;
  const level = confidenceText(model);
  const amount = (value?: number) => figure(value, FORMATS.whole);
  page.table(
    headings(
      "Channel",
      "Spent",
      "Brought in",
      `Lower ${level}`,
      `Upper ${level}`,
      "For each 1",
      "Carries over",
      "Half-way at",
    ),
    words.spending.channels.map(({ name, spent, estimate, interval }) => {
      const curve = channelCurve(model, name);
      return [
        text(name),
        ...[spent, estimate, interval?.[0], interval?.[1]].map(amount),
        figure(estimate / spent),
        figure(curve?.rate, FORMATS.share),
        figure(curve && curve.half * (1 - curve.rate)),
      ];
    }),
  );
  page.note(
    "What a channel brought in is the total prediction less that with none of it, as OLS.CONTRIBUTIONS gives it.",
    words.spending.total &&
      "Its range also allows for other carry-overs and half-way points that fit about as well, so it is wider than the coefficient's.",
    "Half-way is the steady spending in each period that gets half of the most that the channel can add.",
  );
}

export function spendingAnswer(analysis: Analysis, { channels }: GoalOfKind<"spending">): GoalAnswer {
  const { model } = analysis;
  const words = lazy(() => new SpendingWords(analysis, spendingOf(model, channels)));
  return {
    question: `What did the spending add to ${new OutcomeWords(model).label}?`,
    opening: () => ({
      sentences: words().sentences(),
      covers: analysis.drivers().filter((driver) => readsAny(driver, channels)),
    }),
    withoutFigure: channels,
    page(workings) {
      const { total } = words().spending;
      const isClear = total && total.interval![0] > 0;
      const { figures = [], inputs } = changeOfBudget(workings, words(), analysis);
      return {
        sentences: words().sentences(),
        figures: [
          isClear && {
            label: `of ${words().outcome.label} goes with spending`,
            value: text(shareText(words().shareOfOutcome!)),
          },
          isClear && { label: "for each 1 spent", value: text(words().figures(total, total.spent).size) },
          ...figures,
        ],
        chart: curvesChart(workings, words(), model),
        inputs,
        table: channelsTable(words(), model),
        notes: [
          "These are associations: spending that was raised for busy times gets credit for them, unless they are in the model.",
        ],
      };
    },
    section: () => ["The channels", (page) => channelDetails(page, words(), analysis)],
  };
}
