import { formulaFor } from "../../../src/core/design/formula-for";
import { scopeOf } from "../../../src/core/design/scope";
import { differentiator } from "../../../src/core/formula/derivative";
import { evaluate } from "../../../src/core/formula/evaluate";
import { formatFormula } from "../../../src/core/formula/format";
import { attempt } from "../../../src/core/refusal";
import { parseOptions } from "../../../src/core/settings/parse";
import { gridOf, tableOf } from "../../support/cells";
import { refusalOf, resultOf } from "../../support/functions";
import { expectClose } from "../estimators/fits";

// Shop b has no week 3, and no figure for week 6.
const SPENDING = {
  shop: ["a", "b", "a", "b", "a", "b", "b", "b", "b", "b"],
  week: [3, 1, 1, 2, 2, 4, 5, 6, 7, 8],
  x: [0, 8, 4, 0, 2, 1, 1, null, 2, 0],
  y: [3, 1, 4, 1, 5, 9, 2, 6, 5, 3],
};
const TABLE = tableOf(gridOf(SPENDING), { zeros: ["real"] });
const parsed = (right) => formulaFor(`y ~ ${right}`, TABLE, {});
const { source } = scopeOf(TABLE, parseOptions("time=week; panel=shop"));
const FRAME = { source, rows: source.allRows };

describe("carry()", () => {
  test("runs in time order within each series, and fades over a gap, after which a row has no value", () => {
    const [[carried]] = parsed("carry(x, 0.5)").terms;
    expect([...evaluate(carried, FRAME)]).toEqual([2, 8, 4, 4, 4, NaN, 2, NaN, NaN, 1.25]);
  });

  test("at a rate of 1 does not leak into the next series", () => {
    expect(evaluate(parsed("carry(x, 1)").terms[0][0], FRAME)[1]).toBe(8);
  });

  test("tells a blank from a row that follows one", async () => {
    const summary = await resultOf("SUMMARY", "y ~ carry(x, 0.5)", gridOf(SPENDING), "time=week; panel=shop");
    expect(summary.filter(([label]) => label === "Left out").map(([, why]) => why)).toEqual([
      expect.stringContaining("1 row: x is missing"),
      expect.stringContaining("2 rows: carry(x, 0.5) has no earlier value"),
    ]);
  });

  test("is refused where the sheet's order may cross from one group to another", async () => {
    expect(await refusalOf("COEF", "y ~ carry(x, 0.5)", gridOf(SPENDING), null, "absorb=shop")).toContain("panel=shop");
  });
});

test.each([
  "{a} * saturate(carry(x^{b} + {a}, {rate}), {half})",
  "diff(sin({a} * x)) / lag(cos({b} + y)) - atan({rate} * x)^2",
  "-sqrt({a} * x) + (x / {half})^{rate} + carry(carry(x, {rate}), {b})",
])("the derivatives of %s are its slopes, where x is 0 too", (right) => {
  const at = differentiator(parsed(right).terms[0][0], FRAME);
  const values = new Map(Object.entries({ a: 1.3, b: 0.7, rate: 0.4, half: 3 }));
  const { values: heights, slopes } = at(values, true);
  const known = (all) => all.filter((_, row) => Number.isFinite(heights[row]));
  expect(known(heights).length).toBeGreaterThan(3);
  for (const [name, exact] of slopes) {
    const [above, below] = [1e-6, -1e-6].map(
      (step) => at(new Map(values).set(name, values.get(name) + step), false).values,
    );
    expectClose(known(exact), known(above.map((value, row) => (value - below[row]) / 2e-6)), 1e-7, 1);
  }
});

test.each([
  ["{Top=5} * x / ({half from 1 to 9} + x) - {top}", "{Top=5}*x/({half from 1 to 9} + x) - {Top=5}"],
  ["{a} * sin(2 * PI() * x) + week", "{a}*sin(2*pi()*x) + week"],
  ["{a} * x^{b} + week + shop", "{a}*x^{b} + terms(week + shop)"],
  ["{a} * x^{b} + terms(. - 1)", "{a}*x^{b} + terms(shop + week - 1)"],
  ["saturate(x, {half}) + shop", "{[saturate(x, {half})]}*saturate(x, {half}) + terms(shop)"],
])("%s is read as %s, and that as itself", (typed, read) => {
  for (const right of [typed, read]) expect(formatFormula(parsed(right))).toBe(`y ~ ${read}`);
});

test.each([
  ["{a=1} * x + {a=2}", "both 1 and 2"],
  ["{half way} * x", "Write an unknown as"],
  ["{a} * x:week", "is arithmetic"],
  ["terms(saturate(x, {half}))", "Unknowns belong in the arithmetic"],
  ["{a} + bin({b} * x, 3)", "cannot take those arguments"],
  ["carry(x, 60)", "from 0 to 1"],
  ["saturate(x, 0)", "above 0"],
])("%s is refused", (right, words) => {
  const { cause, cure } = attempt(() => parsed(right)).problem;
  expect(`${cause} ${cure}`).toContain(words);
});
