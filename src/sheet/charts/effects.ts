import { isCall } from "../../core/formula/expression";
import { hasClasses } from "../../core/model/traits";
import type { Analysis } from "../../findings/analysis";
import type { Driver } from "../../findings/drivers";
import type { ChartSeries } from "../../plan/plan";
import type { EffectRow } from "../../tables/effects";
import { confidenceText, shareText } from "../../words/figures";
import { driverName, sidesOf } from "../../words/moves";
import { unitsOfExpression, whichTrend } from "../../words/names";
import { type Change, OutcomeWords } from "../../words/outcome";
import { roundStep, SHARE_UNITS } from "../../words/units";
import { cellWidth } from "../layout/measure";
import type { Figure } from "../layout/page";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { axisFor, shortened } from "./scale";
import { LOOKS, parted, series } from "./series";

const MOST_EFFECTS = 12;
/** Of one category, when not all effects fit. */
const MOST_LEVELS = 3;
/** In points. */
const SIZE = { frame: 95, row: 21, plotWidth: 600 };
const TICKS = 10;
const LABEL_FONT = { fontSize: 9 };

interface Bar extends Change {
  label: string;
  isClear: boolean;
}

const roughly = (value: number): number => Number(value.toPrecision(1));

/** A number moves by about one standard deviation, so that effects in different units can stand side by side. */
function typicalMove(analysis: Analysis, driver: Driver, effect: EffectRow): { step: number; label: string } {
  const { kind, spread } = effect;
  const name = shortened(driverName(analysis.model, driver), 22);
  if (kind === "level" || kind === "binary") {
    const sides = sidesOf(analysis.model, driver, effect).map((side) => shortened(side, 17));
    return { step: 1, label: `${name}: ${sides.join(" vs ")}` };
  }
  if (kind === "log") {
    const share = roughly(Math.expm1(spread));
    return { step: Math.log1p(share), label: `${name} up ${shareText(share).replace(".0", "")}` };
  }
  if (isCall(driver.expression, "trend"))
    return { step: 1, label: `A year later${whichTrend(analysis.model, driver.expression)}` };
  const step = Math.max(roughly(spread), roundStep(spread));
  return { step, label: `${name} up ${unitsOfExpression(analysis.model, driver.expression).step(step)}` };
}

function barsOf(analysis: Analysis, driver: Driver): Bar[] {
  const outcome = new OutcomeWords(analysis.model);
  const bars = driver.effects.flatMap((effect) => {
    const { step, label } = typicalMove(analysis, driver, effect);
    const change = outcome.change(effect, step);
    const of = effect.response === undefined ? "" : ` (${shortened(effect.response, 14)})`;
    return change ? [{ ...change, label: label + of, isClear: !change.interval || effect.evidence === "clear" }] : [];
  });
  return bars.sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate));
}

/** A name stands on the other side of zero from its bar, clear of the bar's end. */
function anchorOf({ estimate, interval = [estimate, estimate] }: Bar): number {
  return estimate < 0 ? Math.max(0, interval[1]) : Math.min(0, interval[0]);
}

/** The ends of an axis with room for the bars and their names. That room depends on the axis, so it is found in steps. */
function reachOf(bars: Bar[]): number[] {
  const ends = [0, ...bars.flatMap(({ estimate, interval = [] }) => [estimate, ...interval])];
  let reach = ends;
  for (let step = 0; step < 8; step++) {
    const perPoint = (Math.max(...reach) - Math.min(...reach)) / SIZE.plotWidth;
    const nameEnd = (bar: Bar): number =>
      anchorOf(bar) + (bar.estimate < 0 ? 1 : -1) * cellWidth(bar.label, LABEL_FONT) * perPoint;
    reach = [...ends, ...bars.map(nameEnd)];
  }
  return reach;
}

function seriesOf(workings: Workings, bars: Bar[]): ChartSeries[] {
  const heightOf = (bar: Bar): number => bars.length - bars.indexOf(bar);
  const lines = bars.flatMap((bar) => (bar.interval ? [{ x: bar.interval, y: [heightOf(bar), heightOf(bar)] }] : []));
  // A thin stem leads the eye from each name to its point.
  const stems = bars.map((bar) => ({ x: [anchorOf(bar), bar.estimate], y: [heightOf(bar), heightOf(bar)] }));
  const points = (name: string, own: Bar[], color: string): ChartSeries[] =>
    own.length > 0
      ? [
          series(
            workings,
            name,
            { x: own.map(({ estimate }) => estimate), y: own.map(heightOf) },
            { color, marker: { size: 7 } },
          ),
        ]
      : [];
  return [
    series(workings, "Stems", parted(stems), { color: COLORS.rule, line: { weight: 0.75 } }),
    series(workings, "No change", { x: [0, 0], y: [0, bars.length + 1] }, LOOKS.guide),
    ...(lines.length > 0
      ? [series(workings, "Interval", parted(lines), { color: COLORS.faint, line: { weight: 2.25 } })]
      : []),
    ...points(
      "Clear",
      bars.filter(({ isClear }) => isClear),
      COLORS.accent,
    ),
    ...points(
      "Not clear",
      bars.filter(({ isClear }) => !isClear),
      COLORS.faint,
    ),
    ...bars.map((bar) =>
      series(
        workings,
        bar.label,
        { x: [anchorOf(bar)], y: [heightOf(bar)] },
        { color: COLORS.ink, label: bar.estimate < 0 ? "right" : "left" },
      ),
    ),
  ];
}

export function effectsChart(workings: Workings, analysis: Analysis): Figure[] {
  const { outcome, model } = analysis;
  const words = new OutcomeWords(model);
  const all = analysis.drivers().map((driver) => barsOf(analysis, driver));
  const count = all.flat().length;
  const bars = all.flatMap((own) => (count > MOST_EFFECTS ? own.slice(0, MOST_LEVELS) : own)).slice(0, MOST_EFFECTS);
  if (bars.length < 2) return [];
  const isPoints = words.units === SHARE_UNITS && !outcome.toLog;
  const subject = hasClasses(model) ? "the chance of the category in brackets" : words.subject();
  const xAxis = axisFor("", [reachOf(bars)], isPoints || outcome.toLog ? "share" : undefined, TICKS);
  const caption = [
    model.fit.precision &&
      `Each bar is a ${confidenceText(model)} interval, and a clear link has a bar that stays off the dashed line.`,
    analysis.drivers().some(({ effects }) => ["slope", "log"].includes(effects[0].kind)) &&
      "Numbers are moved by a typical amount, about one standard deviation.",
    count > bars.length && `Shows the strongest ${bars.length} of ${count}.`,
  ];
  return [
    {
      isWide: true,
      height: SIZE.frame + SIZE.row * (bars.length + 1),
      chart: {
        title: shortened(`How ${words.name} differs with each driver`, 80),
        xAxis: { ...xAxis, title: shortened(`Change in ${subject}${isPoints ? ", in percentage points" : ""}`, 100) },
        yAxis: { hidden: true, min: 0, max: bars.length + 1 },
        series: seriesOf(workings, bars),
      },
      caption: caption.filter(Boolean).join(" "),
    },
  ];
}
