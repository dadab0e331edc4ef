import { packCells } from "../../../src/core/data/cells";
import { readNewRows } from "../../../src/core/data/read-new-rows";
import { readLabels, readRanges, withLabels } from "../../../src/core/data/read-ranges";
import { readTable } from "../../../src/core/data/read-table";
import { LIMITS } from "../../../src/core/limits";
import { onSheet, problemOf, tableOf, valuesOf } from "../../support/cells";

const HEADER = ["Sales", "Price", "Region"];
const BODY = [
  [310, 2.5, "East"],
  [275, 3.1, "West"],
  [402, 1.9, "East"],
  [198, 4.4, "West"],
];
const EMPTY = [null, "", " "];
const SALES = BODY.map(([sales]) => sales);
const part = (grid, from, to?) => grid.map((row) => row.slice(from, to));
const turned = (grid) => grid[0].map((_, column) => grid.map((row) => row[column]));
const rangesOf = (grid, options = {}) => readRanges(packCells(part(grid, 0, 1)), packCells(part(grid, 1)), options);

describe.each([
  ["a formula's table", tableOf],
  ["two ranges", rangesOf],
])("%s", (_, read) => {
  test.each([
    ["nothing", []],
    ["empty rows", [EMPTY, EMPTY]],
    ["a title", [["Weekly sales", null, null]]],
    ["a title and a date", [[null, "Weekly sales", null], ["Printed", 45322, null], EMPTY]],
    ["headers over groups of columns", [["Result", "Drivers", null]]],
    ["a title repeated across", [["Sales 2024", "Sales 2024", "Sales 2024"], EMPTY]],
  ])("reads past %s above the header", (_, above) => {
    const table = read([...above, HEADER, ...BODY]);
    expect(table.names).toEqual(HEADER);
    expect(table.layout).toMatchObject({ hasHeader: true, rowsAbove: above.length + 1 });
    expect(valuesOf(table.column(0))).toEqual(SALES);
    expect(table.rowNumber(0)).toBe(above.length + 2);
  });

  test("skips the header where it is repeated, but not a row that only shares a cell with it", () => {
    const shouted = ["Sales", "Price", "REGION "];
    const table = read([HEADER, ...BODY, shouted, ...BODY, HEADER, [120, 2.2, "Region"]]);
    expect(table.skipped).toEqual([{ reason: "header", rows: Int32Array.of(4, 9) }]);
    expect(valuesOf(table.column(0))).toEqual([...SALES, null, ...SALES, null, 120]);
    expect(read([HEADER, ...BODY, HEADER, ...BODY]).categories(2).levels).toEqual(["East", "West"]);
  });

  test("skips empty rows within, and ends above empty rows and notes", () => {
    const table = read([HEADER, BODY[0], EMPTY, ...BODY.slice(1), EMPTY, ["Source: ledger", null, null], EMPTY]);
    expect(table.skipped).toEqual([{ reason: "empty", rows: Int32Array.of(1) }]);
    expect(table.layout.rowsBelow).toBe(3);
    expect(valuesOf(table.column(0))).toEqual([310, null, 275, 402, 198]);
  });

  test("leaves out empty columns, but not one with a header", () => {
    const table = read([HEADER, ...BODY].map((row, at) => [row[0], null, row[1], at ? null : "Notes"]));
    expect(table.names).toEqual(["Sales", "Price", "Notes"]);
  });

  test("never takes the first of two stacked tables for a title", () => {
    const table = read([HEADER, BODY[0], EMPTY, HEADER, ...BODY]);
    expect(valuesOf(table.column(0))).toEqual([310, null, null, ...SALES]);
  });

  test("finds a name in any case, and refuses only a repeated name that is used", () => {
    const table = read([[" Sales\u00a0", "price", "PRICE "], ...BODY]);
    expect(table.indexOf("SALES")).toBe(0);
    expect(problemOf(() => table.indexOf("Price")).code).toBe("repeated-name");
    expect(problemOf(() => table.indexOf("Sails")).cure).toContain('"Sales"');
  });

  test("refuses no data, and an option that names no column", () => {
    expect(problemOf(() => read([EMPTY, EMPTY])).code).toBe("no-data");
    expect(problemOf(() => read([HEADER, EMPTY])).code).toBe("no-data");
    expect(problemOf(() => read([HEADER, ...BODY], { categories: ["Regoin"] })).cure).toContain("Region");
  });
});

describe("a formula's table", () => {
  test("may have years for headers, or a column with none", () => {
    expect(tableOf([["Report", null, null], [2024, 2023, "Region"], ...BODY]).names).toEqual([
      "2024",
      "2023",
      "Region",
    ]);
    expect(tableOf([[null, "Price", "Region"], ...BODY]).names).toEqual(["Column 1", "Price", "Region"]);
  });

  test("says so when the headers were not selected", () => {
    expect(problemOf(() => tableOf(BODY).indexOf("Sales")).cure).toContain("Include the headers");
  });

  test("leaves out hidden rows, and what is wrong in them", () => {
    const block = { ...onSheet([HEADER, ...BODY, ["TBD", 1, "North"]], 4, 2), hiddenRows: Int32Array.of(2, 5) };
    const table = readTable(block, {});
    expect(table.skipped).toEqual([{ reason: "hidden", rows: Int32Array.of(1, 4) }]);
    expect(valuesOf(table.column(0))).toEqual([310, null, 402, 198, null]);
    expect(table.categories(2).levels).toEqual(["East", "West"]);
    expect(table.place(3, 1)).toEqual({ row: 8, column: 3 });
    expect(block.columns[0].numbers[2]).toBe(275);
  });

  test("refuses last rows of zeros only in a computed array", () => {
    const grid = [HEADER, ...BODY, [0, 0, 0], [0, 0, 0]];
    const { message, fixes } = problemOf(() => readTable(packCells(grid), {}));
    expect(message).toMatch(/2 rows.*ISBLANK.*zeros=real/);
    expect(readTable(packCells(grid), fixes[0].options).rowCount).toBe(6);
    expect(tableOf(grid).rowCount).toBe(6);
    expect(readTable(packCells(grid.slice(0, -1)), {}).rowCount).toBe(5);
  });

  test("refuses more rows than a sheet has", () => {
    expect(problemOf(() => readTable({ height: LIMITS.rows + 1, columns: [] }, {})).cause).toContain("1,048,576");
  });
});

describe("two ranges", () => {
  test.each([310, "n/a", "NA", null, "310", { error: "#N/A" }])("have no header under a first cell of %p", (first) => {
    const table = rangesOf([[first, 2.5, "East"], ...BODY]);
    expect(table.names).toEqual(["y", "x1", "x2"]);
    expect(table.rowCount).toBe(5);
  });

  test("with no numeric column have a header if the outcome's first cell never recurs", () => {
    const body = [
      ["Yes", "a"],
      ["No", "b"],
      ["yes ", "a"],
    ];
    expect(rangesOf(body).layout.hasHeader).toBe(false);
    expect(rangesOf([["Left", "Plan"], ...body]).names).toEqual(["Left", "Plan"]);
  });

  test.each([[[310, "TBD", "East"]], [[2024, 2023, "Region"]], [["2023", "2024", "Region"]]])(
    "ask about a first row of %p",
    (first) => {
      const { cure, fixes } = problemOf(() => rangesOf([first, ...BODY]));
      expect(cure).toContain("headers=");
      expect(fixes.map(({ options }) => rangesOf([first, ...BODY], options).rowCount)).toEqual([4, 5]);
    },
  );

  test("turn series that run along rows", () => {
    const [y, ...x] = turned([HEADER, ...BODY]);
    const table = readRanges(onSheet([y], 9, 1), onSheet(x, 2, 1), {});
    expect(table.names).toEqual(HEADER);
    expect(table.layout.transposed).toBe(true);
    expect(valuesOf(table.column(0))).toEqual(SALES);
    expect(table.place(2, 2)).toEqual({ row: 3, column: 4 });
  });

  test("must be one outcome, as long as the predictors", () => {
    expect(problemOf(() => readRanges(packCells(BODY), packCells(BODY), {})).code).toBe("several-series");
    const short = () => readRanges(packCells(part(BODY, 0, 1)), packCells(BODY.slice(1)), {});
    expect(problemOf(short).cause).toMatch(/4 rows.* 3/);
  });

  test.each([[["Firm", 7, 7, 8, 8]], [[7, 7, 8, 8]]])("take the group labels %p row for row", (labels) => {
    for (const table of [rangesOf([HEADER, ...BODY]), rangesOf(BODY)]) {
      const labelled = withLabels(table, packCells(turned([labels])), "Group");
      expect(valuesOf(labelled.categories(labelled.indexOf("group")))).toEqual(["7", "7", "8", "8"]);
      expect(valuesOf(labelled.column(0))).toEqual(SALES);
    }
  });

  test("refuse group labels of another length", () => {
    expect(problemOf(() => withLabels(rangesOf(BODY), packCells(turned([[7, 7, 8, 8, 9]])), "Group")).code).toBe(
      "lengths-differ",
    );
  });
});

test("a column of labels has a header if its first cell never recurs", () => {
  const read = (cells) => readLabels(packCells(turned([cells])), {});
  expect(read(["Region", "a", "b", "a"]).names).toEqual(["Region"]);
  expect(read(["Stores", null, "Region", "a", "b", "a"]).names).toEqual(["Region"]);
  expect(valuesOf(read(["b", "a", "B"]).categories(0))).toHaveLength(3);
  expect(read(["NA", "EU", "NA", null, "EU"]).rowCount).toBe(5);
  expect(read([1, 2, 1, 0, 0]).rowCount).toBe(5);
});

describe("rows to predict", () => {
  const needed = ["Price", "Region"];
  const read = (grid, positions?, fitted = tableOf([HEADER, ...BODY])) =>
    readNewRows(packCells(grid), fitted, needed, positions, {});
  const pricesIn = (table) => valuesOf(table.numbers(table.indexOf("Price")));

  test("match by header, in any order and beside other columns", () => {
    const table = read([
      ["Next week", null, null],
      ["Note", "REGION", "price"],
      ["a", "Sales", 2],
    ]);
    expect(pricesIn(table)).toEqual([2]);
    expect(table.layout).toMatchObject({ hasHeader: true, rowsAbove: 2 });
  });

  test("match by position only in the range form, and only at the same width", () => {
    expect(pricesIn(read([[2, "East"]], needed))).toEqual([2]);
    expect(pricesIn(read([[2, null, "East"]], needed))).toEqual([2]);
    expect(pricesIn(read([[null, "East"]], needed))).toEqual([null]);
    expect(problemOf(() => read([[2, "East"]])).cause).toContain('"Price"');
    expect(problemOf(() => read([[2]], needed)).code).toBe("widths-differ");
  });

  test("name the column that a header lacks", () => {
    expect(
      problemOf(() =>
        read(
          [
            ["Price", "Area"],
            [2, "East"],
          ],
          needed,
        ),
      ).cause,
    ).toMatch(/called "Region"\./);
    expect(
      problemOf(() =>
        read(
          [
            ["Cost", "Area"],
            [2, "East"],
          ],
          needed,
        ),
      ).code,
    ).toBe("missing-column");
  });

  test("in a lone column are never a total", () => {
    const block = packCells(turned([["Price", 1, 2, 3, 4, 5, 15]]));
    expect(readNewRows(block, tableOf([HEADER, ...BODY]), ["Price"], undefined, {}).skipped).toEqual([]);
  });

  test("run along rows if the model's series do", () => {
    const [y, ...x] = turned([HEADER, ...BODY]);
    const fitted = readRanges(packCells([y]), packCells(x), {});
    expect(
      pricesIn(
        read(
          [
            [2, 3, 4],
            ["East", "West", "East"],
          ],
          needed,
          fitted,
        ),
      ),
    ).toEqual([2, 3, 4]);
  });
});
