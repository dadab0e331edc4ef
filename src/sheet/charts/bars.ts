// Bars that lie across the chart, with their labels down its left side. All are stacks, in which a clear bar lifts the
// visible ones to where they begin.
import type { ChartSeries } from "../../plan/plan";
import type { Figure } from "../layout/page";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { axisFor, shortened } from "./scale";

interface Titles {
  title: string;
  axisTitle?: string;
  /** The values are shares, to be shown as percentages. */
  isShare?: boolean;
}

interface Stack {
  label: string;
  /** From left to right, each beginning where the last ends. */
  pieces: { from: number; to: number; color: string }[];
  /** Written past the end that is further from zero. */
  text?: string;
}

type BarFigure = Omit<Figure, "caption">;

/** In points. */
const SIZE = { frame: 95, row: 21 };
const LONGEST_LABEL = 38;
/** Shares of the whole scale. */
const ROOM_FOR_TEXT = 0.18;
const ESTIMATE_MARK = 0.008;

const endsOf = ({ pieces }: Stack): number[] => pieces.flatMap(({ from, to }) => [from, to]);
const reachOf = (values: number[]): number => Math.max(0, ...values) - Math.min(0, ...values);

/** Excel stacks what is above zero and what is below it apart, each outwards from zero. */
function layersOnSide(stacks: Stack[], side: 1 | -1): { color?: string; sizes: number[] }[] {
  const out = (value: number): number => Math.max(0, side * value);
  const lift = { sizes: stacks.map((stack) => side * Math.min(...endsOf(stack).map(out))) };
  const places = [...Array(Math.max(...stacks.map(({ pieces }) => pieces.length))).keys()];
  const colors = [...new Set(stacks.flatMap(({ pieces }) => pieces.map(({ color }) => color)))];
  const visible = (side > 0 ? places : places.reverse()).flatMap((place) =>
    colors.map((color) => ({
      color,
      sizes: stacks.map(({ pieces: { [place]: piece } }) =>
        piece?.color === color ? out(piece.to) - out(piece.from) : 0,
      ),
    })),
  );
  return [lift, ...visible].filter(({ sizes }) => sizes.some((size) => size !== 0));
}

function stackChart(workings: Workings, stacks: Stack[], { title, axisTitle = "", isShare }: Titles): BarFigure {
  const x = workings.column(stacks.map(({ label }) => shortened(label, LONGEST_LABEL)));
  const layer = ({ color, sizes }: { color?: string; sizes: number[] }): ChartSeries => ({
    name: " ",
    x,
    y: workings.column(sizes),
    color: color ?? COLORS.ink,
    fill: color ? "solid" : "clear",
  });
  const ends = stacks.flatMap(endsOf);
  const hasTexts = stacks.some(({ text }) => text !== undefined);
  const far = stacks.map((stack) => endsOf(stack).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)));
  const room = far.map((end) => (hasTexts ? (end < 0 ? -1 : 1) * ROOM_FOR_TEXT * reachOf(ends) : 0));
  const series = ([1, -1] as const).flatMap((side) => layersOnSide(stacks, side)).map(layer);
  if (hasTexts || series.length === 0)
    series.push({ ...layer({ sizes: room }), texts: stacks.map(({ text = "" }) => text) });
  const axis = axisFor("", [[0, ...ends, ...far.map((end, at) => end + room[at])]], isShare ? "share" : undefined);
  return {
    isWide: true,
    height: SIZE.frame + SIZE.row * stacks.length,
    chart: {
      kind: "bars",
      title: shortened(title, 70),
      xAxis: {},
      yAxis: { ...axis, title: shortened(axisTitle, 70) },
      series,
    },
  };
}

const piece = (start: number, end: number, color: string) => ({
  from: Math.min(start, end),
  to: Math.max(start, end),
  color,
});

export interface Bar {
  label: string;
  value: number;
  /** The value in words, written at the bar's end. */
  text?: string;
  /** Grey: it is not clear, or only there to compare with. */
  isMuted?: boolean;
}

const colorOf = ({ value, isMuted }: Bar): string => (isMuted ? COLORS.faint : value < 0 ? COLORS.fall : COLORS.accent);

export function barChart(workings: Workings, bars: Bar[], titles: Titles): BarFigure {
  const stacks = bars
    .filter(({ value }) => Number.isFinite(value))
    .map((bar) => ({ ...bar, pieces: [piece(0, bar.value, colorOf(bar))] }));
  return stackChart(workings, stacks, titles);
}

/** A total stands on zero, and each step goes on from where the bar before it ended. */
export function waterfallChart(workings: Workings, bars: (Bar & { isTotal?: boolean })[], titles: Titles): BarFigure {
  let end = 0;
  const stacks = bars.map((bar) => {
    const start = bar.isTotal ? 0 : end;
    end = start + bar.value;
    return {
      ...bar,
      pieces: [
        piece(start, end, bar.isTotal && !bar.isMuted ? COLORS.accent : bar.isMuted ? COLORS.faint : COLORS.light),
      ],
    };
  });
  return stackChart(workings, stacks, titles);
}

export interface RangeBar {
  label: string;
  estimate: number;
  interval?: [lower: number, upper: number];
  isClear: boolean;
  text?: string;
}

/** Each estimate is a dark mark on the pale bar of its interval. */
export function rangeChart(workings: Workings, bars: RangeBar[], titles: Titles): BarFigure {
  const half = ESTIMATE_MARK * reachOf(bars.flatMap(({ estimate, interval = [] }) => [estimate, ...interval]));
  const stacks = bars.map(({ estimate, interval: [lower, upper] = [estimate, estimate], isClear, ...rest }) => {
    const [pale, dark] = isClear ? [COLORS.light, COLORS.accent] : [COLORS.rule, COLORS.muted];
    const edges = [
      Math.min(lower, estimate - half),
      estimate - half,
      estimate + half,
      Math.max(upper, estimate + half),
    ];
    return { ...rest, pieces: [pale, dark, pale].map((color, at) => piece(edges[at], edges[at + 1], color)) };
  });
  return stackChart(workings, stacks, titles);
}
