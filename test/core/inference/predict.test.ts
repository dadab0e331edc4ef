import fc from "fast-check";
import { quadratureOf } from "../../../src/core/numeric/quadrature";
import R from "../../reference/time.json";
import { gridOf } from "../../support/cells";
import { columnOf, MISSING, near, nearGrid, refusalOf, resultOf } from "../../support/functions";
import { listOf } from "../../support/random";

const predicted = async (...args) => (await resultOf("PREDICT", ...args)).slice(1);

describe("an outcome that can be undone", () => {
  const [amounts, six] = [gridOf(R.amounts), gridOf({ x: [6] })];

  test.each(R.outcomes)("$outcome on $rows rows is predicted in its own units", async (expected) => {
    const data = amounts.slice(0, expected.rows + 1);
    for (const kind of ["confidence", "prediction"])
      expect(await predicted(`${expected.outcome} ~ x`, data, six, kind)).toEqual(nearGrid([expected[kind]], 8));
  });

  test.each([
    ["sqrt(y)", "scale=model"],
    ["I((y - 12)^2)", null],
  ])("%s stays as it is written (%s)", async (outcome, options) => {
    const fitted = await resultOf("FITTED", `${outcome} ~ x`, amounts);
    expect(await predicted(`${outcome} ~ x`, amounts, amounts, null, options)).toEqual(nearGrid(fitted.slice(1)));
  });

  test("a square root below 0 does not come back as a large amount", async () => {
    const [[far, lower], [further]] = await predicted("sqrt(y) ~ x", amounts, gridOf({ x: [-30, -90] }), "prediction");
    expect([lower, further]).toEqual([0, far]);
  });

  test("a model without residuals is refused, unless the way back is straight", async () => {
    expect(await refusalOf("PREDICT", "sqrt(y) ~ x", amounts, six, null, "model=tobit")).toMatch(/scale=model/);
    expect(await predicted("I(y / 10) ~ x", amounts, six, null, "model=tobit")).toEqual(
      nearGrid(await predicted("y ~ x", amounts, six, null, "model=tobit"), 6),
    );
  });

  test("a few points give the mean over many residuals, however they are tied", () => {
    const tenths = fc.integer({ min: 1, max: 60 }).chain((max) => fc.array(fc.nat(max), { minLength: 101 }));
    fc.assert(
      fc.property(tenths, (values) => {
        const { points, shares } = quadratureOf(Float64Array.from(values, (value) => value / 10));
        const exact = values.reduce((total, value) => total + Math.exp(value / 10), 0) / values.length;
        expect(points.reduce((total, point, at) => total + shares[at] * Math.exp(point), 0)).toEqual(near(exact));
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe("a blank outcome that a later row looks back to", () => {
  const series = gridOf(R.series);
  const next = gridOf({ t: [41, 42, 43, 44], x: R.coming });
  const extended = [...series, ...next.slice(1).map((row) => [...row, null])];
  const TWO_LAGS = "y ~ x + lag(y) + lag(y, 2)";

  test.each([
    [TWO_LAGS, "time=t", R.twoLags],
    [TWO_LAGS, null, R.twoLags],
    ["ln(y) ~ lag(ln(y))", "time=t; scale=model", R.inLogs],
    ["diff(y) ~ lag(y) + lag(diff(y))", "time=t", R.changes],
  ])("is predicted, and widens the interval: %s with %s", async (formula, options, expected) => {
    for (const data of [series, extended])
      expect(await predicted(formula, data, next, "prediction", options)).toEqual(nearGrid(expected, 6));
  });

  test("may lie in the fitted table, and new rows may come in any order", async () => {
    const last = [next[0], next[4], next[3]];
    expect(await predicted(TWO_LAGS, extended, last, "prediction", "time=t")).toEqual(
      nearGrid([R.twoLags[3], R.twoLags[2]], 6),
    );
  });

  test("is given the prediction in its own units", async () => {
    expect(await predicted("ln(y) ~ lag(ln(y))", series, next)).toEqual(nearGrid(columnOf(R.logged)));
  });

  test("stays within its panel", async () => {
    const rows = gridOf({ shop: listOf(8, (i) => "AB"[i >> 2]), t: listOf(8, (i) => 21 + (i % 4)) });
    expect(
      await predicted("y ~ lag(y)", gridOf(R.shops), rows, "prediction", "time=t; panel=shop; absorb=shop"),
    ).toEqual(nearGrid(R.byShop, 6));
  });

  test("gives way to a value that is known", async () => {
    const fitted = await resultOf("FITTED", "y ~ lag(y)", series, "time=t");
    expect(await predicted("y ~ lag(y)", series, gridOf({ t: [39, 40] }), null, "time=t")).toEqual(
      nearGrid(fitted.slice(-2)),
    );
  });

  test("is not made up for a period without a row", async () => {
    const [, afterGap] = await predicted("y ~ lag(y)", series, gridOf({ t: [41, 43] }), null, "time=t");
    expect(afterGap).toEqual([MISSING]);
  });
});
