// A chart that the add-in made, drawn as Excel would draw it.
import * as Plot from "@observablehq/plot";
import type { Book } from "../host/book";
import type { HostChart, HostSeries, Reference } from "../host/grid";
import { findSheet, pixels } from "./cells";
import { categoryScale, valueScale } from "./chart-scales";

type Point = [number, number];

const DEFAULT_COLOR = "#4472C4";
const TITLE_HEIGHT = 34;
const LEGEND_HEIGHT = 22;
const CHARACTER_WIDTH = 5.8;
const BAR_HALF = 0.32;
const LABELS = {
  left: { textAnchor: "end", dx: -7 },
  right: { textAnchor: "start", dx: 7 },
  top: { textAnchor: "middle", dy: -12 },
} as const;

function cellsIn(book: Book, chart: HostChart, reference?: Reference): unknown[] {
  const sheet = reference && findSheet(book, reference.sheetId);
  if (!sheet) return [];
  const { hiddenColumns } = sheet.layout;
  const isHidden = hiddenColumns.some(
    ({ first, count }) => reference.column >= first && reference.column < first + count,
  );
  return isHidden && chart.plotVisibleOnly ? [] : sheet.values(reference).flat();
}

const asNumber = (value: unknown): number => (typeof value === "number" ? value : NaN);

function lineMarks({ name, color = DEFAULT_COLOR, line, marker, label }: HostSeries, points: Point[]): Plot.Markish {
  return [
    line &&
      Plot.line(points, {
        stroke: color,
        strokeWidth: (line.weight * 4) / 3,
        strokeDasharray: line.dashed ? "6 4" : undefined,
        clip: true,
      }),
    marker && Plot.dot(points, { fill: color, r: pixels(marker.size) / 2 }),
    label && Plot.text(points, { text: () => name, ...LABELS[label] }),
  ];
}

interface Span {
  at: number;
  from: number;
  to: number;
}

/** Where each filled series lies in its stack. Bars below zero have a stack of their own, and areas do not. */
function stacked({ kind, series }: HostChart, points: Point[][]): Span[][] {
  const tops = new Map<string, number>();
  return series.map(({ fill }, index) =>
    (fill ? points[index] : []).map(([at, size]) => {
      const stack = `${at} ${kind === "bars" && size < 0}`;
      const from = tops.get(stack) ?? 0;
      tops.set(stack, from + (size || 0));
      return { at, from, to: from + (size || 0) };
    }),
  );
}

function barMarks({ color = DEFAULT_COLOR, fill, texts = [] }: HostSeries, spans: Span[]): Plot.Markish {
  const edge = (side: number) => (span: Span) => span.at + side * BAR_HALF;
  return [
    fill === "solid" ? Plot.rect(spans, { x1: "from", x2: "to", y1: edge(-1), y2: edge(1), fill: color }) : null,
    texts.map((text, index) => {
      const { at, from, to } = spans[index];
      return Plot.text([[from, at]], { text: () => text, ...LABELS[to < from ? "left" : "right"] });
    }),
  ];
}

const areaMarks = ({ color = DEFAULT_COLOR, fill }: HostSeries, spans: Span[]): Plot.Markish =>
  fill === "solid" ? Plot.areaY(spans, { x: "at", y1: "from", y2: "to", fill: color, clip: true }) : null;

function legendOf(series: HostSeries[], width: number, dx: number): Plot.Markish {
  const step = Math.min(150, (width - 40) / series.length);
  return series.map(({ name, color = DEFAULT_COLOR, marker, fill }, at) => {
    const place = { frameAnchor: "top", dy: -LEGEND_HEIGHT } as const;
    const left = dx + (at - (series.length - 1) / 2) * step - (CHARACTER_WIDTH * (name?.length ?? 0)) / 2;
    return [
      Plot.text([fill ? "■" : marker ? "●" : "―"], { ...place, fill: color, dx: left - 3 }),
      Plot.text([name], { ...place, textAnchor: "start", dx: left + 6 }),
    ];
  });
}

export function drawChart(book: Book, chart: HostChart, width: number, height: number): Element {
  const { kind, series, xAxis, yAxis } = chart;
  const categories = cellsIn(book, chart, series[0]?.x);
  const isByPosition = kind !== undefined && !xAxis.dates;
  const points = series.map(({ x, y }) => {
    const ys = cellsIn(book, chart, y).map(asNumber);
    return cellsIn(book, chart, x).map((value, at): Point => [isByPosition ? at : asNumber(value), ys[at]]);
  });
  const spans = stacked(chart, points);
  const xs = points.flat().map(([x]) => x);
  const ys = series.flatMap(({ fill }, at) => (fill ? spans[at].map(({ to }) => to) : points[at].map(([, y]) => y)));
  const [along, values] = [kind ? categoryScale(chart, categories) : valueScale(xAxis, xs), valueScale(yAxis, ys)];
  const isBars = kind === "bars";
  const longest = Math.max(...categories.map((label) => String(label).length));
  const marginTop = TITLE_HEIGHT + (chart.legend ? LEGEND_HEIGHT : 0);
  const marginLeft = isBars ? 20 + CHARACTER_WIDTH * longest : yAxis.hidden ? 16 : 72;
  const marginRight = 30;
  const toCentre = (marginRight - marginLeft) / 2;
  const inLegend = series.filter(({ inLegend = true }) => inLegend);
  return Plot.plot({
    width,
    height,
    marginTop,
    marginLeft,
    marginRight,
    marginBottom: (isBars ? yAxis : xAxis).title ? 44 : 28,
    style: { font: "12px Calibri, Carlito, sans-serif" },
    x: isBars ? values : along,
    y: isBars ? along : { ...values, tickSpacing: 35 },
    marks: [
      Plot.text([chart.title ?? ""], { frameAnchor: "top", dx: toCentre, dy: 9 - marginTop, fontSize: 15 }),
      chart.legend ? legendOf(inLegend, width, toCentre) : null,
      isBars ? Plot.ruleX([0], { stroke: "#999" }) : null,
      series.map((one, at) => (isBars ? barMarks : areaMarks)(one, spans[at])),
      series.map((one, at) => lineMarks(one, points[at])),
    ],
  });
}
