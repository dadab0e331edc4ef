import { gather, range } from "../../core/numeric/vectors";
import type { Analysis } from "../../findings/analysis";
import type { Lift } from "../../tables/lift";
import { sideNames } from "../../words/change";
import { confidenceText } from "../../words/figures";
import { OutcomeWords } from "../../words/outcome";
import { dateOffset, SHARE_UNITS } from "../../words/units";
import type { Figure } from "../layout/page";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { axisFor, shortened } from "./scale";
import { type Look, LOOKS, parted, series, thinned } from "./series";

/** Past this, a column of times holds dates, and not years or period numbers. */
const FIRST_DATE = 10_000;

interface Sequence {
  count: number;
  timeAt(at: number): number;
  valueAt(at: number): number;
}

interface Line {
  x: number[];
  y: number[];
}

function meansByTime({ count, timeAt, valueAt }: Sequence): Sequence {
  const [totals, counts] = [new Map<number, number>(), new Map<number, number>()];
  for (let at = 0; at < count; at++) {
    const time = timeAt(at);
    const value = valueAt(at);
    if (Number.isNaN(time + value)) continue;
    totals.set(time, (totals.get(time) ?? 0) + value);
    counts.set(time, (counts.get(time) ?? 0) + 1);
  }
  const times = Float64Array.from(totals.keys());
  return {
    count: times.length,
    timeAt: (at) => times[at],
    valueAt: (at) => totals.get(times[at])! / counts.get(times[at])!,
  };
}

/** Lines through time, for a model whose rows have a time. With several series each is their mean. */
class Timeline {
  private readonly times: Float64Array;
  private readonly isDates: boolean;
  private readonly offset: number;
  private readonly lines: { name: string; line: Line; look: Look }[] = [];
  private isThinned = false;

  constructor(private readonly analysis: Analysis) {
    const { scope, sample } = analysis.model;
    this.times = scope.ordering.times!;
    this.isDates = this.times[sample.rows[0]] > FIRST_DATE && this.times[sample.rows[0]] < 10 * FIRST_DATE;
    this.offset = this.isDates ? dateOffset(analysis.model.options) : 0;
  }

  through(rows: Int32Array, valueAt: (at: number) => number): Line {
    const { options } = this.analysis.model;
    const given = { count: rows.length, timeAt: (at: number) => this.times[rows[at]] - this.offset, valueAt };
    const sequence = options.panel === undefined ? given : meansByTime(given);
    const { x, y, note } = thinned(sequence.count, sequence.timeAt, sequence.valueAt);
    this.isThinned ||= note !== "";
    const order = [...x.keys()].sort((a, b) => x[a] - x[b]);
    return { x: order.map((at) => x[at]), y: order.map((at) => y[at]) };
  }

  add(name: string, line: Line, look: Look): void {
    if (line.x.length > 0) this.lines.push({ name, line, look });
  }

  /** An upright line at the earliest of these rows. */
  mark(name: string, rows: Int32Array): void {
    const first = range(gather(this.times, rows)).min - this.offset;
    const { min, max } = axisFor(
      "",
      this.lines.map(({ line }) => line.y),
    );
    if (rows.length > 0) this.add(name, { x: [first, first], y: [min, max] }, LOOKS.guide);
  }

  figure(workings: Workings, title: string, caption: string): Figure {
    const { model } = this.analysis;
    const words = new OutcomeWords(model, this.analysis.predicted);
    const { time = "", panel } = model.options;
    const xAxis = axisFor(
      time,
      this.lines.map(({ line }) => line.x),
      this.isDates ? "date" : undefined,
    );
    return {
      isWide: true,
      height: 260,
      chart: {
        title: shortened(title, 80),
        legend: true,
        xAxis: this.isDates ? xAxis : { ...xAxis, numberFormat: "General" },
        yAxis: axisFor(
          words.label,
          this.lines.map(({ line }) => line.y),
          words.units === SHARE_UNITS ? "share" : undefined,
        ),
        series: this.lines.map(({ name, line, look }) => series(workings, shortened(name), line, look)),
      },
      caption:
        caption +
        (panel === undefined ? "" : ` Each line is the average over ${panel}.`) +
        (this.isThinned ? " Only about a thousand of the periods are shown, the extremes among them." : ""),
    };
  }
}

const GREY = { color: COLORS.faint, line: { weight: 1.5 } };

export function overTime(workings: Workings, analysis: Analysis): Figure {
  const { model } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const timeline = new Timeline(analysis);
  timeline.add("Actual", timeline.through(model.sample.rows, analysis.actualAt), GREY);
  timeline.add("Predicted", timeline.through(model.sample.rows, analysis.expectedAt), LOOKS.curve);
  if (analysis.wantsForecast()) {
    const { rows, prediction } = analysis.forecast();
    const [{ estimate, lower, upper }] = prediction.outcomes;
    const lineOf = (values: Float64Array): Line => timeline.through(rows, (at) => values[rows[at]]);
    timeline.add("Forecast", lineOf(estimate), { color: COLORS.ink, marker: { size: 5 } });
    // The mean of several intervals is not the interval of their mean.
    if (lower && upper && model.options.panel === undefined && rows.length > 1) {
      timeline.add(`${confidenceText(model)} interval`, parted([lower, upper].map(lineOf)), LOOKS.guide);
    }
  }
  const caption = "If all is well, the predictions follow the actual values, without long runs above or below them.";
  return timeline.figure(workings, `${words.label} over time, actual and predicted`, caption);
}

export function groupsOverTime(workings: Workings, analysis: Analysis, { group, period }: Lift): Figure {
  const timeline = new Timeline(analysis);
  sideNames(analysis.model, group).forEach((label, side) => {
    const line = timeline.through(analysis.model.sample.rows, (at) =>
      group.sideAt(at) === side ? analysis.actualAt(at) : NaN,
    );
    timeline.add(`${group.name}: ${label}`, line, side === 0 ? GREY : LOOKS.curve);
  });
  timeline.mark(
    "The change",
    analysis.model.sample.rows.filter((_, at) => period.sideAt(at) === 1),
  );
  const caption =
    "If all is well, the two lines move in step before the change. If they were already parting, the lift is in doubt.";
  return timeline.figure(
    workings,
    `${new OutcomeWords(analysis.model, analysis.predicted).label} over time, by ${group.name}`,
    caption,
  );
}
