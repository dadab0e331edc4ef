import { areaAddress } from "../plan/address";
import { oneCell } from "../excel/areas";
import { emptyPlan } from "../plan/empty-plan";
import type { Area, Chart, PlanCell, ChartSeries, SheetPlan } from "../plan/plan";

/** Made up so that it can be worked by hand: Cov(x, y) / Var(x) = 6 / 10. It has a true zero and an empty cell. */
const DATA: PlanCell[][] = [
  ["x", "y"],
  [0, 2],
  [1, 4],
  [9, null],
  [2, 5],
  [3, 4],
  [4, 5],
];
export const KNOWN_COEFFICIENTS = [2.8, 0.6];

export const LABELS = ["001", "1/2", "=x", "-x", "(1)", "'x"];

/** Two series with a gap, in hidden columns. */
export const PLOTTED = { Points: [2, null, 7], Line: [3, null, 8] };

/** Where things lie on the scratch sheet. */
export const AT = {
  data: { row: 0, column: 0, rows: DATA.length, columns: 2 },
  x: { row: 0, column: 0, rows: DATA.length, columns: 1 },
  y: { row: 0, column: 1, rows: DATA.length, columns: 1 },
  empty: oneCell(3, 1),
  error: oneCell(0, 3),
  entity: oneCell(1, 3),
  date: oneCell(2, 3),
  spill: { row: 3, column: 3, rows: 3, columns: 1 },
  labels: { row: 8, column: 0, rows: 1, columns: LABELS.length },
  table: { row: 10, column: 0, rows: 3, columns: 1 },
  chartData: { row: 0, column: 8, rows: 3, columns: 3 },
  /** Each formula that is tried gets a cell of this column, with room to spill. */
  formulas: oneCell(15, 0),
  /** The first of as many empty cells as a check wants. */
  unused: oneCell(0, 12),
} satisfies Record<string, Area>;

export const ref = (area: Area): string => areaAddress(area);

const at = ({ row, column }: Area, cells: PlanCell[][]) => ({ row, column, cells });

const series = (name: string, offset: number): ChartSeries => ({
  name,
  x: { ...AT.chartData, columns: 1 },
  y: { ...AT.chartData, column: AT.chartData.column + offset, columns: 1 },
  color: "#1F4E79",
  ...(name === "Line" ? { line: { weight: 1 } } : { marker: { size: 5 } }),
});

const [POINTS, LINE] = Object.keys(PLOTTED).map((name, index) => series(name, index + 1));
const FILLED: ChartSeries[] = [
  { ...POINTS, marker: undefined, fill: "clear", inLegend: false },
  { ...POINTS, marker: undefined, fill: "solid" },
];

/** One of each kind that a report may hold, so that Excel is asked for every setting. */
const CHARTS: Omit<Chart, "title" | "area" | "yAxis">[] = [
  { xAxis: {}, series: [POINTS, LINE] },
  { kind: "bars", xAxis: {}, legend: true, series: [FILLED[0], { ...FILLED[1], texts: ["a", "b", "c"] }] },
  {
    kind: "lines",
    xAxis: { dates: { base: "days", ticks: "days" }, majorUnit: 1 },
    legend: true,
    series: [...FILLED, LINE],
  },
];

export const scratchPlan = (): SheetPlan => ({
  ...emptyPlan("OLS check"),
  blocks: [
    at(AT.data, DATA),
    at(AT.error, [[{ formula: "=NA()" }]]),
    at(AT.date, [[{ formula: "=DATE(2000,1,1)" }]]),
    at(AT.spill, [[{ formula: `=SEQUENCE(${AT.spill.rows})` }]]),
    at(AT.labels, [LABELS]),
    at(AT.table, [["Amount"], [1], [2]]),
    at(
      AT.chartData,
      PLOTTED.Points.map((y, row) => [row + 1, y, PLOTTED.Line[row]]),
    ),
  ],
  hiddenColumns: [{ first: AT.chartData.column, count: AT.chartData.columns }],
  charts: CHARTS.map((chart, index) => ({
    title: "Checking this Excel",
    area: { row: 10 + 12 * index, column: 4, rows: 12, columns: 4 },
    yAxis: {},
    ...chart,
  })),
});
