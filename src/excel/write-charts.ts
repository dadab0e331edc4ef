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

const DATE_UNITS = { days: "Days", months: "Months", years: "Years" } as const;
const CHART_TYPES = { scatter: "XYScatter", bars: "BarStacked", lines: "Line" } as const;
/** Between bars, as a percentage of their thickness. */
const BAR_GAP = 55;

function seriesType({ kind }: Chart, { line, marker, fill }: ChartSeries) {
  if (kind === "bars") return "BarStacked";
  if (kind === "lines") return fill ? "AreaStacked" : marker ? "LineMarkers" : "Line";
  return !line ? "XYScatter" : marker ? "XYScatterLines" : "XYScatterLinesNoMarkers";
}

function addSeries(sheet: Excel.Worksheet, chart: Excel.Chart, whole: Chart, plan: ChartSeries): void {
  const series = chart.series.add(chartText(plan.name));
  series.setXAxisValues(rangeOf(sheet, plan.x));
  series.setValues(rangeOf(sheet, plan.y));
  // An added series does not always take the type of its chart.
  series.chartType = seriesType(whole, plan);
}

/** Adds a chart with its data. The series that Excel guesses from the first source stay until `dropGuessedSeries`. */
export const chartStep = (plan: Chart): WriteStep => ({
  bytes: (10 + 6 * plan.series.length) * ACTION_BYTES,
  run(sheet) {
    const { area } = plan;
    const chart = sheet.charts.add(CHART_TYPES[plan.kind ?? "scatter"], rangeOf(sheet, plan.series[0].y), "Columns");
    // The numbers will be in hidden columns.
    chart.plotVisibleOnly = false;
    chart.displayBlanksAs = "NotPlotted";
    chart.title.text = chartText(plan.title);
    chart.setPosition(
      rangeOf(sheet, oneCell(area.row, area.column)),
      rangeOf(sheet, oneCell(rowAfter(area) - 1, columnAfter(area) - 1)),
    );
    for (const series of plan.series) addSeries(sheet, chart, plan, series);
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

/** The axis of labels or dates. Its scale is set after its type, which decides what the scale means. */
function styleCategories(axis: Excel.ChartAxis, { kind, xAxis: { dates, majorUnit, ...looks } }: Chart): void {
  axis.categoryType = dates ? "DateAxis" : "TextAxis";
  if (kind === "bars") axis.reversePlotOrder = true;
  else axis.isBetweenCategories = false;
  if (dates) {
    axis.baseTimeUnit = DATE_UNITS[dates.base];
    axis.majorTimeUnitScale = DATE_UNITS[dates.ticks];
    axis.majorUnit = majorUnit;
  } else {
    axis.tickLabelSpacing = axis.tickMarkSpacing = majorUnit ?? 1;
  }
  styleAxis(axis, looks);
  axis.majorGridlines.visible = false;
}

function styleValues(axis: Excel.ChartAxis, { kind, yAxis }: Chart): void {
  styleAxis(axis, yAxis);
  // Bars run from the top down, which would take the scale to the top with them.
  if (kind === "bars" && !yAxis.hidden) axis.tickLabelPosition = "High";
}

function styleFill(series: Excel.ChartSeries, { color, fill }: ChartSeries): void {
  if (fill === "solid") series.format.fill.setSolidColor(color);
  if (fill === "clear") series.format.fill.clear();
}

function styleBars(series: Excel.ChartSeries): void {
  series.invertIfNegative = false;
  series.overlap = 100;
  series.gapWidth = BAR_GAP;
}

function writeTexts(series: Excel.ChartSeries, { texts }: ChartSeries): void {
  if (!texts) return;
  series.hasDataLabels = true;
  series.dataLabels.position = "InsideBase";
  setFont(series.dataLabels.format.font, 9);
  texts.forEach((text, at) => (series.points.getItemAt(at).dataLabel.text = chartText(text || " ")));
}

function styleLine(series: Excel.ChartSeries, { color, line }: ChartSeries): void {
  if (!line) return;
  series.format.line.color = color;
  // Excel throws on a fraction of a point.
  series.format.line.weight = Math.max(1, Math.round(line.weight));
  if (line.dashed) series.format.line.lineStyle = "Dash";
}

function styleMarkers(series: Excel.ChartSeries, { color, marker, fill }: ChartSeries): void {
  if (fill) return;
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
    ({ axes }: Excel.Chart) =>
      plan.kind ? styleCategories(axes.categoryAxis, plan) : styleAxis(axes.categoryAxis, plan.xAxis),
    ({ axes }: Excel.Chart) => styleValues(axes.valueAxis, plan),
    ...(plan.kind ? [eachSeries(styleFill)] : []),
    ...(plan.kind === "bars" ? [eachSeries(styleBars), eachSeries(writeTexts)] : []),
    ({ legend }: Excel.Chart) =>
      plan.series.forEach(
        ({ inLegend = true }, at) => inLegend || (legend.legendEntries.getItemAt(at).visible = false),
      ),
    eachSeries(labelSeries),
    eachSeries(styleLine),
    eachSeries(styleMarkers),
  ];
  return parts.map((part) => (sheet) => part(sheet.charts.getItemAt(index)));
}
