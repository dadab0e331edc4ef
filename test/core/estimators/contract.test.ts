// What every estimator in the registry owes to the code that uses it.
import { estimatorNamed } from "../../../src/core/estimators/registry";
import { predictorsOf, withInference } from "../../../src/core/model/model";
import { gather, norm, sum, times } from "../../../src/core/numeric/vectors";
import { MODEL_NAMES } from "../../../src/core/options/names";
import { errorKindsOf } from "../../../src/core/settings/resolve";
import { exists } from "../../../src/core/value";
import { fittedColumns } from "../../../src/tables/by-row";
import { effectTable } from "../../../src/tables/effects";
import { predictionTable } from "../../../src/tables/predictions";
import { fitStatistics } from "../../../src/tables/statistics";
import { DATA, estimated, expectClose, SETTINGS, systemOf } from "./fits";

/** Outcomes and options that take a model down another path. */
const VARIANTS = [
  ["poisson", "amount", ""],
  ["poisson", "count", "exposure=size; absorb=firm"],
  ["logit", "count / tries", ""],
  ["logit", "count", "trials=tries"],
  ["quantile", "capped", "lower=9; upper=12"],
  ["heckman", SETTINGS.heckman[0], "method=twostep"],
];

describe.each([...MODEL_NAMES.map((name) => [name, SETTINGS[name][0], SETTINGS[name][1] ?? ""]), ...VARIANTS])(
  "%s of %s %s",
  (name, outcome, own) => {
    const estimator = estimatorNamed(name);
    const options = [`model=${name}`, own, estimator.options.includes("weights") && "weights=w"]
      .filter(Boolean)
      .join("; ");
    const fitTo = (columns = DATA) =>
      systemOf(`${outcome} ~ ${SETTINGS[name][2] ?? ""} a + b + price + g`, options, columns);
    const model = fitTo();
    const { fit } = model;
    const slopesOf = (other, name) => estimated(other).filter(({ column }) => column?.name === name);

    test("predicts its own rows as it fitted them", () => {
      for (const part of predictorsOf(model)) {
        const { outcomes } = predictionTable(part, part.table, { scale: "model" });
        fittedColumns(part).forEach((fitted, at) =>
          expectClose(gather(outcomes[at].estimate, part.sample.rows), fitted, 1e-10, 1),
        );
      }
    });

    test.each(predictorsOf(model))("has responses whose slopes match numeric ones", ({ fit }) => {
      const inputs = Float64Array.from(
        { length: fit.indices.length + (fit.ancillary?.length ?? 0) },
        (_, j) => 0.7 - j / 3,
      );
      if (fit.indexScale) inputs[0] += 9;
      for (const { at } of fit.responses) {
        const shifted = (j, step) => at(inputs.with(j, inputs[j] + step), inputs.slice());
        const slopes = inputs.slice();
        at(inputs, slopes);
        expectClose(
          slopes,
          inputs.map((_, j) => (shifted(j, 1e-5) - shifted(j, -1e-5)) / 2e-5),
          1e-7,
          0.01,
        );
      }
    });

    test("has every statistic and effect", () => {
      const lacking = fitStatistics(model).filter(({ value }) => !Number.isFinite(value));
      expect(lacking.map(({ name }) => name)).toEqual(fit.precision ? [] : ["f", "p"]);
      expect(
        predictorsOf(model)
          .flatMap((part) => effectTable(part))
          .every(({ estimate }) => Number.isFinite(estimate)),
      ).toBe(true);
    });

    test.each([1e-9, 1e9])("does not care if a predictor is in units of %p, or lies far from 0", (unit) => {
      const moved = fitTo({ ...DATA, b: DATA.b.map((value) => (value + 1e4) * unit) });
      for (const [name, factor] of [
        ["a", 1],
        ["b", unit],
      ] as const) {
        const numbers = (rows, scale) =>
          rows.flatMap((row) => [row.estimate, row.standardError].filter(exists).map((value) => value * scale));
        expectClose(numbers(slopesOf(moved, name), factor), numbers(slopesOf(model, name), 1), 1e-6);
      }
    });

    test("does not care about the order of the rows", () => {
      const reversed = fitTo(
        Object.fromEntries(Object.entries(DATA).map(([name, values]) => [name, values.toReversed()])),
      );
      expectClose(...[reversed, model].map((either) => estimated(either).map(({ estimate }) => estimate)), 1e-7);
    });

    if (!fit.precision) return;
    const scores = fit.precision.scores().map(({ values, scale }) => times(values, scale));

    test("has a score for each parameter and row, and they sum to 0", () => {
      expect(scores.map(({ length }) => length)).toEqual(Array.from(fit.parameters, () => model.sample.rows.length));
      for (const score of scores) expect(Math.abs(sum(score))).toBeLessThan(1e-7 * norm(score));
    });

    test.each(errorKindsOf(estimator))("has %s errors of about the size of its default ones", (se) => {
      const errors = (other) => estimated(other).map(({ standardError }) => Math.log(standardError));
      const [chosen, usual] = [errors(withInference(model, { ...model.options, se })), errors(model)];
      expect(Math.max(...chosen.map((error, at) => Math.abs(error - usual[at])))).toBeLessThan(Math.log(2));
    });

    // The weight of a row scales its share of the estimating equations, so the parameters move by bread × score.
    // A quantile moves in jumps, and a model that estimates its weights or its first stage also moves through those.
    if ((estimator.weightsAre !== "frequency" && name !== "ols") || model.options.twostep) return;

    test("has scores that match the numeric gradient by a row's weight", () => {
      const { breadRoot } = fit.precision;
      const bread = breadRoot.mmul(breadRoot.transpose());
      for (const position of [0, 33, 71]) {
        const row = model.sample.rows[position];
        const [up, down] = [1 + 1e-3, 1 - 1e-3].map(
          (factor) => fitTo({ ...DATA, w: DATA.w.with(row, DATA.w[row] * factor) }).fit.parameters,
        );
        const expected = up.map((value, j) => (value - down[j]) / 2e-3);
        const moves = bread.to2DArray().map((entries) => sum(entries.map((entry, j) => entry * scores[j][position])));
        expectClose(moves, expected, 1e-5, 1e-3);
      }
    });
  },
);
