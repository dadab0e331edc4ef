import { exists } from "../../../src/core/value";
import { influenceTable } from "../../../src/tables/by-row";
import { coefficientTable } from "../../../src/tables/coefficients";
import { diagnosticLabel } from "../../../src/core/estimators/diagnostic";
import { diagnosticTable } from "../../../src/tables/diagnostics";
import { predictionTable } from "../../../src/tables/predictions";
import { statistic } from "../../../src/tables/statistics";
import reference from "../../reference/models.json";
import { estimated, expectClose, fitOf } from "./fits";

test.each(reference.cases)(
  "$formula with $options is as in R",
  ({ formula, options, estimates, errors, statistics }) => {
    const model = fitOf(formula, options);
    const dropped = coefficientTable(model).filter(({ estimate }) => !exists(estimate));
    expect([...new Set(dropped.map(({ column }) => column.name))]).toEqual(["twice"]);

    const rows = estimated(model);
    expectClose(
      rows.map((row) => row.estimate),
      estimates,
      1e-7,
      0.1,
    );
    if (errors)
      expectClose(
        rows.map((row) => row.standardError),
        errors,
        1e-6,
      );
    const named = statistics ?? {};
    expectClose(
      Object.keys(named).map((name) => statistic(model, name)),
      Object.values(named),
      1e-8,
    );
  },
);

test.each(reference.influence)("influence with $options is as in R", ({ formula, options, ...expected }) => {
  const influence = influenceTable(fitOf(formula, options));
  for (const [name, values] of Object.entries(expected)) expectClose(influence[name], values, 1e-6, 1e-3);
});

test.each(reference.instruments)("the checks of $options are as in R", ({ formula, options, rows }) => {
  const checks = diagnosticTable(fitOf(formula, options));
  expect(checks.map(diagnosticLabel)).toEqual([
    "Weak instruments (price)",
    "Weak instruments (cost)",
    "Wu-Hausman",
    "Sargan",
  ]);
  checks.forEach(({ df1, df2 = null, statistic, p }, at) => {
    expect([df1, df2]).toEqual(rows[at].slice(0, 2));
    expectClose([statistic, p], rows[at].slice(2), 1e-7);
  });
});

test.each(["se=classical", "se=HC1"])("instruments predict alike with groups absorbed or listed, under %s", (se) => {
  const options = `endogenous=price; instruments=z1, z2; weights=w; ${se}`;
  const [absorbed, listed] = [
    fitOf("demand ~ b + price", `${options}; absorb=firm`),
    fitOf("demand ~ b + price + firm", options),
  ];
  const [own, expected] = [absorbed, listed].map(
    (model) => predictionTable(model, model.table, { interval: "prediction" }).outcomes[0],
  );
  for (const part of ["estimate", "lower", "upper"]) expectClose(own[part], expected[part], 1e-9, 1);
});
