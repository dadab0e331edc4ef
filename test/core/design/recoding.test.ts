// blanks=keep and merge= must give what the same table gives once it has been filled in and merged by hand.
import fc from "fast-check";
import { naturalOrder } from "../../../src/core/data/levels";
import { formatOptions } from "../../../src/core/options/format";
import { parseOptions } from "../../../src/core/settings/parse";
import { gridOf } from "../../support/cells";
import { MISSING, near, nearGrid, refusalOf, resultOf } from "../../support/functions";
import { listOf, randomSource } from "../../support/random";

const ROWS = 90;
const median = (values) => {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

function madeUp(seed) {
  const { uniform, normal } = randomSource(seed);
  const x = listOf(ROWS, (i) => (i % 7 === 3 ? null : 1 + 9 * uniform()));
  const g = listOf(ROWS, (i) => (i % 8 === 5 ? null : i % 20 === 2 ? `a${i}` : ["m", "n"][i % 2]));
  const y = listOf(ROWS, (i) => (i === 0 ? null : Math.log(x[i] ?? 20) + (g[i] === "n") + normal()));
  const [z, sold] = [listOf(ROWS, normal), y.map((value) => (value === null ? null : +(value + normal() > 2)))];
  const fill = median(x.slice(1));
  return {
    given: gridOf({ y, sold, x, z, g }),
    fill,
    byHand: gridOf({
      y,
      sold,
      x: x.map((value) => value ?? fill),
      z,
      g: g.map((level) => (level === null ? "z" : level.startsWith("a") ? "o" : level)),
      gap: x.map((value) => +(value === null)),
    }),
  };
}

const KEEP = "blanks=keep; merge=6";
const figures = (grid) => grid.slice(1).map((row) => row.slice(1));

test.each([
  ["y ~ x + z + g", "y ~ x + gap + z + g", ""],
  ["y ~ ln(x) + x^2 + x:z + g", "y ~ ln(x) + x^2 + gap + x:z + g", "se=HC1"],
  ["sold ~ z + x", "sold ~ z + x + gap", "model=logit"],
  ["y ~ bin(x, 4) + g*z", "y ~ bin(x, 4) + gap + g*z", ""],
])("%s is the model of the table filled in by hand", (formula, longhand, options) =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 20 }), async (seed) => {
      const { given, byHand } = madeUp(seed);
      for (const name of ["TABLE", "EFFECTS"]) {
        const expected = figures(await resultOf(name, longhand, byHand, options));
        const found = figures(await resultOf(name, formula, given, `${KEEP}; ${options}`));
        const bySize = (a, b) => a[0] - b[0];
        expect(found.sort(bySize)).toEqual(nearGrid(expected.sort(bySize), 7));
      }
    }),
    { seed: 1, numRuns: 3 },
  ),
);

const { given, byHand, fill } = madeUp(1);

test("the indicator follows its number, and neither Other nor (blank) is the base", async () => {
  const terms = await resultOf("TERMS", "y ~ x + g", given, KEEP);
  expect(terms.flat()).toEqual(["Intercept", "x", "x: (blank)", "g: n", "g: Other", "g: (blank)"]);
});

test("a test of a variable takes in its indicator", async () => {
  const [, expected] = await resultOf("FTEST", "y ~ x + gap + g", byHand, "x; gap");
  expect((await resultOf("FTEST", "y ~ x + g", given, "x", KEEP))[1]).toEqual(nearGrid([expected])[0]);
  expect((await resultOf("TERMTESTS", "y ~ x + g", given, KEEP))[1]).toEqual(["x", ...nearGrid([expected])[0]]);
});

test("predictions fill in and merge as the fit did, and an error value is no blank", async () => {
  const rows = gridOf({ x: [null, 3, 3, 3, { error: "#REF!" }], g: ["m", null, "a2", "new", "m"] });
  const longhand = gridOf({ x: [fill, 3, 3, 3], gap: [1, 0, 0, 0], g: ["m", "z", "o", "o"] });
  const expected = await resultOf("PREDICT", "y ~ ln(x) + gap + g", byHand, longhand, "prediction");
  expect(await resultOf("PREDICT", "y ~ ln(x) + g", given, rows, "prediction", KEEP)).toEqual([
    ...nearGrid(expected),
    [MISSING, MISSING, MISSING],
  ]);
});

test("with no (blank) or Other to join, a row takes the average of the levels", async () => {
  const table = gridOf({ y: [1, 3, 10, 12, 14], g: ["a", "a", "b", "b", "b"], id: [1, 2, 3, 4, 5] });
  const rows = gridOf({ g: [null, "c"], id: [6, 7] });
  const predicted = async (options) => (await resultOf("PREDICT", "y ~ g", table, rows, null, options)).slice(1).flat();
  expect(await predicted("blanks=keep")).toEqual([near(8), MISSING]);
  expect(await predicted("merge=2")).toEqual([MISSING, near(8)]);
});

test("columns that were always blank together still predict a row with one blank", async () => {
  const table = given.map((row, at) => (at > 0 && row[2] === null ? row.with(3, null) : row));
  const [, [value]] = await resultOf("PREDICT", "y ~ x + z", table, gridOf({ x: [2], z: [null] }), null, KEEP);
  expect(value).toEqual(expect.any(Number));
});

test("a chosen base is not merged, a lagged column is not filled in, and groups share one coding", async () => {
  expect((await resultOf("TERMS", "y ~ g", given, `${KEEP}; base=g: a2`)).flat()).toContain("g: m");
  expect(await resultOf("TABLE", "y ~ x + lag(x)", given, KEEP)).toEqual(
    await resultOf("TABLE", "y ~ x + lag(x)", given),
  );
  expect(figures(await resultOf("BYGROUP", "y ~ x + g", given, "sold", KEEP))).toEqual(
    nearGrid(figures(await resultOf("BYGROUP", "y ~ x + gap + g", byHand, "sold"))),
  );
});

describe("where= with a comparison", () => {
  const table = gridOf({
    y: [1, 2, 4, 8, 16, 32],
    n: [0, 0.1 + 0.2, 1, 2, null, -5],
    day: ["2025-01-01", "2025-01-02", "2025-01-03 10:00", "2025-01-04", "2025-01-05", "2025-01-06"],
    "a>b": ["<25", "x", "<25", "x", "x", null],
  });

  test.each([
    ["n > 0", [2, 4, 8]],
    ["n>=0.3, n<2", [2, 4]],
    ["n <= 0.3", [1, 2, 32]],
    ["n <> 0", [2, 4, 8, 32]],
    ["y > 4", [8, 16, 32]],
    ["day <= 2025-01-03", [1, 2, 4]],
    ["day > 2025-01-03 09:00", [4, 8, 16, 32]],
    ["day >= 45662", [16, 32]],
    ["[a>b] <> x", [1, 4]],
    ["a>b: <25", [1, 4]],
  ])("%s", async (condition, kept) => {
    const mean = kept.reduce((a, b) => a + b) / kept.length;
    expect(await resultOf("COEF", "y ~ 1", table, null, `where=${condition}`)).toEqual([[near(mean)]]);
    const options = parseOptions(`where=${condition}`);
    expect(parseOptions(formatOptions(options))).toEqual(options);
  });

  test.each([
    ["day > 2024", "holds dates"],
    ["n < 2025-01-01", "holds no dates"],
    ["day > 01/02/2025", "two ways"],
    ["n > many", "no number"],
    ["n > 9", "n is not above 9"],
  ])("%s is refused", async (condition, words) => {
    expect(await refusalOf("COEF", "y ~ 1", table, null, `where=${condition}`)).toContain(words);
  });
});

test.each([
  [["<25", "25-29", "30-35", ">35"]],
  [["<1l", "1-1.5l", "1.5-2l", ">2l"]],
  [["Under 18", "18 to 24", "25 – 64", "65 and over", "Unknown"]],
  [["Less than $5,000", "$5,000 - $9,999", "$10,000 - $99,999", "$100,000+"]],
  [["0", "1-9", "10-499", "500-1k", "2-10k", "1M+"]],
  [["3 months or less", "4-11 months", "1-2 years", "3+ years"]],
  [["10 Downing St", "9 Elm Row", "Castle"]],
])("%j is in its natural order", (levels) => {
  const reversed = levels.toReversed();
  expect(naturalOrder(reversed).map((at) => reversed[at])).toEqual(levels);
});
