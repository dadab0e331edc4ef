// Sheets that would give a wrong number with no error, and the clean ones that look most like them.
import fc from "fast-check";
import { packCells } from "../../../src/core/data/cells";
import { isoDate } from "../../../src/core/data/dates";
import { readRanges, withLabels } from "../../../src/core/data/read-ranges";
import { readTable } from "../../../src/core/data/read-table";
import { parseOptions } from "../../../src/core/settings/parse";
import { Random } from "../../../src/samples/random";
import { gridOf, onSheet, problemOf, tableOf, valuesOf } from "../../support/cells";

const random = new Random(5_150_321);
const thirty = (make) => Array.from({ length: 30 }, (_, at) => make(at));
const PRICES = thirty(() => Math.round(random.normal(600, 100)) / 100);
const AMOUNTS = thirty(() => Math.round(random.normal(2500, 600)));
const RATINGS = thirty((at) => 1 + (at % 5));
const HEADER = ["Shop", "Price", "Spend"];
const BODY = thirty((at) => [`Shop ${at}`, PRICES[at], AMOUNTS[at]]);
const EMPTY = [null, null, null];

const planted = (values, ...cells) =>
  values.map((value, at) => (at % 7 === 3 && at < 7 * cells.length ? cells[(at - 3) / 7] : value));
const onTheSheet = (cells, options = "") => valuesOf(tableOf(gridOf({ v: cells }), parseOptions(options)).column(0));
const computed = (cells, options = "") =>
  readTable(packCells(gridOf({ id: thirty((at) => at + 1), v: cells })), parseOptions(options));
const pricesIn = (rows) => valuesOf(tableOf([HEADER, ...rows]).column(1)).filter((value) => value !== null);

describe("a code for not known", () => {
  test.each([
    [[-999, -999], PRICES],
    [[-99], AMOUNTS],
    [[9999], AMOUNTS],
    [[-1], AMOUNTS],
    [[99.9], PRICES],
    [[-1, -9], RATINGS],
    [[98, 99], RATINGS],
    [[88, 88], RATINGS],
    [[-999, 9999], PRICES.map((price) => price - 6)],
    [["-999"], PRICES],
  ])("%j is refused, and then left out or kept", (codes, clean) => {
    const cells = planted(clean, ...codes);
    const { cause, place, fixes } = problemOf(() => onTheSheet(cells));
    for (const code of codes) expect(cause).toContain(String(code));
    expect(place).toEqual({ row: 4, column: 0 });
    const [blank, kept] = fixes.map(({ options }) => valuesOf(tableOf(gridOf({ v: cells }), options).column(0)));
    expect(blank).toEqual(planted(clean, ...codes.map(() => null)));
    expect(kept).toEqual(cells.map(Number));
    expect(onTheSheet(cells, `missing=${codes.join(", ")}`)).toEqual(blank);
  });

  test.each([
    ["999 among amounts", planted(AMOUNTS, 999)],
    ["price points", thirty((at) => [19, 29, 49, 99][at % 4])],
    [
      "a best score of 99",
      planted(
        thirty((at) => 50 + at),
        99,
      ),
    ],
    ["a loss of 99 among others", planted(AMOUNTS, -99, -340)],
    ["one outlier of 77", planted(PRICES, 77)],
    ["a frost", thirty((at) => at - 1)],
    ["the levels of an experiment", thirty((at) => (at % 3) - 1)],
    ["one fee or none", thirty((at) => 99 * (at % 2))],
  ])("is not seen in %s", (_, cells) => expect(onTheSheet(cells)).toEqual(cells));

  test("is blank only in the column that is named, and a level where numbers are labels", () => {
    const table = tableOf(
      gridOf({ a: planted(RATINGS, 99), b: thirty((at) => 96 + at) }),
      parseOptions("missing=a: 99"),
    );
    expect([0, 1].map((at) => valuesOf(table.column(at))[3])).toEqual([null, 99]);
    expect(onTheSheet(planted(RATINGS, 99), "categories=v")[3]).toBe("99");
  });

  test("is never seen among bell-shaped amounts, which are not copied", () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e9 }), fc.constantFrom(0, 90, 950, 9900), (seed, mean) => {
        const draws = new Random(seed);
        const block = onSheet(gridOf({ v: thirty(() => Math.round(draws.normal(mean, 10 + mean / 10))) }));
        expect(readTable(block, {}).numbers(0).values.buffer).toBe(block.columns[0].numbers.buffer);
      }),
      { seed: 7 },
    );
  });
});

describe("zeros in a computed array", () => {
  const read = (cells, options = "") => valuesOf(computed(cells, options).column(1));
  const zeroed = planted(PRICES, 0, 0);

  test("are a question where a few lie apart", () => {
    expect(problemOf(() => read(zeroed)).message).toMatch(/"v" is 0 in 2 rows, first in row 5.*zeros=v: blank/);
    expect(read(zeroed, "zeros=v: blank")).toEqual(planted(PRICES, null, null));
    expect(read(zeroed, "zeros=real")).toEqual(zeroed);
    expect(onTheSheet(zeroed)).toEqual(zeroed);
  });

  test.each([
    ["the foot of a scale", thirty((at) => 100 * (at % 15))],
    ["half the rows", AMOUNTS.map((amount, at) => amount * (at % 2))],
    [
      "few different values",
      planted(
        RATINGS.map((rating) => rating + 20),
        0,
      ),
    ],
    ["gains and losses", planted(AMOUNTS, 0, -2000)],
    ["a column that kept its blanks", planted(PRICES, 0, null)],
  ])("stand, unchecked, as %s", (_, cells) => {
    expect(read(cells)).toEqual(cells);
    expect([computed(cells), computed(cells, "zeros=real")].map((table) => table.hasUncheckedZeros(1))).toEqual([
      true,
      false,
    ]);
  });

  test("stand in a column of weights, where either reading leaves the row out", () => {
    expect(read(zeroed, "weights=v")).toEqual(zeroed);
  });

  test("are blanks among texts, but not among other numbers that are labels, nor in a 0/1 column", () => {
    const regions = thirty((at) => ["East", 0, 0, "West", 0][at % 5]);
    expect(read(regions)).toEqual(regions.map((cell) => cell || null));
    expect(read(thirty((at) => [0, 1, "2+", "2+", "2+"][at % 5]))[0]).toBe("0");
    expect(
      read(
        thirty((at) => at % 2),
        "zeros=blank",
      )[0],
    ).toBe(0);
  });
});

describe("marks in most of a column", () => {
  const marked = (mark) => AMOUNTS.map((amount, at) => (at % 10 ? mark : amount));
  test.each([":", "..", "...", "…", "k.A."])("%s is missing", (mark) => {
    expect(pricesIn(BODY.map((row, at) => row.with(1, marked(mark)[at])))).toEqual(marked(null).filter(Boolean));
  });
  test.each(["<0.5", "(D)", "[x]", "**"])("%s is refused", (mark) => {
    expect(problemOf(() => pricesIn(BODY.map((row, at) => row.with(1, marked(mark)[at])))).cause).toContain(mark);
  });
});

describe("under the data", () => {
  const sum = (values) => values.reduce((a, b) => a + b);
  const foot = (label, of) => [label, of(PRICES), of(AMOUNTS)];
  const max = (values) => Math.max(...values);
  const median = (values) => sum(values.toSorted((a, b) => a - b).slice(14, 16)) / 2;
  const sd = (values) => Math.sqrt(sum(values.map((value) => (value - sum(values) / 30) ** 2)) / 29);
  const BUDGET = [foot("Budget", (values) => 1.1 * sum(values)), foot("Variance", (values) => -0.1 * sum(values))];

  test.each([
    [[foot("Max", max)]],
    [[foot("Lowest", (values) => Math.min(...values))]],
    [[EMPTY, foot("Median:", median)]],
    [[foot("Std. dev.", (values) => +sd(values).toFixed(2))]],
    [[foot("Écart-type", sd), foot("Skewness", () => 0.2), foot("Count", () => 30)]],
    [[foot("Total", sum), ...BUDGET]],
    [[foot("Gesamt", sum), ["Last year", 5, 2000]]],
    [[foot("Total", sum), [null, "Source: tills", null]]],
    [[foot(null, sum), [null, "Source: tills", null]]],
  ])("%j is left out", (rows) => expect(pricesIn([...BODY, ...rows])).toEqual(PRICES));

  test.each([
    [[["Max", max(PRICES), 2400]]],
    [[["Median Ltd", 6.66, 2400]]],
    [[foot("2024 Total", sum), ["Shop 31", 6.66, 2400]]],
    [[EMPTY, ["Shop 31", 6.66, 2400]]],
  ])("%j ends in data", (rows) => expect(pricesIn([...BODY, ...rows])).toEqual([...PRICES, rows.at(-1)[1]]));

  test("a Max who gives the best rating is data", () => {
    expect(pricesIn([...RATINGS.map((rating, at) => [`P${at}`, rating, 6 - rating]), ["Max", 5, 5]])).toHaveLength(31);
  });

  test.each([
    ["large numbers under a sum with no label", [foot(null, sum), ...BUDGET]],
    ["many rows under a total", [foot("Total", sum), ...BODY]],
  ])("%s are a question", (_, rows) => {
    const grid = [HEADER, ...BODY, ...rows];
    const { cause, fixes } = problemOf(() => tableOf(grid));
    expect(cause).toContain("row 32");
    expect(valuesOf(tableOf(grid, fixes[0].options).column(1)).filter(Boolean)).toEqual(PRICES);
  });

  test("subtotals with no label may close a group of one", () => {
    const totalOf = (rows) => [null, ...[1, 2].map((at) => sum(rows.map((row) => row[at])))];
    const groups = [BODY.slice(0, 9), BODY.slice(9, 10), BODY.slice(10)];
    expect(pricesIn([...groups.flatMap((rows) => [...rows, totalOf(rows)]), totalOf(BODY)])).toEqual(PRICES);
  });

  const TITLE = ["By year", null, null];
  test.each([
    [[EMPTY, TITLE, HEADER]],
    [[EMPTY, TITLE]],
    [[TITLE, HEADER]],
    [[EMPTY, TITLE, EMPTY, ["Year", "Mean", "Sum"]]],
  ])("a second table under %j is refused", (heading) => {
    const { cause } = problemOf(() => pricesIn([...BODY, ...heading, ["2024", 70, 31_000]]));
    expect(cause).toMatch(/row 3[23].*"By year"/);
  });

  test("subheadings divide one table", () => {
    const [east, west] = [
      ["East", null, null],
      ["West", null, null],
    ];
    expect(pricesIn([east, ...BODY.slice(0, 9), EMPTY, west, ...BODY.slice(9)])).toEqual(PRICES);
  });
});

describe("over the data", () => {
  const ranges = (top, y = AMOUNTS, x = PRICES, [yRow, xRow] = [0, 0]) =>
    readRanges(
      onSheet(
        [top[0], ...y].map((cell) => [cell]),
        yRow,
      ),
      onSheet(
        [top[1], ...x].map((cell) => [cell]),
        xRow,
        1,
      ),
      {},
    );

  test.each([
    [[[null, "EUR", "$000"]]],
    [
      [
        ["Your shop?", "Its price?", "Its spend?"],
        ["Q1", "Q2a", "Q2b"],
      ],
    ],
  ])("%j goes on with the header", (rows) => {
    expect(pricesIn([...rows, ...BODY])).toEqual(PRICES);
    expect(tableOf([HEADER, ...rows, ...BODY]).skipped).toEqual([
      { reason: "header", rows: Int32Array.from(rows.keys()) },
    ]);
  });

  test("stray text in a first row of data is still refused", () => {
    expect(problemOf(() => pricesIn([["Shop X", "tbc", 2400], ...BODY])).code).toBe("stray-text");
  });

  test.each([[[2023, 2020]], [[202_312, 202_212]], [[45_658, 45_689]], [["2025-01-31", "2025-02-28"]]])(
    "a first row of %j is a question",
    (top) => expect(problemOf(() => ranges(top)).code).toBe("header-doubt"),
  );

  test("years over years, and one amount like a year, are data", () => {
    const years = thirty((at) => 1990 + at);
    expect(ranges([2001, 1995], years, years.toReversed()).rowCount).toBe(31);
    expect(ranges([2020, 5.5]).rowCount).toBe(31);
  });

  test.each([[["Spend", "Price"]], [[2400, "Price"]], [[2400, 5.5]]])(
    "ranges under %j must start on one row",
    (top) => {
      expect(problemOf(() => ranges(top, AMOUNTS, PRICES, [1, 0])).cause).toMatch(/different rows.*row 2.*row 1/);
    },
  );

  test("group labels must lie beside their rows", () => {
    const [table, labels] = [ranges(["Spend", "Price"]), RATINGS.map((rating) => [rating])];
    expect(withLabels(table, onSheet(labels, 1, 2), "g").names).toHaveLength(3);
    expect(problemOf(() => withLabels(table, onSheet(labels, 2, 2), "g")).code).toBe("starts-differ");
  });

  test("a table's rows without its header are told from a misspelt name", () => {
    const rows = BODY.map(([shop, price], at) => [shop, price, ["East", "West"][at % 2]]);
    expect(problemOf(() => tableOf(rows).indexOf("Price")).message).toMatch(/lacks its header row.*T\[#All\]/);
    expect(problemOf(() => tableOf([HEADER, ...BODY]).indexOf("Prise")).cure).toBe('Did you mean "Price"?');
  });

  test.each([
    [45_688, "Jan-25", ""],
    [45_658, "January 1, 2025", ""],
    [44_196, "01/01/2025", "dates=1904"],
    [0.07, "7%", ""],
  ])("a header of %d shown as %s is found by either", (value, shown, typed) => {
    const [block, options] = [onSheet([["Shop", "Price", value], ...BODY]), parseOptions(typed)];
    const topTexts = [shown];
    const inPane = readTable({ ...block, columns: block.columns.map((cells) => ({ ...cells, topTexts })) }, options);
    expect(inPane.names).toEqual(["Shop", "Price", shown]);
    expect([inPane.indexOf(String(value)), readTable(block, options).indexOf(shown)]).toEqual([2, 2]);
  });
});

test.each([
  [
    ["2025-W07", "2025W1", "2020-W53"],
    ["2025-02-10", "2024-12-30", "2020-12-28"],
  ],
  [
    [202_507, 202_452],
    ["2025-02-10", "2024-12-23"],
  ],
  [
    [202_507, 202_412],
    ["2025-07-01", "2024-12-01"],
  ],
  [
    ["FY2025", "FY 24", "FY2022/23"],
    ["2025-01-01", "2024-01-01", "2022-01-01"],
  ],
])("the periods %j start on %j", (cells, days) => {
  expect(valuesOf(tableOf(gridOf({ v: cells })).dates(0)).map(isoDate)).toEqual(days);
});
