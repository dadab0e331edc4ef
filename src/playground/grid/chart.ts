// A chart that the add-in made, drawn as Excel would draw it.
import * as Plot from "@observablehq/plot";
import { format } from "numfmt";
import type { Axis } from "../../plan/plan";
import type { Book } from "../host/book";
import type { HostChart, HostSeries, Reference } from "../host/grid";
import { findSheet, pixels } from "./cells";

type Point = [number, number];

const DEFAULT_COLOR = "#4472C4";
const TITLE_HEIGHT = 34;
const LEGEND_HEIGHT = 22;
const LABELS = {
  left: { textAnchor: "end", dx: -7 },
  right: { textAnchor: "start", dx: 7 },
  top: { textAnchor: "middle", dy: -12 },
} as const;

function numbersIn(book: Book, chart: HostChart, reference?: Reference): number[] {
  const sheet = reference && findSheet(book, reference.sheetId);
  if (!sheet) return [];
  const { hiddenColumns } = sheet.layout;
  const isHidden = hiddenColumns.some(
    ({ first, count }) => reference.column >= first && reference.column < first + count,
  );
  if (isHidden && chart.plotVisibleOnly) return [];
  return sheet
    .values(reference)
    .flat()
    .map((value) => (typeof value === "number" ? value : NaN));
}

function marksOf({ name, color = DEFAULT_COLOR, line, marker, label }: HostSeries, points: Point[]): Plot.Markish {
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

function scaleOf(axis: Axis, values: number[]): Plot.ScaleOptions {
  const finite = values.filter(Number.isFinite).sort((a, b) => a - b);
  return {
    type: "linear",
    domain: [axis.min ?? finite[0] ?? 0, axis.max ?? finite.at(-1) ?? 1],
    nice: axis.min === undefined && axis.max === undefined,
    grid: !axis.hidden,
    label: axis.title ?? null,
    labelAnchor: "center",
    labelArrow: "none",
    tickSize: 0,
    tickSpacing: 55,
    ticks: axis.majorUnit ? Plot.numberInterval(axis.majorUnit) : undefined,
    tickFormat: (value: number) => format(axis.numberFormat ?? "General", value),
    ...(axis.hidden && { axis: null }),
  };
}

function legendOf(series: HostSeries[], width: number): Plot.Markish {
  const step = Math.min(150, (width - 80) / series.length);
  return series.map(({ name, color = DEFAULT_COLOR, marker }, at) =>
    Plot.text([`${marker ? "●" : "―"} ${name}`], {
      frameAnchor: "top",
      fill: color,
      dx: (at - (series.length - 1) / 2) * step,
      dy: -LEGEND_HEIGHT,
    }),
  );
}

export function drawChart(book: Book, chart: HostChart, width: number, height: number): Element {
  const points = chart.series.map(({ x, y }) => {
    const ys = numbersIn(book, chart, y);
    return numbersIn(book, chart, x).map((value, at): Point => [value, ys[at]]);
  });
  const marginTop = TITLE_HEIGHT + (chart.legend ? LEGEND_HEIGHT : 0);
  const marginLeft = chart.yAxis.hidden ? 16 : 72;
  return Plot.plot({
    width,
    height,
    marginTop,
    marginLeft,
    marginBottom: 44,
    style: { font: "12px Calibri, Carlito, sans-serif" },
    x: scaleOf(
      chart.xAxis,
      points.flat().map(([x]) => x),
    ),
    y: {
      ...scaleOf(
        chart.yAxis,
        points.flat().map(([, y]) => y),
      ),
      tickSpacing: 35,
    },
    marks: [
      Plot.text([chart.title ?? ""], {
        frameAnchor: "top",
        dx: (20 - marginLeft) / 2,
        dy: 9 - marginTop,
        fontSize: 15,
      }),
      chart.legend ? legendOf(chart.series, width) : null,
      chart.series.map((series, at) => marksOf(series, points[at])),
    ],
  });
}
