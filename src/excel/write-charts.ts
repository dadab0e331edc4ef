import type { Axis, Chart, ChartSeries } from "../plan/plan";
import { oneCell, columnAfter, rowAfter } from "./areas";
import { rangeOf, resultOf } from "./exchange";
import { ACTION_BYTES, type WriteStep } from "./write-cells";

const TEXT = "#404040";
const FRAME = "#D9D9D9";
const GRIDLINE = "#EBEBEB";
const LABEL_POSITIONS = { left: "Left", right: "Right", top: "Top" } as const;

/** A chart reads a leading `=` as a link to a cell, and has no apostrophe to prevent it; a zero-width space does. */
const chartText = (text: string) => text.replace(/^(?==)/, "\u200b").slice(0, 255);

function addSeries(sheet: Excel.Worksheet, chart: Excel.Chart, plan: ChartSeries): void {
  const series = chart.series.add(chartText(plan.name));
  series.setXAxisValues(rangeOf(sheet, plan.x));
  series.setValues(rangeOf(sheet, plan.y));
  // An added series does not always take the type of its chart.
  series.chartType = !plan.line ? "XYScatter" : plan.marker ? "XYScatterLines" : "XYScatterLinesNoMarkers";
}

/** Adds a chart with its data. The series that Excel guesses from the first source stay until `dropGuessedSeries`. */
export const chartStep = (plan: Chart): WriteStep => ({
  bytes: (10 + 6 * plan.series.length) * ACTION_BYTES,
  run(sheet) {
    const { area } = plan;
    const chart = sheet.charts.add("XYScatter", rangeOf(sheet, plan.series[0].y), "Columns");
    // The numbers will be in hidden columns.
    chart.plotVisibleOnly = false;
    chart.displayBlanksAs = "NotPlotted";
    chart.title.text = chartText(plan.title);
    chart.setPosition(
      rangeOf(sheet, oneCell(area.row, area.column)),
      rangeOf(sheet, oneCell(rowAfter(area) - 1, columnAfter(area) - 1)),
    );
    for (const series of plan.series) addSeries(sheet, chart, series);
  },
});

/** Asks how many series the chart has beyond those planned. */
export function askGuessedSeries(sheet: Excel.Worksheet, plan: Chart, index: number): () => number {
  const count = resultOf(sheet.charts.getItemAt(index).series.getCount());
  return () => count() - plan.series.length;
}

export function dropGuessedSeries(sheet: Excel.Worksheet, index: number, guessed: number): void {
  for (let at = guessed - 1; at >= 0; at--) sheet.charts.getItemAt(index).series.getItemAt(at).delete();
}

function setFont(font: Excel.ChartFont, size: number, bold = false): void {
  font.size = size;
  font.color = TEXT;
  font.bold = bold;
}

function styleFrame(chart: Excel.Chart, plan: Chart, index: number): void {
  chart.legend.visible = plan.legend ?? false;
  if (plan.legend) chart.legend.position = "Bottom";
  setFont(chart.title.format.font, 11, true);
  chart.format.border.color = FRAME;
  // Chart has no alternative text, so a screen reader announces the name.
  chart.name = `${index + 1}. ${plan.title}`.slice(0, 31);
}

function styleAxis(axis: Excel.ChartAxis, plan: Axis): void {
  if (plan.title) axis.title.text = chartText(plan.title);
  if (plan.min !== undefined) axis.minimum = plan.min;
  if (plan.max !== undefined) axis.maximum = plan.max;
  if (plan.majorUnit !== undefined) axis.majorUnit = plan.majorUnit;
  axis.majorGridlines.visible = !plan.hidden;
  if (plan.hidden) {
    axis.visible = false;
    return;
  }
  // At the edge of the plot, not along a zero line that runs through the points.
  axis.tickLabelPosition = "Low";
  if (plan.numberFormat) axis.numberFormat = plan.numberFormat;
  axis.majorGridlines.format.line.color = GRIDLINE;
  axis.format.line.color = FRAME;
  setFont(axis.format.font, 9);
  if (plan.title) setFont(axis.title.format.font, 9);
}

function styleLine(series: Excel.ChartSeries, { color, line }: ChartSeries): void {
  if (!line) return;
  series.format.line.color = color;
  // Excel throws on a fraction of a point.
  series.format.line.weight = Math.max(1, Math.round(line.weight));
  if (line.dashed) series.format.line.lineStyle = "Dash";
}

function styleMarkers(series: Excel.ChartSeries, { color, marker }: ChartSeries): void {
  series.markerStyle = marker ? "Circle" : "None";
  if (!marker) return;
  series.markerSize = Math.min(72, Math.max(2, Math.round(marker.size)));
  series.markerBackgroundColor = color;
  series.markerForegroundColor = color;
}

function labelSeries(series: Excel.ChartSeries, { label }: ChartSeries): void {
  if (!label) return;
  series.hasDataLabels = true;
  series.dataLabels.showSeriesName = true;
  series.dataLabels.showValue = false;
  series.dataLabels.position = LABEL_POSITIONS[label];
  setFont(series.dataLabels.format.font, 9);
}

/** A chart's looks, in parts that can each fail alone: some builds of Excel throw on marker and axis settings. */
export function chartStyling(plan: Chart, index: number): ((sheet: Excel.Worksheet) => void)[] {
  const eachSeries = (style: typeof styleLine) => (chart: Excel.Chart) =>
    plan.series.forEach((series, at) => style(chart.series.getItemAt(at), series));
  const parts = [
    (chart: Excel.Chart) => styleFrame(chart, plan, index),
    (chart: Excel.Chart) => styleAxis(chart.axes.categoryAxis, plan.xAxis),
    (chart: Excel.Chart) => styleAxis(chart.axes.valueAxis, plan.yAxis),
    eachSeries(labelSeries),
    eachSeries(styleLine),
    eachSeries(styleMarkers),
  ];
  return parts.map((part) => (sheet) => part(sheet.charts.getItemAt(index)));
}
