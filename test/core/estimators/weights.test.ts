import fc from "fast-check";
import { estimatorNamed } from "../../../src/core/estimators/registry";
import { modelsOf, predictorsOf, withInference } from "../../../src/core/model/model";
import { MODEL_NAMES } from "../../../src/core/options/names";
import { attempt } from "../../../src/core/refusal";
import { errorKindsOf } from "../../../src/core/settings/resolve";
import { fittedColumns } from "../../../src/tables/by-row";
import { classificationTable } from "../../../src/tables/classification";
import { coefficientTable } from "../../../src/tables/coefficients";
import { effectTable } from "../../../src/tables/effects";
import { rankingOf } from "../../../src/tables/ranking";
import { fitStatistics } from "../../../src/tables/statistics";
import { DATA, expectClose, fitOf, SETTINGS, systemOf } from "./fits";

const numbersIn = (rows) => rows.flatMap((row) => Object.values(row).filter((value) => typeof value === "number"));
const resultsOf = (model) =>
  numbersIn([
    ...coefficientTable(model),
    ...predictorsOf(model).flatMap((part) => effectTable(part)),
    ...fitStatistics(model),
  ]);
const expand = (columns, counts) =>
  Object.fromEntries(
    Object.entries<unknown[]>(columns).map(([name, values]) => [
      name,
      values.flatMap((value, row) => Array(counts[row]).fill(value)),
    ]),
  );
const problemOf = (...request: Parameters<typeof fitOf>) => attempt(() => systemOf(...request)).problem;

describe.each(MODEL_NAMES)("%s", (name) => {
  const estimator = estimatorNamed(name);
  const [outcome, own = ""] = SETTINGS[name];
  const [formula, options] = [
    `${outcome} ~ ${SETTINGS[name][2] ?? ""} a + price + g`,
    `model=${name}; ${own.replace("; time=year", "")}`,
  ];

  test("with counts gives what the expanded table gives, under every kind of error", () => {
    const { length } = DATA.y;
    const property = fc.property(
      fc.array(fc.integer({ min: 1, max: 3 }), { minLength: length, maxLength: length }),
      (rows) => {
        for (const clusters of estimator.errors ? ["", "cluster=firm"] : [""]) {
          const counted = systemOf(formula, `${options}; counts=rows; ${clusters}`, { ...DATA, rows });
          const expanded = systemOf(formula, `${options}; ${clusters}`, expand(DATA, rows));
          expectClose(...[counted, expanded].map((model) => fittedColumns(modelsOf(model)[0])[0]), 1e-9, 1);
          for (const se of [undefined, ...(clusters ? [] : errorKindsOf(estimator))]) {
            const [own, expected] = [counted, expanded].map((model) =>
              resultsOf(withInference(model, { ...model.options, se })),
            );
            expectClose(own, expected, 1e-8, 1e-3);
          }
        }
      },
    );
    fc.assert(property, { seed: 13, numRuns: 2 });
  });

  if (estimator.weightsAre !== "frequency") return;

  test("takes survey weights on any scale, with HC1", () => {
    const [small, large] = [1e-3, 1e6 / 7].map((unit) =>
      systemOf(formula, `${options}; weights=w`, { ...DATA, w: DATA.w.map((weight) => weight * unit) }),
    );
    expect(small.errors.kind).toBe("HC1");
    expectClose(resultsOf(small), resultsOf(large), 1e-7, 1e-3);
  });

  test("asks what whole weights are, and each answer fits", () => {
    const { code, fixes } = problemOf(formula, `${options}; weights=size`);
    expect([code, ...fixes.map((fix) => fix.options)]).toEqual([
      "weights-or-counts",
      { counts: "size" },
      { se: "robust" },
    ]);
    expect(problemOf(formula, `${options}; weights=size; se=robust`)).toBeUndefined();
  });
});

test.each(["logit", "probit"])("trials in %s that vary no more than chance are the expanded table", (name) => {
  const table = { dose: [1, 2, 3, 4], events: [10, 21, 29, 41], tries: [50, 52, 49, 51] };
  const cases = { dose: [...table.dose, ...table.dose], yes: [1, 1, 1, 1, 0, 0, 0, 0] };
  const counts = [...table.events, ...table.tries.map((tries, row) => tries - table.events[row])];
  const summary = (model) => [
    ...numbersIn(
      [...coefficientTable(model), ...effectTable(model)].map(({ estimate, standardError }) => ({
        estimate,
        standardError,
      })),
    ),
    ...classificationTable(model).flat(),
    rankingOf(model).area,
  ];
  expectClose(
    summary(fitOf("events ~ dose", `model=${name}; trials=tries`, table)),
    summary(fitOf("yes ~ dose", `model=${name}`, expand(cases, counts))),
    1e-7,
  );
});

test.each([
  ["y ~ a", "counts=w", "counts-whole"],
  ["y ~ a", "counts=huge", "limit"],
  ["y ~ lag(a)", "counts=size; time=year; panel=firm", "counts-time"],
  ["seen ~ a", "model=logit; trials=size", "trials-or-counts"],
  ["yes ~ a", "model=logit; trials=size", "trials-or-counts"],
  ["tries ~ a", "model=logit; trials=size", "trials"],
  ["b ~ a", "model=logit; trials=tries", "trials"],
  ["count ~ a", "model=logit; trials=w", "trials"],
])("%s with %s is refused", (formula, options, code) => {
  expect(problemOf(formula, options, { ...DATA, huge: DATA.size.map((size) => 1e5 * size) })?.code).toBe(code);
});
