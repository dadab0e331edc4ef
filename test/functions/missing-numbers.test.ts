// When a number does not exist, the cell says so and why.
import { gridOf } from "../support/cells";
import { columnOf, MISSING, near, nearGrid, refusalOf, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const { normal, uniform } = randomSource(8);
const column = (valueAt) => listOf(40, valueAt);
const [a, b] = [column(normal), column(normal)];
const DATA = { y: column((i) => a[i] - b[i] + normal()), a, b, g: column((i) => "PQRS"[i % 4]) };
const rowsWith = (more = {}) => gridOf({ ...DATA, ...more });
const because = (pattern) => ({ reason: expect.stringMatching(pattern) });

describe("a predictor that adds nothing", () => {
  test.each([
    ["a multiple", a.map((value) => value * 1e9), /worked out from "a"/],
    ["a sum with an offset", a.map((value, i) => 1e6 + value + 3 * b[i]), /from "a" and "b"/],
    ["a constant", column(() => 0.1), /same in every row/],
    ["all zeros", column(() => 0), /same in every row/],
  ])("%s keeps its row, and the rest is the model without it", async (_, c, why) => {
    const table = await resultOf("TABLE", "y ~ a + b + c + g", rowsWith({ c }), "se=HC3");
    expect(table[4].slice(0, 3)).toEqual(["c", because(why), because(why)]);
    expect(table.toSpliced(4, 1)).toEqual(nearGrid(await resultOf("TABLE", "y ~ a + b + g", rowsWith(), "se=HC3"), 8));
  });

  test("a duration is known from its dates, to their 15 digits", async () => {
    const hours = column(() => uniform() / 100);
    const start = column(() => Number((45000 + 3 * uniform()).toPrecision(15)));
    const rows = rowsWith({ start, end: start.map((date, i) => Number((date + hours[i]).toPrecision(15))), hours });
    expect(await resultOf("COEF", "y ~ start + end + hours", rows, "hours")).toEqual([[MISSING]]);
    expect(await resultOf("COEF", "y ~ I(end - start) + hours", rows, "hours")).toEqual([[MISSING]]);
  });

  test("d + 1 distinct values support degree d, however far from 0", async () => {
    const coefficients = await resultOf("COEF", "y ~ poly(day, 5)", rowsWith({ day: column((i) => 45000 + (i % 5)) }));
    expect(coefficients.flat().map((cell) => typeof cell)).toEqual([...listOf(5, () => "number"), "object"]);
  });

  test("an interaction with it has the coefficients of the model without it", async () => {
    const rows = rowsWith({
      far: a.map((value) => 1000 + value),
      twice: a.map((value) => 2000 + 2 * value),
      w: b.map((value) => 500 + value),
    });
    const coefficients = await resultOf("COEF", "y ~ far + twice*w", rows);
    expect(coefficients.toSpliced(2, 1)).toEqual(nearGrid(await resultOf("COEF", "y ~ far + w + twice:w", rows), 7));
  });

  test("what rests on it is missing, unless the data determine it all the same", async () => {
    const rows = rowsWith({ c: a.map((value) => 2 * value) });
    const [[slope]] = await resultOf("COEF", "y ~ a", rows, "a");
    const estimate = async (expression) => (await resultOf("COMBINE", "y ~ a + c", rows, expression))[1][1];
    expect([await estimate("a + c"), await estimate("a + 2*c")]).toEqual([MISSING, near(slope)]);
    const [, ...predicted] = await resultOf("PREDICT", "y ~ a + c", rows, gridOf({ a: [1, 1], c: [2, 0] }));
    expect(predicted.flat()).toEqual([expect.any(Number), because(/do not determine/)]);
    expect((await resultOf("EFFECTS", "y ~ a + c", rows)).slice(1).map((row) => row[1])).toEqual([MISSING, MISSING]);
    expect((await resultOf("FTEST", "y ~ a + c", rows, "c"))[1][0]).toEqual(MISSING);
  });

  test("an effect that averages over a combination never seen is missing", async () => {
    const rows = rowsWith({ web: column((i) => (i % 4 === 0 || i < 20 ? "no" : "yes")) });
    const [, ...effects] = await resultOf("EFFECTS", "y ~ a + g*web", rows);
    expect(effects.map((row) => typeof row[1])).toEqual(["number", "object", "object", "object", "object"]);
  });

  test("one that is constant within absorbed groups says so", async () => {
    const rows = rowsWith({ size: column((i) => 0.1 * (i % 4)) });
    expect(await resultOf("COEF", "y ~ a + size", rows, "size", "absorb=g")).toEqual([
      [because(/does not vary within "g"/)],
    ]);
  });
});

describe("a level seen once", () => {
  const rows = rowsWith({ g: DATA.g.with(39, "Z"), shop: column((i) => i % 10) });

  test.each(["se=HC0", "se=HC1", "se=HC2", "se=HC3", "se=HAC", "cluster=shop"])(
    "has no standard error with %s",
    async (options) => {
      const errors = (await resultOf("STDERR", "y ~ a + g", rows, null, options)).flat();
      expect(errors).toEqual([...listOf(5, () => expect.any(Number)), because(/row 41 alone/)]);
    },
  );

  test("adds nothing to the rest, absorbed or not", async () => {
    const without = await resultOf("STDERR", "y ~ a + g", rows.slice(0, -1), "a", "se=HC3");
    expect(await resultOf("STDERR", "y ~ a + g", rows, "a", "se=HC3")).toEqual(nearGrid(without));
    expect(await resultOf("STDERR", "y ~ a", rows, "a", "se=HC3; absorb=g")).toEqual(nearGrid(without));
  });

  test.each([
    ["y ~ a + g", "se=HC3"],
    ["y ~ a", "se=HC3; absorb=g"],
  ])("leaves its own prediction without an interval: %s", async (formula, options) => {
    const [, usual, lone] = await resultOf(
      "PREDICT",
      formula,
      rows,
      gridOf({ a: [0, 0], g: ["P", "Z"] }),
      "confidence",
      options,
    );
    expect([usual[1], lone[0], lone[1]]).toEqual([expect.any(Number), expect.any(Number), because(/row 41/)]);
  });
});

test("an exact fit has standard errors of 0 and no tests", async () => {
  const rows = rowsWith({ y: a.map((value) => 0.3 + 0.1 * value) });
  expect((await resultOf("TABLE", "y ~ a", rows, "se=HC3"))[2]).toEqual([
    "a",
    near(0.1),
    0,
    because(/exactly/),
    MISSING,
    near(0.1),
    near(0.1),
  ]);
  expect(await resultOf("STATS", "y ~ a", rows, "f")).toEqual([[MISSING]]);
});

test("as many rows as coefficients leave no standard errors", async () => {
  expect((await resultOf("TABLE", columnOf([3, 8]), columnOf([1, 2])))[2].slice(0, 4)).toEqual([
    "x1",
    near(5),
    MISSING,
    MISSING,
  ]);
});

test("R² is labelled uncentred unless the predictors span a constant", async () => {
  const r2 = async (formula) => (await resultOf("STATS", formula, rowsWith())).find((row) => row[2] === "r2");
  expect((await r2("y ~ a - 1"))[0]).toBe("R² (uncentred)");
  expect(await resultOf("STATS", "y ~ a + g - 1", rowsWith())).toEqual(
    nearGrid(await resultOf("STATS", "y ~ a + g", rowsWith())),
  );
});

test("a group that cannot be fitted, or lacks the base level, says why", async () => {
  const rows = rowsWith({ shop: column((i) => (i === 0 ? "tiny" : i % 4 === 0 || i < 20 ? "whole" : "partial")) });
  const [header, partial, tiny, whole] = await resultOf("BYGROUP", "y ~ a + g", rows, "shop");
  const at = (row, term) => row[header.indexOf(term)];
  expect([at(partial, "a"), at(partial, "g: R"), at(partial, "Intercept")]).toEqual([
    expect.any(Number),
    because(/base level "g: P"/),
    MISSING,
  ]);
  expect([at(tiny, "a"), at(whole, "g: R")]).toEqual([because(/only 1 usable row/), expect.any(Number)]);
});

test.each([
  ["y ~ poly(a, 4)", rowsWith().slice(0, 4), "", /5 coefficients but only 3 usable rows/],
  ["y ~ a", rowsWith({ y: column(() => 5) }), "", /"y" is 5 in all 40 rows/],
  ["y ~ a + b", rowsWith({ b: column(() => "n/a") }), "", /40 rows \(b is missing\)/],
  ["y ~ ln(a)", rowsWith({ a: column((i) => i - 1) }), "", /ln\(a\).*2 rows.*row 2\..*invalid=drop/],
  ["y ~ id", rowsWith({ id: column((i) => `N${i}`) }), "", /"id".*identifier/],
  ["ln(y) ~ a + y", rowsWith(), "", /"y" is also among the predictors/],
  ["y ~ a", rowsWith({ one: column(() => "all") }), "cluster=one", /only one cluster/],
  ["y ~ exp(big)", rowsWith({ big: column((i) => 300 + i) }), "", /too large/],
  ["y ~ cat(a)*cat(b)", rowsWith(), "", /1,600 coefficients/],
])("%s is refused", async (formula, rows, options, explanation) => {
  expect(await refusalOf("TABLE", formula, rows, options)).toMatch(explanation);
});

test("more restrictions than the clusters allow are refused", async () => {
  expect(await refusalOf("FTEST", "y ~ a + g", rowsWith({ half: column((i) => i % 3) }), "g", "cluster=half")).toMatch(
    /4 clusters, and there are 3/,
  );
});

test("indicators of the clusters themselves cannot be tested together", async () => {
  const rows = rowsWith({ shop: column((i) => `S${i % 10}`) });
  expect((await resultOf("FTEST", "y ~ a + b + shop", rows, "shop", "cluster=shop"))[1][0]).toEqual(MISSING);
});

test("beside absorbed groups, the overall test of instruments is of the listed predictors", async () => {
  const statistics = await resultOf(
    "STATS",
    "y ~ a",
    rowsWith({ z: a.map((value, i) => value + b[i]) }),
    null,
    "absorb=g; endogenous=a; instruments=z",
  );
  expect(statistics).toContainEqual(["F (listed predictors)", expect.any(Number), "f"]);
});
