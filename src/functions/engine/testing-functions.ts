// The functions that test a hypothesis or check a model.
import { type Diagnostic, diagnosticLabel } from "../../core/estimators/diagnostic";
import { type Model, modelsOf, type System } from "../../core/model/model";
import { unquoted } from "../../core/options/quoting";
import { attempt } from "../../core/refusal";
import { parseOptions } from "../../core/settings/parse";
import { resolve } from "../../core/settings/resolve";
import { boxCoxTable } from "../../tables/box-cox";
import { chowTest } from "../../tables/chow";
import { combination } from "../../tables/combination";
import { diagnosticTable, vifTable } from "../../tables/diagnostics";
import { grangerTests } from "../../tables/granger";
import { omittedTable } from "../../tables/omitted";
import { hypothesisTest, termTests } from "../../tables/tests";
import type { Grid } from "../protocol";
import { requiredText, textsIn } from "./arguments";
import { oneBelowAnother } from "./by-equation";
import { type Definition, ofModel, ofSystem } from "./definition";
import { readGiven } from "./given-model";
import { coefficientGrid, testCells, testGrid, testHeader } from "./layouts";

const variableTests = (model: Model): Grid => [
  ["Variable", ...testHeader(model.estimator)],
  ...termTests(model).map((test) => [test.variable, ...testCells(test)]),
];

const inflations = (model: Model): Grid => [["Term", "VIF"], ...vifTable(model).map(({ term, vif }) => [term, vif])];

const checks = (rows: Diagnostic[]): Grid => [
  ["Test", "Statistic", "df1", "df2", "p", "Verdict"],
  ...rows.map((row) => [diagnosticLabel(row), row.statistic, row.df1 ?? "", row.df2 ?? "", row.p ?? "", row.verdict]),
];

/** Several equations have checks of their own, beside any that each one has. */
function diagnose(system: System): Grid {
  const { parts, diagnostics } = system.fit;
  const own = (model: Model) => (parts ? (attempt(() => diagnosticTable(model)).value ?? []) : diagnosticTable(model));
  const together = parts ? checks(diagnostics!()).slice(1) : [];
  return [...oneBelowAnother(modelsOf(system), (model) => checks(own(model))), ...together];
}

function boxCox(model: Model): Grid {
  const { lambda, lower, upper } = boxCoxTable(model);
  return [
    ["Lambda", "Lower", "Upper"],
    [lambda, lower, upper],
  ];
}

export const TESTING_FUNCTIONS = {
  FTEST: ofSystem(["hypothesis"], (model, parts) =>
    testGrid(hypothesisTest(model, textsIn(parts, "hypothesis").join(";")), model.estimator),
  ),
  TERMTESTS: ofSystem([], (system) => oneBelowAnother(modelsOf(system), variableTests)),
  COMBINE: ofSystem(["expression"], (model, expression) =>
    coefficientGrid([combination(model, requiredText(expression, "expression"))], model.estimator),
  ),
  CHOW: {
    parameters: ["y", "x", "group"],
    options: ["slopes"],
    run([y, x, group], options) {
      const test = chowTest(
        { ...readGiven(y, x, options), options },
        unquoted(requiredText(group, "group")),
        options.slopes,
      );
      return testGrid(test, resolve(options).estimator);
    },
  },
  GRANGER: {
    parameters: ["y", "x", "lags"],
    run([y, x, lags], options) {
      const { table, formula } = readGiven(y, x, options);
      const tests = grangerTests(table, formula, options, parseOptions([["lags", requiredText(lags, "lags")]]).lags!);
      return [
        ["Direction", ...testHeader(resolve(options).estimator)],
        ...tests.map((test) => [test.direction, ...testCells(test)]),
      ];
    },
  },
  DIAGNOSE: ofSystem([], diagnose, ["lags"]),
  VIF: ofSystem([], (system) => oneBelowAnother(modelsOf(system), inflations)),
  OMITTED: ofModel(["term"], (model, term) => [
    ["Term", "With", "Without", "Shift", "Slope"],
    ...omittedTable(model, requiredText(term, "term")).map((row) => [
      row.term,
      row.with,
      row.without,
      row.shift,
      row.slope,
    ]),
  ]),
  BOXCOX: ofModel([], boxCox),
} satisfies Record<string, Definition>;
