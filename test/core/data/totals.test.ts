import { readTable } from "../../../src/core/data/read-table";
import { Random } from "../../../src/samples/random";
import { onSheet, problemOf, tableOf } from "../../support/cells";

const HEADER = ["Region", "Sales", "Price", "Staff"];
const random = new Random(88_172_645);
const group = (label, rows = 5): unknown[][] =>
  Array.from({ length: rows }, () => [
    label,
    Math.round(random.normal(900, 150)),
    Math.round(random.normal(500, 90)) / 100,
    1 + random.count(2),
  ]);
const [EAST, NORTH, SOUTH, WEST] = ["East", "North", "South", "West"].map((label) => group(label));
const ALL = [...EAST, ...NORTH, ...SOUTH, ...WEST];

const sum = (values) => values.reduce((a, b) => a + b);
const mean = (values) => sum(values) / values.length;
/** Rows made here are the ones that must be left out. */
const summaries = new Set();
function summary(label, rows, ...ways) {
  const row = [
    label,
    ...[1, 2, 3].map((column) => (ways[column - 1] ?? ways[0] ?? sum)(rows.map((cells) => cells[column]))),
  ];
  summaries.add(row);
  return row;
}
const withTotal = (rows, label = `${rows[0][0]} Total`) => [...rows, summary(label, rows)];

const totalsIn = (table) => Array.from(table.skipped.find(({ reason }) => reason === "total")?.rows ?? []);
const planted = (rows) => rows.flatMap((row, at) => (summaries.has(row) ? [at] : []));
const rounded = (values) => Math.round(100 * mean(values)) / 100;
const CARE = ALL.map((row, at) => (at % 3 ? row : ["Total Care", ...row.slice(1)]));
const WINE = ALL.with(7, ["Total Wine Co", 850, 4.5, 2]);
const LONE = group("Isles", 1);

describe.each([
  ["a total", withTotal(ALL, "Total")],
  ["a total under an empty row", [...ALL, [null, null, null, null], summary("TOTAL:", ALL)]],
  ["a total on top", [summary("All regions", ALL), ...ALL]],
  ["a total with an average and a ratio", [...ALL, summary("Grand Total", ALL, sum, mean, () => 0.37)]],
  [
    "a total with two ratios",
    [
      ...ALL,
      summary(
        "Total",
        ALL,
        sum,
        () => 4.9,
        () => 0.37,
      ),
    ],
  ],
  ["a rounded average", [...ALL, summary("Average", ALL, rounded)]],
  [
    "a block of statistics",
    [...withTotal(ALL, "Sum"), summary("Mean", ALL, mean), summary("Max", ALL, (values) => Math.max(...values))],
  ],
  ["subtotals", [...[EAST, NORTH, SOUTH, WEST].flatMap((rows) => withTotal(rows)), summary("Grand Total", ALL)]],
  ["subtotals of one name", [EAST, NORTH, LONE, WEST].flatMap((rows) => withTotal(rows, "Subtotal"))],
  ["subtotals in other languages", [...withTotal(EAST, "Total Est"), ...withTotal(WEST, "West Ergebnis")]],
  [
    "subtotals above their groups",
    [
      ...[EAST, WEST].flatMap((rows) => [summary(`${rows[0][0]} total`, rows), ...rows]),
      summary("Total", [...EAST, ...WEST]),
    ],
  ],
  [
    "a total and an average for each group",
    [EAST, WEST].flatMap((rows) => [...withTotal(rows), summary("Average", rows, mean)]),
  ],
  ["a group without a subtotal", [...withTotal(EAST), ...LONE, ...withTotal(WEST)]],
  [
    "nested subtotals",
    [
      ...[
        [EAST, NORTH],
        [SOUTH, WEST],
      ].flatMap((groups, half) => [
        ...groups.flatMap((rows) => withTotal(rows)),
        summary(`H${half} Total`, groups.flat()),
      ]),
      summary("Grand Total", ALL),
    ],
  ],
  ["a level called Total Care, and a total", withTotal(CARE, "Total")],
  [
    "a level called Total Care, and subtotals",
    [...withTotal(CARE.slice(0, 10), "Total H1"), ...withTotal(CARE.slice(10), "Total H2")],
  ],
  ["a customer called Total Wine, and a total", withTotal(WINE, "Total")],
  ["an unlabelled total", withTotal(ALL, null)],
  ["an unlabelled total with a mean price", [...ALL, summary(null, ALL, sum, mean, sum)]],
  ["an unlabelled total and average", [...withTotal(ALL, null), summary(null, ALL, mean)]],
  ["a total under a name of its own", withTotal(ALL, "Company")],
  ["unlabelled subtotals", [EAST, NORTH].flatMap((rows) => withTotal(rows, null))],
  [
    "unlabelled subtotals and total",
    [...[EAST, NORTH.slice(3)].flatMap((rows) => withTotal(rows, null)), summary(null, [...EAST, ...NORTH.slice(3)])],
  ],
])("%s", (_, rows) => {
  test("is left out, and nothing else is", () => {
    expect(totalsIn(tableOf([HEADER, ...rows]))).toEqual(planted(rows));
  });

  test("is found among numbers kept as text", () => {
    const texts = rows.map((row) =>
      row.map((cell) => (typeof cell === "number" ? cell.toFixed(2).replace(".", ",") : cell)),
    );
    expect(totalsIn(tableOf([HEADER, ...texts]))).toEqual(planted(rows));
  });
});

test.each([
  ["a level called Total Care", CARE],
  ["a last row labelled Total with ordinary numbers", [...ALL, ["Total", 880, 5.1, 3]]],
  ["a rating of Average", ALL.map((row, at) => [["Good", "Average", "Poor"][at % 3], ...row.slice(1)])],
  ["an employee called Max", [...ALL, ["Max", 2000, 9, 9]]],
  ["the centre point of an experiment", [...ALL, summary(null, ALL, mean)]],
  ["an unlabelled sum of four rows", withTotal(EAST.slice(1), null)],
  ["an unlabelled sum in only some columns", [...ALL, summary(null, ALL, sum, () => 4.2, sum)]],
  ["a sum with an ordinary level", withTotal(ALL, "West")],
  ["replicates of 1, 2, 3", [1, 2, 3, 1, 2, 3].map((x) => [null, x, 2 * x, x])],
])("%s is data", (_, rows) => {
  expect(totalsIn(tableOf([HEADER, ...rows]))).toEqual([]);
});

test("totals=keep keeps a total", () => {
  expect(totalsIn(tableOf([HEADER, ...withTotal(ALL, "Total")], { totals: "keep" }))).toEqual([]);
});

test("a label in a column of numbers goes with its row", () => {
  const rows = withTotal(
    ALL.map((row, at) => [45322 + at, ...row.slice(1)]),
    "Total",
  );
  expect(tableOf([HEADER, ...rows]).numbers(0).values[ALL.length]).toBeNaN();
});

test("a total that does not add up is a question", () => {
  const grid = [HEADER, ...ALL, summary("Total", ALL.slice(0, 9)).with(0, "Total")];
  const { place, fixes } = problemOf(() => tableOf(grid));
  expect(place).toEqual({ row: ALL.length + 1, column: 0 });
  expect(fixes.map(({ options }) => totalsIn(tableOf(grid, options)))).toEqual([[ALL.length], []]);
});

test("a total of the rows that a filter shows is left out", () => {
  const block = onSheet([HEADER, ...EAST, ...WEST, summary("Total", EAST)]);
  expect(totalsIn(readTable({ ...block, hiddenRows: Int32Array.of(6, 7, 8, 9, 10) }, {}))).toEqual([10]);
});
