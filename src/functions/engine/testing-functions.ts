// The functions that test a hypothesis or check a model.
import { diagnosticLabel } from "../../core/estimators/diagnostic";
import type { Model } from "../../core/model/model";
import { unquoted } from "../../core/options/quoting";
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
import { type Definition, ofModel } from "./definition";
import { readGiven } from "./given-model";
import { coefficientGrid, testCells, testGrid, testHeader } from "./layouts";

const diagnose = (model: Model): Grid => [
  ["Test", "Statistic", "df1", "df2", "p", "Verdict"],
  ...diagnosticTable(model).map((row) => [
    diagnosticLabel(row),
    row.statistic,
    row.df1 ?? "",
    row.df2 ?? "",
    row.p ?? "",
    row.verdict,
  ]),
];

function boxCox(model: Model): Grid {
  const { lambda, lower, upper } = boxCoxTable(model);
  return [
    ["Lambda", "Lower", "Upper"],
    [lambda, lower, upper],
  ];
}

export const TESTING_FUNCTIONS = {
  FTEST: ofModel(["hypothesis"], (model, parts) =>
    testGrid(hypothesisTest(model, textsIn(parts, "hypothesis").join(";")), model.estimator),
  ),
  TERMTESTS: ofModel([], (model) => [
    ["Variable", ...testHeader(model.estimator)],
    ...termTests(model).map((test) => [test.variable, ...testCells(test)]),
  ]),
  COMBINE: ofModel(["expression"], (model, expression) =>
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
  DIAGNOSE: ofModel([], diagnose, ["lags"]),
  VIF: ofModel([], (model) => [["Term", "VIF"], ...vifTable(model).map(({ term, vif }) => [term, vif])]),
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
