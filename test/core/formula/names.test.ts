import { readTable } from "../../../src/core/data/read-table";
import { parseTerms } from "../../../src/core/formula/parse";
import { fitModel } from "../../../src/core/model/model";
import { headingOf, levelWords, nameOf } from "../../../src/words/names";
import { gridOf, onSheet } from "../../support/cells";

const parsed = (text) => parseTerms(text, String)[0][0];
const UNDATED = fitModel(
  readTable(onSheet(gridOf({ y: [1, 3, 2, 5], x: [1, 2, 3, 4], pH: [7, 6, 8, 7] })), {}),
  "y ~ x",
  {},
);

test.each([
  ["diff(x)", "the change in x", "The change in x"],
  ["diff(x, 4)", "the 4-period change in x", "The 4-period change in x"],
  ["lag(diff(x), 2)", "the change in x 2 periods earlier", "The change in x 2 periods earlier"],
  ["diff(lag(x))", "the change in (x 1 period earlier)", "The change in (x 1 period earlier)"],
  ["cat(month(day))", "the month of day", "The month of day"],
  ["trend(opened)", "the trend over time (opened)", "The trend over time (opened)"],
  ["[the price]", "the price", "the price"],
  ["lag([the price])", "the price 1 period earlier", "the price 1 period earlier"],
  ["bin(pH, 7)", "pH", "pH"],
  ["ln(x)", "ln(x)", "ln(x)"],
])("%s is %j, and begins a line as %j", (text, name, heading) => {
  expect([nameOf(parsed(text)), headingOf(UNDATED, parsed(text))]).toEqual([name, heading]);
});

test("no two lags, differences, trends or parts of dates have the same words, however they nest", () => {
  const CALLS = ["lag(#)", "lag(#, 4)", "diff(#)", "diff(#, 4)", "trend(#)", "month(#)", "year(#)", "ln(#)"];
  const around = (texts) => texts.flatMap((text) => CALLS.map((call) => call.replace("#", text)));
  const once = around(["a", "b"]);
  const names = [...once, ...around(once), ...around(around(once))].map((text) => nameOf(parsed(text)));
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

describe("the bins of a date", () => {
  const days = [0, 7, 21, 28, 42, 49, 63, 70, 84, 91, 105, 112].map((day) => 45_658 + day);
  const y = [3, 5, 4, 9, 7, 12, 11, 16, 12, 19, 15, 22];
  const wordsFor = (term, day, options = {}) => {
    const cells = onSheet(gridOf({ y, day }));
    Object.assign(cells.columns[1], { display: { isDate: true } });
    const table = readTable(cells, options);
    const model = fitModel(table, `y ~ ${term}`, options);
    const [factor] = model.coding.factors;
    return factor.levels.map((_, level) => levelWords(model, factor, level));
  };
  const WORDS = ["before 1 February 2025", "from 1 February 2025 until 1 March 2025", "from 1 March 2025"];

  test.each(["bin(day, 45689, 45717)", "bin(lag(day), 45689, 45717)", "lag(bin(day, 45689, 45717))"])(
    "are named by their dates in %s",
    (term) => expect(wordsFor(term, days)).toEqual(WORDS),
  );

  test("keep their dates when one is empty", () => {
    expect(wordsFor("bin(day, 45000, 45717)", days)).toEqual([
      "from 15 March 2023 until 1 March 2025",
      "from 1 March 2025",
    ]);
  });

  test("have the same dates in a workbook that counts from 1904", () => {
    const from1904 = days.map((day) => day - 1462);
    expect(wordsFor("bin(day, 44227, 44255)", from1904, { dates: ["1904"] })).toEqual(WORDS);
  });

  test("are not those of the days between dates", () => {
    expect(wordsFor("bin(diff(day), 10)", days)).toEqual(["<10", "10+"]);
  });
});
