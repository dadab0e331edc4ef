import { calendarDate, isoDate } from "../../../src/core/data/dates";
import { findLevel, hasNaturalFirst } from "../../../src/core/data/levels";
import { readTable } from "../../../src/core/data/read-table";
import { onSheet, problemOf, tableOf, valuesOf } from "../../support/cells";

/** The cells as column B of a sheet, beside a column that keeps every row alive. */
const gridWith = (cells) => [["Row", "Value"], ...cells.map((cell, row) => [`r${row}`, cell])];
const tableWith = (cells, options = {}) => tableOf(gridWith(cells), { totals: "keep", ...options });
const read = (cells, options = {}) => valuesOf(tableWith(cells, options).column(1));
const levelsOf = (cells, options = {}) => tableWith(cells, options).categories(1).levels;
const datesOf = (cells, options = {}) => Array.from(tableWith(cells, options).dates(1).values, isoDate);
const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));

describe("missing marks", () => {
  test.each([null, "", "  ", "\u00a0", { error: "#N/A" }, "#N/A", "N/A", "n/a"])("%p is missing anywhere", (mark) => {
    expect(read([1.5, mark, 3])).toEqual([1.5, null, 3]);
    expect(read(["a", mark, "b"])).toEqual(["a", null, "b"]);
  });

  test.each(["NA", "-", "–", ".", "null", "NULL", "NaN", false])("%p is missing among numbers", (mark) => {
    expect(read([1.5, mark, 3])).toEqual([1.5, null, 3]);
    expect(read([mark, mark, mark, "2.5"])).toEqual([null, null, null, 2.5]);
  });

  test("NA is a level among texts, and alone when labels are wanted", () => {
    expect(read(["EU", "NA", "EU"])).toEqual(["EU", "NA", "EU"]);
    expect(levelsOf(["NA", "NA"])).toEqual(["NA"]);
    expect(levelsOf([2, "NA", 1])).toEqual(["1", "2"]);
  });

  test("other errors are missing and listed, whether real or pasted as text", () => {
    const column = tableWith([1, { error: "#DIV/0!" }, 3, "#REF!"]).column(1);
    expect(valuesOf(column)).toEqual([1, null, 3, null]);
    expect(column.errors).toEqual([
      { row: 1, error: "#DIV/0!" },
      { row: 3, error: "#REF!" },
    ]);
  });
});

describe("TRUE and FALSE", () => {
  test("are 1 and 0, also as text and among 0s and 1s", () => {
    expect(tableWith([true, false, "TRUE", "false"]).column(1)).toMatchObject({ holds: "booleans" });
    expect(read([true, false, "TRUE", "false"])).toEqual([1, 0, 1, 0]);
    expect(read([1, false, "0", true])).toEqual([1, 0, 0, 1]);
    expect(levelsOf([true, false])).toEqual(["FALSE", "TRUE"]);
  });

  test("TRUE among quantities is a stray", () => {
    expect(problemOf(() => read([2.5, true, 4])).code).toBe("stray-text");
  });
});

describe("numbers kept as text", () => {
  test.each([
    ["12.5", 12.5],
    [" 1,234.50 ", 1234.5],
    ["$1,200.00", 1200],
    ["-$5.25", -5.25],
    ["$(300)", -300],
    ["5,00 €", 5],
    ["CHF 1’250.50", 1250.5],
    ["R$ 1.250,75", 1250.75],
    ["12%", 0.12],
    ["8,2 %", 0.082],
    ["(300)", -300],
    ["(7.5%)", -0.075],
    ["300-", -300],
    ["−3", -3],
    ["+4", 4],
    ["４．９４", 4.94],
    [".5", 0.5],
    ["1.2E+03", 1200],
    ["1,234E-02", 0.01234],
    ["1 234", 1234],
    ["1\u202f234\u00a0567,5", 1234567.5],
    ["1.234,5", 1234.5],
    ["3,5", 3.5],
    ["0,125", 0.125],
    ["1,234,567", 1234567],
    ["12,34,567.5", 1234567.5],
  ])("%p is %p", (text, value) => {
    expect(read([text, 7])).toEqual([value, 7]);
  });

  test("one text that shows the decimal mark settles the others", () => {
    expect(read(["1,234", "2.5"])).toEqual([1234, 2.5]);
    expect(read(["1,234", "2,5"], { decimal: ["point"] })).toEqual([1.234, 2.5]);
  });

  test("without one, each fix gives its own reading", () => {
    const cells = ["950", "1.234", 12];
    const { message, place, fixes } = problemOf(() => read(cells));
    expect(message).toMatch(/"Value".*"1.234" in row 3.*decimal=Value: point/);
    expect(place).toEqual({ row: 2, column: 1 });
    expect(fixes.map(({ options }) => read(cells, options)[1])).toEqual([1.234, 1234]);
  });

  test("both marks in one column, or two currencies, are refused", () => {
    expect(problemOf(() => read(["1.5", "2,5"])).code).toBe("decimal-clash");
    expect(problemOf(() => read(["$1.50", "€2.50"])).code).toBe("mixed-currencies");
  });

  test.each([[["$4.00", "-"]], [[4, " $-   "]]])("a dash among currency is a question: %p", (cells) => {
    const { fixes } = problemOf(() => read(cells));
    expect(fixes.map(({ options }) => read(cells, options))).toEqual([
      [4, 0],
      [4, null],
    ]);
  });

  test("a clean column shares the memory of its cells, blanks or not", () => {
    const block = onSheet(gridWith([1.5, null, "NA", 4]));
    expect(readTable(block, {}).numbers(1).values.buffer).toBe(block.columns[1].numbers.buffer);
  });
});

describe("text among numbers", () => {
  test("is refused with its place, and each fix works", () => {
    const cells = [1, 2, "4+", 2];
    const { message, place, fixes } = problemOf(() => read(cells));
    expect(message).toMatch(/"Value".*"4\+" in row 4/);
    expect(place).toEqual({ row: 3, column: 1 });
    expect(fixes.map(({ options }) => read(cells, options))).toEqual([
      [1, 2, null, 2],
      ["1", "2", "4+", "2"],
    ]);
  });

  test("a quantity never becomes indicators, even when most cells are text", () => {
    expect(problemOf(() => read(range(200, (at) => (at % 3 ? "pending" : at)))).code).toBe("stray-text");
    expect(problemOf(() => read(range(200, (at) => `${at % 50} kg`))).code).toBe("numbers-with-units");
    expect(levelsOf(["36 months", "60 months", "36 months"])).toEqual(["36 months", "60 months"]);
  });

  test("a few numbers among labels are labels", () => {
    expect(read(["A", 1, "B", "A", "1"])).toEqual(["A", "1", "B", "A", "1"]);
  });

  test("labels are refused where numbers or dates are needed", () => {
    expect(problemOf(() => tableWith(["a", "b"]).numbers(1)).code).toBe("not-numbers");
    expect(problemOf(() => tableWith(["a", "b"]).dates(1)).code).toBe("not-dates");
  });

  test("codes with leading zeros, or too many digits for a number, are labels", () => {
    expect(read(["02134", 10001, "10001", 94110])).toEqual(["02134", "10001", "10001", "94110"]);
    expect(levelsOf(["12345678901234567891", "12345678901234567892"])).toHaveLength(2);
    expect(read(["007", "012"], { numbers: ["value"] })).toEqual([7, 12]);
  });

  test("one leading zero in a column of quantities is a question", () => {
    expect(problemOf(() => read([...range(30, (at) => at), "05"])).fixes).toHaveLength(2);
  });
});

describe("dates", () => {
  test.each([
    "2024-01-31",
    "2024/1/31",
    "31/01/2024",
    "1/31/24",
    "31.01.2024",
    "31-Jan-24",
    "31JAN2024",
    "31st January 2024",
    "Wednesday, January 31, 2024",
    "2024-01-31T00:00:00+09:00",
    "1/31/2024 12:00 AM",
  ])("%p is 31 January 2024", (text) => {
    expect(tableWith([text]).column(1)).toMatchObject({ holds: "dates", values: Float64Array.of(45322) });
  });

  test("keep their time of day, and mix with real dates", () => {
    expect(datesOf(["2024-01-31 6:30 pm", 45323])).toEqual(["2024-01-31 18:30:00", "2024-02-01"]);
    expect(calendarDate(45322.75)).toEqual({ year: 2024, month: 1, day: 31, weekday: 2 });
  });

  test("one day past the 12th shows the order for the column", () => {
    expect(datesOf(["02/03/2024", "13/03/2024"])).toEqual(["2024-03-02", "2024-03-13"]);
    expect(datesOf(["02/03/2024", "03/13/2024"])).toEqual(["2024-02-03", "2024-03-13"]);
  });

  test("an order in doubt is a question, though not for labels", () => {
    const cells = ["02/03/2024", "04/03/2024"];
    const [dayFirst, monthFirst] = problemOf(() => datesOf(cells)).fixes;
    expect(datesOf(cells, dayFirst.options)[0]).toBe("2024-03-02");
    expect(datesOf(cells, monthFirst.options)[0]).toBe("2024-02-03");
    expect(levelsOf(cells)).toEqual(cells);
  });

  test("two orders, an impossible day, and dates that Excel swapped are refused", () => {
    expect(problemOf(() => datesOf(["13/03/2024", "03/14/2024"])).code).toBe("date-clash");
    expect(problemOf(() => datesOf(["2024-02-28", "2024-02-29", "2024-02-30"])).cause).toContain("2024-02-30");
    expect(problemOf(() => datesOf([45323, 45536, "16/01/2024", "23/01/2024"])).code).toBe("dates-swapped");
  });

  test("a date among prices is a stray", () => {
    expect(problemOf(() => read([2.5, 3, "2024-01-31"])).code).toBe("stray-text");
  });

  test("months and quarters are labels in calendar order, and dates on request", () => {
    expect(read(["Q1 2025", "Q4 2024"])).toEqual(["Q1 2025", "Q4 2024"]);
    expect(levelsOf(["Jan 2025", "Dec 2024", "Feb 2025"])).toEqual(["Dec 2024", "Jan 2025", "Feb 2025"]);
    expect(datesOf(["2024Q2", "2024-05", "Jun 2024"])).toEqual(["2024-04-01", "2024-05-01", "2024-06-01"]);
  });

  test("numbers are serials, database keys, or no dates at all", () => {
    expect(datesOf([20240131, 202402])).toEqual(["2024-01-31", "2024-02-01"]);
    expect(datesOf([43860, "2024-02-01"], { dates: ["1904"] })).toEqual(["2024-01-31", "2024-02-01"]);
    const years = tableWith([2023, 2024], { dates: ["1904"] }).dates(1);
    expect(years).toMatchObject({ holds: "numbers", values: Float64Array.of(2023, 2024) });
  });

  test("a column that the sheet shows as dates has dates for labels", () => {
    const block = onSheet(gridWith([45323, 45322]));
    Object.assign(block.columns[1], { display: { numberFormat: "d/m/yyyy", isDate: true } });
    expect(readTable(block, {}).categories(1).levels).toEqual(["2024-01-31", "2024-02-01"]);
  });
});

describe("levels", () => {
  test("spellings join in the commonest, whatever the order of the rows", () => {
    expect(read(["WEST", "west ", " west", "North  East", "north east"])).toEqual([
      "west",
      "west",
      "west",
      "North East",
      "North East",
    ]);
    expect(levelsOf(["WEST", "West", "west"])).toEqual(["West"]);
    expect(levelsOf(["West", "West.", "Ｗｅｓｔ", "West"])).toEqual(["West"]);
    expect(levelsOf(["Cafe\u0301", "Café"])).toHaveLength(1);
  });

  test.each([
    [["apple", "Banana", "Éclair", "fig"]],
    [["No", "Maybe", "Yes"]],
    [["Before", "After"]],
    [["pre", "Post"]],
    [["Control", "A", "B"]],
    [["Jan", "February", "Apr", "Sept", "Unknown"]],
    [["Mon", "Tues", "Friday", "Sun"]],
    [["April", "Ben", "Carl", "Jan"]],
    [["2", "10", "a", "b", "c"]],
  ])("come in the order %p", (levels) => {
    expect(levelsOf(levels.toReversed())).toEqual(levels);
  });

  test("numbers sort by value, and rounding error makes no level", () => {
    expect(levelsOf([10, 0.1 + 0.2, -2, 0.3, "9"])).toEqual(["-2", "0.3", "9", "10"]);
  });

  test("are found as the user types them", () => {
    expect(findLevel(["East", "West"], " WEST ")).toBe(1);
    expect(findLevel(["0", "1"], "1.0")).toBe(1);
    expect(findLevel(["FALSE", "TRUE"], "1")).toBe(1);
    expect(findLevel(["45322", "45323"], "2024-02-01")).toBe(1);
    expect(findLevel(["01", "001"], "1")).toBe(-1);
    expect(findLevel(["East"], "constructor")).toBe(-1);
  });

  test("have a natural first only by meaning", () => {
    expect(
      [
        ["No", "Yes"],
        ["Jan", "Feb"],
        ["1", "2"],
      ].every(hasNaturalFirst),
    ).toBe(true);
    expect(hasNaturalFirst(["East", "West"])).toBe(false);
  });
});
