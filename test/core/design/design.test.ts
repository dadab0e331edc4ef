import { buildDesign } from "../../../src/core/design/design";
import { formulasFor } from "../../../src/core/design/formula-for";
import { estimatorNamed } from "../../../src/core/estimators/registry";
import { evaluate } from "../../../src/core/formula/evaluate";
import { column } from "../../../src/core/formula/expression";
import { predict } from "../../../src/core/inference/predict";
import { fitModel } from "../../../src/core/model/model";
import { gridOf, tableOf } from "../../support/cells";

const table = tableOf(
  gridOf({
    y: [3, 5, 4, 9, 7, 12, 11, 16, null],
    z: [null, 1, 4, 2, 8, 5, 7, 6, 9],
    x: [1, 2, 3, 4, 5, 6, 7, 8, 9],
    g: ["a", "b", "c", "b", "c", "b", "c", "a", "a"],
    day: [0, 1, 2, 3, 4, 5, 6, 7, 8].map((week) => 45_658 + 7 * week),
  }),
);

test("each equation has its own columns, on the rows that all can use", () => {
  const options = { cluster: ["g"] };
  const formulas = formulasFor("y ~ x; z ~ x + g", table, options);
  const { equations, sample, clusters } = buildDesign(table, formulas, options, estimatorNamed("sur"));
  expect(equations.map(({ columns }) => columns.length)).toEqual([2, 4]);
  expect(sample.leftOut.map((left) => [left.kind, left.columns, [...left.rows]])).toEqual([
    ["missing", ["y"], [8]],
    ["missing", ["z"], [0]],
  ]);
  expect([...equations.map(({ y }) => y.length), clusters[0].codes.length]).toEqual([7, 7, 7]);
});

test("a fold is coded as the whole, and predicts no row of a level that it has not seen", () => {
  const whole = fitModel(table, "y ~ trend(day) + g", {});
  const allowed = Int32Array.of(1, 2, 3, 4, 5, 6);
  const [frozen, free] = [whole.design, undefined].map((codedAs) =>
    fitModel(table, whole.formula, {}, { allowed, codedAs }),
  );
  expect(frozen.coefficients.map(({ name }) => name)).toEqual(whole.coefficients.map(({ name }) => name));
  expect(frozen.frame.origins).toEqual(whole.frame.origins);
  const [ours, theirs] = [frozen, free].map((model) => [...predict(model, table).outcomes[0].estimate]);
  expect(ours).toEqual(theirs.map((value) => (Number.isNaN(value) ? NaN : expect.closeTo(value, 10))));
  expect(ours.map(Number.isNaN)).toEqual([true, false, false, false, false, false, false, true, true]);
});

test("a fit whose index is not linear predicts from its parameters, with the delta method's interval", () => {
  const line = fitModel(table, "y ~ x", {});
  const [a, b] = line.fit.parameters;
  const at = (_, { frame }) => {
    const x = evaluate(column("x"), frame);
    return { values: x.map((v) => a * v ** b), slopes: [x.map((v) => v ** b), x.map((v) => a * v ** b * Math.log(v))] };
  };
  const curve = { ...line, fit: { ...line.fit, indices: [{ equation: 0, first: 0, size: 2, at }] } };
  const [{ estimate, upper }] = predict(curve, table, { interval: "confidence" }).outcomes;
  expect(estimate[3]).toBeCloseTo(a * 4 ** b, 10);
  // At x = 1 the curve is a, so its interval is the line's at x = 0.
  const [atZero] = predict(line, tableOf([["x"], [0]], { zeros: ["real"] }), { interval: "confidence" }).outcomes;
  expect(upper[0]).toBeCloseTo(atZero.upper[0], 10);
});
