// OLS.IMPORTANCE, OLS.GAP and OLS.CONTRIBUTIONS.
import fc from "fast-check";
import { sum } from "../../src/core/numeric/vectors";
import { gainsIn } from "../../src/core/selection/shapley";
import { reducedColumns } from "../../src/tables/reduced-columns";
import R from "../reference/answers.json";
import { gridOf } from "../support/cells";
import { MISSING, near, nearGrid, refusalOf, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const ROWS = gridOf(R.data);
const bodyOf = async (...call: [string, ...unknown[]]) => (await resultOf(...call)).slice(1);
const figures = (rows) => rows.map((row) => row.slice(1));

describe("OLS.IMPORTANCE", () => {
  test.each(R.importances)("equals R's: $formula | $options", async ({ formula, options, variables, parts }) => {
    expect(await bodyOf("IMPORTANCE", formula, ROWS, options)).toEqual(
      nearGrid(
        variables.map((name, at) => [name, parts[at], parts[at] / sum(parts)]),
        7,
      ),
    );
  });

  test("a variable that repeats another shares with it equally", async () => {
    const [a, , twice] = await bodyOf(
      "IMPORTANCE",
      "y ~ a + g + twice",
      gridOf({ ...R.data, twice: R.data.a.map((a) => 2 * a) }),
    );
    expect(twice[1]).toEqual(near(a[1]));
  });

  test("sampled orders come near the exact values, and add up to the same", () => {
    const isNear = (seed) => {
      const { normal } = randomSource(seed);
      const common = listOf(100, normal);
      const columns = listOf(16, (j) => Float64Array.from(common, (value) => (j % 4) * value + normal()));
      const y = Float64Array.from(common, (value, i) => value + columns[0][i] + columns[5][i] + normal());
      const needs = listOf(16, (j) => (j < 15 ? [j % 13] : [0, 5]));
      const game = { products: reducedColumns([y, ...columns], undefined, "mean").products, needs, count: 13 };
      const [exact, sampled] = [Infinity, 0].map((work) => gainsIn(game, work));
      expect([exact.isExact, sampled.isExact]).toEqual([true, false]);
      const [ours, theirs] = [exact, sampled].map(({ gains }) => gains.map((own) => sum(own) / 13));
      expect(sum(theirs)).toEqual(near(sum(ours)));
      expect(Math.max(...ours.map((value, at) => Math.abs(value - theirs[at])))).toBeLessThan(0.02);
    };
    fc.assert(fc.property(fc.nat(), isNear), { seed: 2, numRuns: 10 });
  });

  test("a logit too large to refit for every set has nearly the exact shares", async () => {
    const many = gridOf({ ...R.data, times: R.data.a.map(() => 1000) });
    const { parts } = R.importances.find(({ options }) => options === "model=logit");
    const rows = await bodyOf("IMPORTANCE", "yes ~ a + b + g", many, "model=logit; counts=times");
    expect(sum(rows.map((row) => row[1]))).toEqual(near(sum(parts), 7));
    rows.forEach((row, at) => expect(Math.abs(row[2] - parts[at] / sum(parts))).toBeLessThan(0.03));
  });
});

describe("OLS.GAP", () => {
  const FORMULA = "ln(y) ~ a + b + g";

  test("equals R's", async () => {
    const rows = await bodyOf("GAP", FORMULA, ROWS, "sex", "weights=w");
    expect(rows.map(([name]) => name)).toEqual(["Raw gap", "a", "b", "g", "Unexplained"]);
    expect(figures(rows)).toEqual(nearGrid(R.gap, 7));
  });

  test("is the same with a column absorbed, or the group in the formula, and turns round with the base", async () => {
    for (const [formula, more] of [
      ["ln(y) ~ a + b", "absorb=g"],
      ["ln(y) ~ sex * a + b + g", ""],
    ]) {
      expect(figures(await bodyOf("GAP", formula, ROWS, "sex", `weights=w; ${more}`))).toEqual(nearGrid(R.gap, 7));
    }
    const turned = R.gap.map(([amount, lower, upper]) => [-amount, -upper, -lower]);
    expect(figures(await bodyOf("GAP", FORMULA, ROWS, "sex", "weights=w; base=sex: m"))).toEqual(nearGrid(turned, 7));
  });

  test.each([
    ["y ~ a * g + b^2", "cluster=shop"],
    ["yes ~ a + b - 1", "se=robust"],
    ["y ~ a + b", "blanks=keep"],
  ])("the parts of %s add up", async (formula, options) => {
    const table = gridOf({ ...R.data, a: R.data.a.with(3, null), sex: R.data.sex.with(5, null).with(6, null) });
    const [raw, ...parts] = (await bodyOf("GAP", formula, table, "sex", options)).map((row) => row[1]);
    expect(sum(parts)).toEqual(near(raw));
  });

  test("refuses three groups, and a column that gives the group away", async () => {
    expect(await refusalOf("GAP", "y ~ a", ROWS, "g")).toContain("where=g: p, g: q");
    expect(await bodyOf("GAP", "y ~ a", ROWS, "g", "where=g: p, g: q")).toHaveLength(3);
    const title = R.data.sex.map((sex) => (sex === "m" ? "Mr" : "Ms"));
    expect(await refusalOf("GAP", "y ~ title", gridOf({ ...R.data, title }), "sex")).toContain("title");
  });
});

describe("OLS.CONTRIBUTIONS", () => {
  test.each(R.contributions)("equals R's: $formula", async ({ formula, options, rows }) => {
    const expected = nearGrid(rows, 5).map((row) => row.map((cell) => cell ?? MISSING));
    expect(figures(await bodyOf("CONTRIBUTIONS", formula, ROWS, options))).toEqual(expected);
  });

  test.each([
    ["y ~ a + b", "model=tobit; lower=2"],
    ["count ~ a + b", "model=poisson; absorb=g"],
    ["sqrt(y) ~ a * b", "absorb=shop"],
  ])("is the difference of two predictions: %s | %s", async (formula, options) => {
    const totalWith = async (set) =>
      sum((await bodyOf("PREDICT", formula, ROWS, ROWS, null, `${options}; ${set}`)).flat());
    const [[, amount]] = await bodyOf("CONTRIBUTIONS", formula, ROWS, options);
    expect(amount).toEqual(near((await totalWith("")) - (await totalWith("set=a: 0"))));
  });

  test("a variable that cannot be 0, or that the data cannot move alone, has no figure", async () => {
    const table = gridOf({ ...R.data, twice: R.data.b.map((b) => 2 * b) });
    const rows = await bodyOf("CONTRIBUTIONS", "y ~ ln(a) + b + twice + w", table);
    expect(rows.map((row) => row[1])).toEqual([MISSING, MISSING, MISSING, expect.any(Number)]);
  });
});
