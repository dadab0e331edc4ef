import { attempt } from "../../../src/core/refusal";
import { fittedColumns, influenceTable } from "../../../src/tables/by-row";
import { coefficientTable } from "../../../src/tables/coefficients";
import { vifTable } from "../../../src/tables/diagnostics";
import { effectTable } from "../../../src/tables/effects";
import { predictionTable } from "../../../src/tables/predictions";
import { DATA, estimated, expectClose, fitOf } from "./fits";

const numbersOf = (rows) => rows.flatMap(({ estimate, standardError }) => [estimate, standardError]);
const ORDERED = "model=ordered; order=low, fair, good, top";

test.each(["se=classical", "se=HC1; weights=w"])(
  "Poisson is the same with groups absorbed or listed, under %s",
  (se) => {
    const options = `model=poisson; exposure=size; ${se}`;
    const models = [
      fitOf("calls ~ b + price + g", `${options}; absorb=firm`),
      fitOf("calls ~ b + price + g + firm", options),
    ];
    const same = (of, tolerance = 1e-7) => expectClose(of(models[0]), of(models[1]), tolerance, 1e-3);
    same((model) => numbersOf(estimated(model).filter(({ term }) => /^(b|price|g)/.test(term))));
    same((model) => fittedColumns(model)[0]);
    same((model) => influenceTable(model).cooksDistance);
    for (const part of ["estimate", "lower", "upper"])
      same((model) =>
        predictionTable(model, model.table, { interval: "confidence" }).outcomes[0][part].filter(Number.isFinite),
      );
    same((model) =>
      effectTable(model)
        .slice(0, 4)
        .map(({ estimate }) => estimate),
    );
    // With absorbed groups, an effect takes each group's total as given.
    same(
      (model) =>
        effectTable(model)
          .slice(0, 4)
          .map(({ standardError }) => standardError),
      0.1,
    );
  },
);

test.each([
  ["poisson", 1e-9],
  ["poisson", 1e9 / 7],
  ["gamma", 1e-9],
  ["gamma", 1e9],
])("the slopes of %s do not care for amounts in units of %p", (name, unit) => {
  const slopes = (by) =>
    numbersOf(
      estimated(
        fitOf("amount ~ a + g", `model=${name}`, { ...DATA, amount: DATA.amount.map((value) => value * by) }),
      ).slice(1),
    );
  expectClose(slopes(unit), slopes(1), 1e-7);
});

test("counts that vary less than a Poisson's have an Alpha of 0", () => {
  const [model, poisson] = ["negbin", "poisson; se=classical"].map((name) => fitOf("tries ~ a", `model=${name}`));
  const rows = coefficientTable(model);
  expect(rows.at(-1)).toMatchObject({ term: "Alpha", estimate: 0, standardError: { reason: model.notes[0] } });
  expect(rows.slice(0, -1)).toEqual(coefficientTable(poisson));
});

test("a rating has its cuts last, and chances that add up to 1", () => {
  const model = fitOf("rating ~ a + b + twice", ORDERED);
  expect(coefficientTable(model).map(({ term }) => term)).toEqual([
    "a",
    "b",
    "twice",
    "Cut: low | fair",
    "Cut: fair | good",
    "Cut: good | top",
  ]);
  const chances = fittedColumns(model);
  expectClose(
    chances[0].map((_, row) => chances.reduce((total, level) => total + level[row], 0)),
    chances[0].map(() => 1),
    1e-12,
  );
  expect(vifTable(model)).toEqual(vifTable(fitOf("y ~ a + b + twice", "")));
  expect(effectTable(model).find(({ variable }) => variable === "twice").estimate).toEqual({ reason: model.notes[0] });
  expect(fitOf("size ~ a", "model=ordered").outcome.levels.join("")).toBe("123456789");
});

test.each([
  ["rating ~ a", "model=ordered", "order"],
  ["rating ~ a", "model=ordered; order=low, fair, top", "order"],
  ["rating ~ a", `${ORDERED}, low`, "order"],
  ["rating ~ a - 1", ORDERED, "option-model"],
  ["seen ~ a", "model=ordered", "outcome-kind"],
  ["y ~ a", "model=ordered", "outcome-kind"],
  ["size ~ tries", "model=ordered", "separation"],
  ["calls ~ a", "model=gamma", "outcome-kind"],
  ["size ~ ln(tries - 20)", "model=gamma", "exact-fit"],
  ["amount ~ a", "model=negbin", "outcome-kind"],
  ["sparse ~ firm", "model=negbin", "separation"],
  ["price ~ a", "model=poisson", "outcome-kind"],
])("%s with %s is refused", (formula, options, code) => {
  expect(attempt(() => fitOf(formula, options)).problem?.code).toBe(code);
});
