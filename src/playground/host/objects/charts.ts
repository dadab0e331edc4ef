import { boundsOf, withColumns } from "../../../excel/areas";
import type { Axis } from "../../../plan/plan";
import type { HostChart, HostSeries, Reference } from "../grid";
import { between, chosen, colour, demand, found, holder, Remote } from "../remote";
import type { Sheet } from "../sheet";
import type { RemoteRange } from "./range";
import type { BatchScope } from "./scope";

const MOST_SERIES = 255;

/** Excel reads a leading `=` in a chart's text as a link to a cell. */
function chartText(text: string): string {
  demand(!text.startsWith("=") && text.length <= 255, `A chart cannot show "${text}".`);
  return text;
}

const fontSize = (size: number) => between(size, 1, 409);
const isBoolean = (value: boolean) => demand(typeof value === "boolean", `${value} is not true or false.`);

/** Fonts, gridlines and frames are checked but not recorded: the grid draws its own. */
const font = () => new Remote("ChartFont", { set: { Size: fontSize, Color: colour, Bold: isBoolean } });
const thinLine = () => new Remote("ChartLineFormat", { set: { Color: colour } });

const title = (type: string, owner: { title?: string }) =>
  new Remote(type, {
    get: { Format: () => holder(`${type}Format`, { Font: font() }) },
    set: { Text: (text: string) => (owner.title = chartText(text)) },
  });

const DATE_UNITS = { Days: "days", Months: "months", Years: "years" } as const;

/** What only an axis of labels or dates takes. */
function categorySettings(axis: Axis) {
  const setUnit = (which: "base" | "ticks") => (unit: string) => {
    found(axis.dates, "The date axis")[which] = chosen(unit, DATE_UNITS);
  };
  return {
    CategoryType: (type: string) =>
      (axis.dates = chosen(type, { DateAxis: { base: "days", ticks: "days" } as const, TextAxis: undefined })),
    BaseTimeUnit: setUnit("base"),
    MajorTimeUnitScale: setUnit("ticks"),
    TickLabelSpacing: (count: number) => (axis.majorUnit = between(count, 1, 31_999)),
    TickMarkSpacing: (count: number) => between(count, 1, 31_999),
    ReversePlotOrder: isBoolean,
    IsBetweenCategories: isBoolean,
  };
}

const axisObject = (axis: Axis, hasCategories = false) =>
  new Remote("ChartAxis", {
    get: {
      Title: () => title("ChartAxisTitle", axis),
      Format: () => holder("ChartAxisFormat", { Font: font(), Line: thinLine() }),
      MajorGridlines: () =>
        new Remote("ChartGridlines", {
          get: { Format: () => holder("ChartGridlinesFormat", { Line: thinLine() }) },
          set: { Visible: isBoolean },
        }),
    },
    set: {
      Minimum: (value: number) => (axis.min = between(value, -Number.MAX_VALUE, axis.max ?? Number.MAX_VALUE)),
      Maximum: (value: number) => (axis.max = between(value, axis.min ?? -Number.MAX_VALUE, Number.MAX_VALUE)),
      MajorUnit: (value: number) => (axis.majorUnit = between(value, Number.MIN_VALUE, Number.MAX_VALUE)),
      NumberFormat: (format: string) => (axis.numberFormat = format),
      Visible: (isVisible: boolean) => (axis.hidden = !isVisible),
      TickLabelPosition: (position: string) => chosen(position, { Low: true, High: true }),
      ...(hasCategories && categorySettings(axis)),
    },
  });

const MARKED = { marker: { size: 5 }, line: { weight: 1.5 } };
const FILLED = { marker: undefined, fill: "solid" };

/** The types of series that go together in each kind of chart. */
const SERIES_TYPES: Record<string, Record<string, object>> = {
  scatter: {
    XYScatter: { ...MARKED, line: undefined },
    XYScatterLines: MARKED,
    XYScatterLinesNoMarkers: { ...MARKED, marker: undefined },
  },
  lines: { Line: { ...MARKED, marker: undefined }, LineMarkers: MARKED, AreaStacked: FILLED },
  bars: { BarStacked: FILLED },
};

/** A chart leaves out hidden columns unless it is told not to. */
function plottedValues({ book }: BatchScope, chart: HostChart, source: Reference | undefined): string[] {
  if (!source) return [];
  const sheet = book.sheet(source.sheetId);
  const isHidden = sheet.layout.hiddenColumns.some(
    ({ first, count }) => first <= source.column && source.column < first + count,
  );
  return isHidden && chart.plotVisibleOnly
    ? []
    : sheet
        .values(source)
        .flat()
        .map((value) => String(value ?? ""));
}

function seriesObject(scope: BatchScope, chart: HostChart, series: HostSeries): Remote {
  const vector = ({ reference }: RemoteRange) => {
    demand(reference.rows === 1 || reference.columns === 1, "A series takes one row or one column.");
    return reference;
  };
  const paint = (value: string) => (series.color = colour(value));
  // Formatting a line makes it appear, whatever the type of the series.
  const drawLine = (line: Partial<HostSeries["line"]>) => (series.line = { weight: 1.5, ...series.line, ...line });
  const line = new Remote("ChartLineFormat", {
    set: {
      Color: (value: string) => paint(value) && drawLine({}),
      Weight: (weight: number) => {
        demand(Number.isInteger(weight), "The weight of a line is a whole number.");
        drawLine({ weight: between(weight, 0, 1_584) });
      },
      LineStyle: (style: string) => drawLine({ dashed: chosen(style, { Dash: true, Continuous: false }) }),
    },
  });
  const fill = new Remote("ChartFill", {
    call: { SetSolidColor: (value: string) => void paint(value), Clear: () => void (series.fill = "clear") },
  });
  const point = (at: number) => {
    between(at, 0, (series.y?.rows ?? 0) - 1);
    const Text = (text: string) => (found(series.texts, "The data label")[at] = chartText(text));
    return holder("ChartPoint", { DataLabel: new Remote("ChartDataLabel", { set: { Text } }) });
  };
  const labels = new Remote("ChartDataLabels", {
    get: { Format: () => holder("ChartDataLabelFormat", { Font: font() }) },
    set: {
      ShowSeriesName: isBoolean,
      ShowValue: isBoolean,
      Position: (position: string) => {
        demand(series.label, "The series has no data labels.");
        const asBar = () => chosen(position, { InsideBase: { label: undefined, texts: [] } });
        if (chart.kind === "bars") Object.assign(series, asBar());
        else series.label = chosen(position, { Left: "left", Right: "right", Top: "top" } as const);
      },
    },
  });
  return new Remote("ChartSeries", {
    get: {
      Name: () => series.name,
      Format: () => holder("ChartSeriesFormat", { Line: line, Fill: fill }),
      Points: () => new Remote("ChartPointsCollection", { call: { GetItemAt: point } }),
      DataLabels: () => labels,
    },
    set: {
      ChartType: (type: string) =>
        Object.assign(series, structuredClone(chosen(type, SERIES_TYPES[chart.kind ?? "scatter"]))),
      InvertIfNegative: isBoolean,
      Overlap: (percent: number) => between(percent, -100, 100),
      GapWidth: (percent: number) => between(percent, 0, 500),
      MarkerStyle: (style: string) => (series.marker = chosen(style, { None: undefined, Circle: { size: 5 } })),
      MarkerSize: (size: number) => {
        demand(Number.isInteger(size), "The size of a marker is a whole number.");
        series.marker &&= { size: between(size, 2, 72) };
      },
      MarkerBackgroundColor: paint,
      MarkerForegroundColor: paint,
      HasDataLabels: (has: boolean) => (series.label = has ? "right" : undefined),
    },
    call: {
      SetXAxisValues: (range: RemoteRange) => void (series.x = vector(range)),
      SetValues: (range: RemoteRange) => void (series.y = vector(range)),
      GetDimensionValues: (dimension: string) =>
        plottedValues(scope, chart, chosen(dimension, { XValues: series.x, YValues: series.y })),
      Delete: () => void chart.series.splice(chart.series.indexOf(series), 1),
    },
  });
}

const seriesCollection = (scope: BatchScope, chart: HostChart) =>
  new Remote("ChartSeriesCollection", {
    items: () => chart.series.map((series) => seriesObject(scope, chart, series)),
    call: {
      GetCount: () => chart.series.length,
      GetItemAt: (index: number) => seriesObject(scope, chart, found(chart.series[index], "The series")),
      Add: (name: string) => {
        const series = { name: chartText(name), marker: { size: 5 } };
        demand(chart.series.push(series) <= MOST_SERIES, "A chart takes 255 series.");
        return seriesObject(scope, chart, series);
      },
    },
  });

function legendEntries({ series }: HostChart): Remote {
  const entry = (at: number) =>
    new Remote("ChartLegendEntry", {
      set: { Visible: (isVisible: boolean) => (found(series[at], "The entry").inLegend = isVisible) },
    });
  return new Remote("ChartLegendEntryCollection", { call: { GetItemAt: entry } });
}

const chartObject = (scope: BatchScope, chart: HostChart) =>
  new Remote("Chart", {
    id: chart.id,
    get: {
      Series: () => seriesCollection(scope, chart),
      Title: () => title("ChartTitle", chart),
      Axes: () =>
        holder("ChartAxes", {
          CategoryAxis: axisObject(chart.xAxis, chart.kind !== undefined),
          ValueAxis: axisObject(chart.yAxis),
        }),
      Format: () => holder("ChartAreaFormat", { Border: new Remote("ChartBorder", { set: { Color: colour } }) }),
      Legend: () =>
        new Remote("ChartLegend", {
          get: { LegendEntries: () => legendEntries(chart) },
          set: {
            Visible: (isVisible: boolean) => (chart.legend = isVisible),
            Position: (position: string) => chosen(position, { Bottom: true }),
          },
        }),
    },
    set: {
      Name: (name: string) => (chart.name = name),
      PlotVisibleOnly: (only: boolean) => (chart.plotVisibleOnly = only),
      DisplayBlanksAs: (how: string) => chosen(how, { NotPlotted: true }),
    },
    call: {
      SetPosition: (start: RemoteRange, end: RemoteRange) => void (chart.area = boundsOf([start.area, end.area])),
    },
  });

/** A new chart has a series for each column of its source, whether the add-in wants them or not. */
function guessedChart({ reference }: RemoteRange, number: number): HostChart {
  const series = Array.from({ length: reference.columns }, (_, at) => ({
    name: `Series${at + 1}`,
    y: { ...reference, ...withColumns(reference, reference.column + at, reference.column + at + 1) },
    marker: { size: 5 },
  }));
  const area = { row: 0, column: 0, rows: 15, columns: 8 };
  const name = `Chart ${number}`;
  return { id: name, name, area, xAxis: {}, yAxis: {}, series, legend: true, plotVisibleOnly: true };
}

export const chartCollection = (scope: BatchScope, sheet: Sheet): Remote =>
  new Remote("ChartCollection", {
    call: {
      GetItemAt: (index: number) => chartObject(scope, found(scope.layoutOf(sheet).charts[index], "The chart")),
      Add: (type: string, source: RemoteRange) => {
        const kind = chosen(type, { XYScatter: undefined, BarStacked: "bars", Line: "lines" } as const);
        const { charts } = scope.layoutOf(sheet);
        const chart = { ...guessedChart(source, charts.length + 1), kind };
        charts.push(chart);
        return chartObject(scope, chart);
      },
    },
  });
