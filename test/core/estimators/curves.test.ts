import fc from "fast-check";
import { predictionTable } from "../../../src/tables/predictions";
import { attempt } from "../../../src/core/refusal";
import { coefficientTable } from "../../../src/tables/coefficients";
import { effectTable } from "../../../src/tables/effects";
import { statistic } from "../../../src/tables/statistics";
import { hypothesisTest, overallTest, termTests } from "../../../src/tables/tests";
import reference from "../../reference/curves.json";
import { gridOf, tableOf } from "../../support/cells";
import { refusalOf, resultOf } from "../../support/functions";
import { listOf, randomSource } from "../../support/random";
import { expectClose, fitOf } from "./fits";

const SALES = reference.data;
const fitted = (formula, options = "", columns: object = SALES) => fitOf(formula, `${options}; zeros=real`, columns);
const estimates = (model) => coefficientTable(model).map(({ estimate }) => estimate);
const causeOf = (...request: Parameters<typeof fitted>) => attempt(() => fitted(...request)).problem?.cause;

describe.each(reference.cases)("$formula", (expected) => {
  const model = fitted(expected.formula, expected.options);

  test("has R's estimates and statistics, with no start", () => {
    expect(model.coefficients.map(({ name }) => name)).toEqual(expected.terms);
    expectClose(estimates(model), expected.estimates, 1e-8);
    const names = Object.keys(expected.statistics);
    expectClose(
      names.map((name) => statistic(model, name)),
      Object.values(expected.statistics),
      1e-9,
    );
  });

  test.each(Object.entries(expected.errors))("has R's errors under %s", (option, errors) => {
    const rows = coefficientTable(fitted(expected.formula, `${expected.options}; ${option}`));
    expectClose(
      rows.map(({ standardError }) => standardError),
      errors,
      1e-7,
    );
  });

  test("has R's average effects", () => {
    for (const [name, ...figures] of expected.effects) {
      const { estimate, standardError } = effectTable(model).find(({ term }) => term === name);
      expectClose([estimate, standardError], figures, 1e-5);
    }
  });

  test("predicts coming rows as R does", () => {
    const [own] = predictionTable(model, tableOf(gridOf(reference.coming)), { interval: "prediction" }).outcomes;
    expected.predictions.forEach((row, at) =>
      expectClose([own.estimate[at], own.lower[at], own.upper[at]], row, 1e-8, 1),
    );
  });
});

describe("a variable in a curve", () => {
  const [spending] = reference.cases;

  test("is tested by what the fit loses without it", () => {
    const model = fitted(spending.formula, spending.options);
    for (const { statistic: f, df1 } of [termTests(model)[0], hypothesisTest(model, "TV")])
      expectClose([f, df1], [spending.test, 3], 1e-8);
  });

  test("that does not matter is not found to, though it shares its multiplier with one that does", () => {
    const model = fitted("calls ~ {a} * tv^{b} * price^{c} * w^{d}");
    const [own, exponent] = [termTests(model)[2], coefficientTable(model)[3]];
    expect(own).toMatchObject({ variable: "w", df1: 1 });
    expectClose([own.p], [exponent.p], 0.05);
    expect(overallTest(fitted("price ~ {a} * w^{b}")).p).toBeGreaterThan(0.05);
  });
});

/** Each is a formula, and its true curve for x from 0 to 1. */
const CURVES = [
  ["{top} * x / ({half} + x)", (x) => x / (0.2 + x)],
  ["{top} * x^{n} / ({half}^{n} + x^{n})", (x) => x ** 2 / (0.16 + x ** 2)],
  ["{top} / (1 + exp({a} - {b} * x))", (x) => 1 / (1 + Math.exp(6 - 14 * x))],
  ["{top} * (1 - exp(-(x / {scale})^{shape}))", (x) => 1 - Math.exp(-((x / 0.4) ** 0.8))],
  ["{floor} + ({first} - {floor}) * 0.5^(x / {life})", (x) => 0.3 + 0.5 ** (x / 0.15)],
  ["exp({a} + {b} * x)", (x) => Math.exp(-2 * x)],
  ["{base} + {height} * exp(-((x - {at}) / {width})^2)", (x) => 1 + Math.exp(-(((x - 0.7) / 0.1) ** 2))],
  ["{base} + {size} * sin(2 * pi() * (x - {phase}) / {period})", (x) => 2 + Math.sin(1 + 25 * x)],
] as const;

test.each(CURVES)("%s fits no worse than the truth, in any units and with no start", (curve, truth) => {
  const power = fc.integer({ min: -6, max: 9 }).map((exponent) => 10 ** exponent);
  const property = fc.property(fc.nat(), power, power, (seed, across, up) => {
    const { normal } = randomSource(seed);
    const errors = listOf(40, () => 0.03 * normal());
    const columns = { x: errors.map((_, i) => (across * i) / 39), y: errors.map((e, i) => up * (truth(i / 39) + e)) };
    const { rss } = fitted(`y ~ ${curve}`, "totals=keep", columns).fit.leastSquares;
    expect(Math.sqrt(rss)).toBeLessThan(up * Math.hypot(...errors));
  });
  fc.assert(property, { seed: 5, numRuns: 3 });
});

describe("starts", () => {
  const x = listOf(30, (i) => i / 10);
  const exact = { x, y: x.map((t) => 2 * Math.exp(-t) + 5 * Math.exp(-4 * t)) };
  const { normal } = randomSource(8);
  const wave = { x, y: x.map((t) => Math.sin(5 * t) + 0.1 * normal()) };

  test("say which unknown is which", () => {
    const formula = (first, second) => `y ~ {a} * exp(-{j${first}} * x) + {b} * exp(-{k${second}} * x)`;
    expectClose(estimates(fitted(formula("", ""), "", exact)), [2, 1, 5, 4], 1e-9);
    expectClose(estimates(fitted(formula("=90", "=0.01"), "", exact)), [5, 4, 2, 1], 1e-9);
    expect(fitted(formula("", ""), "", exact).fit.isExact).toBe(true);
  });

  test("give way to a far better optimum, with a note", () => {
    const model = fitted("y ~ {a} * sin({k=11} * x)", "", wave);
    expectClose(estimates(model), [1, 5], 0.05);
    expect(model.notes).toEqual([expect.stringContaining("far better")]);
  });
});

test("an unknown stays within its limits, and so does its interval", () => {
  const atZero = fitted(reference.cases[3].formula, reference.cases[3].options);
  expect(coefficientTable(atZero)[2]).toMatchObject({ estimate: 0, lower: 0 });
  expect(atZero.notes).toEqual([expect.stringContaining('"rate" is at its limit of 0')]);
  const straight = "visits ~ {a} + {b} * saturate(tv^0.5, {half from 1 to 40})";
  expect(coefficientTable(fitted(straight))[2]).toMatchObject({ estimate: 40, upper: 40 });
});

test("absorbed groups give what their indicators give", () => {
  const curve = "sales ~ {b} * saturate(carry(tv, {rate}), {half})";
  const [absorbed, listed] = [fitted(curve, "panel=shop; absorb=kind"), fitted(`${curve} + kind`, "panel=shop")].map(
    (model) => {
      const [{ estimate, upper }] = predictionTable(model, tableOf(gridOf(reference.coming)), {
        interval: "confidence",
      }).outcomes;
      const rows = coefficientTable(model).slice(0, 3);
      return [...rows.flatMap((row) => [row.estimate, row.standardError]), ...estimate, ...upper];
    },
  );
  expectClose(absorbed, listed, 1e-8);
});

test("among many rows, the trials on a few of them lead to the optimum of all", () => {
  const { normal, uniform } = randomSource(4);
  const x = listOf(5000, () => 100 * uniform());
  const { fit } = fitted("y ~ {top} * saturate(x, {half})", "", { x, y: x.map((v) => (9 * v) / (v + 20) + normal()) });
  for (const { values, scale } of fit.precision.scores())
    expect(Math.abs(values.reduce((total, value, i) => total + value * scale[i], 0))).toBeLessThan(1e-8);
});

test.each([
  ["sales ~ {alpha} * {beta} * tv", '"alpha" and "beta" cannot be told apart'],
  ["sales ~ {a} * exp({b} + {c} * price)", '"a" and "b" cannot be told apart'],
  ["sales ~ {a} + 0 * {b}", '"b" makes no difference'],
  [
    "visits ~ {a} + {b} * saturate(tv^0.5, {half})",
    'did not converge: it keeps improving as "half" grows without limit',
  ],
  ["sales ~ {a} * ln(-1 - {b}^2 * tv)", "cannot be worked out in every row"],
  ["users ~ {a} * exp({b} * week)", "too large or too small"],
  ["sales ~ saturate(tv, {half}) + price", 'nothing multiplies "saturate(tv, {half})"'],
  ["sales ~ {a} * kind", '"kind" is a category'],
  ["sales ~ {a} * tv^{b from 2 to 1}", 'The limits of "b"'],
])("%s is refused: %s", (formula, cause) => expect(causeOf(formula)).toContain(cause));

test("only least squares takes unknowns, and it needs some", () => {
  expect(causeOf("calls ~ {a} * tv", "model=poisson")).toContain("cannot have model=poisson");
  expect(causeOf("calls ~ tv", "model=curve")).toContain("needs unknowns");
});

test("functions that need a coefficient for each term say so, and the rest work", async () => {
  const [formula, grid] = [reference.cases[1].formula, gridOf(SALES)];
  expect(await refusalOf("CHOW", formula, grid, "kind")).toContain("OLS.BYGROUP");
  expect(await refusalOf("ANOVA", formula, grid, "sequential=yes")).toContain("OLS.TERMTESTS");
  const [header, ...groups] = await resultOf("BYGROUP", formula, grid, "kind");
  expect(header.filter((_, at) => at % 2 === 1).slice(1)).toEqual(["top", "middle", "pace"]);
  const own = await resultOf("COEF", formula, grid, null, "where=kind: q");
  expectClose(
    [3, 5, 7].map((at) => groups[1][at]),
    own.flat(),
    1e-9,
  );
});
