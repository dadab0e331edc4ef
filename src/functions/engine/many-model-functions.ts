// The functions that fit several models.
import type { Model } from "../../core/model/model";
import { unquoted } from "../../core/options/quoting";
import { refuse } from "../../core/refusal";
import { groupTable } from "../../tables/by-group";
import { compareModels, nestedTest } from "../../tables/comparison";
import { fitStatistics } from "../../tables/statistics";
import type { Grid, GridCell } from "../protocol";
import { requiredText, textsIn } from "./arguments";
import { type Definition, ofModel } from "./definition";
import { readGiven, tableIn } from "./given-model";
import { testCells, testHeader } from "./layouts";

const MOST_COMPARED = 100;

const COMPARED_STATISTICS = { n: "n", r2: "R²", adjr2: "Adjusted R²", pseudor2: "Pseudo R²", aic: "AIC", bic: "BIC" };

/** Models that are compared keep only the rows that all can use, which may be few. */
const rowCounts = (model: Model): Grid =>
  fitStatistics(model).flatMap(({ name, label, value }) => (["n", "dropped"].includes(name) ? [[label, value]] : []));

/** Under each model, its test against the largest of the others that is nested in it. */
function nestedTests(models: Model[]): Grid {
  const largestFirst = models.toSorted((a, b) => a.fit.df - b.fit.df);
  const tests = models.map((large) => {
    for (const small of largestFirst) {
      const test = nestedTest(small, large);
      if (test) return [`Model ${models.indexOf(small) + 1}`, ...testCells(test)];
    }
    return undefined;
  });
  if (!tests.some(Boolean)) return [];
  return ["Tested against", ...testHeader(models[0].estimator)].map((label, row) => [
    label,
    ...tests.flatMap((cells) => [cells?.[row] ?? "", ""]),
  ]);
}

const COMPARE: Definition = {
  parameters: ["formulas", "x"],
  run([cells, x], options) {
    const formulas = textsIn(cells, "formulas");
    if (formulas.length === 0 || formulas.length > MOST_COMPARED) {
      refuse(
        "argument",
        `OLS.COMPARE was given ${formulas.length} formulas.`,
        `Give a range of up to ${MOST_COMPARED} cells, each with a formula such as Sales ~ Price.`,
      );
    }
    const { models, terms, haveOneScale } = compareModels(
      tableIn(x, options),
      formulas.map((formula) => ({ formula, options })),
    );
    const statistics = models.map(fitStatistics);
    const below = Object.entries(COMPARED_STATISTICS).flatMap(([name, label]) => {
      const found = statistics.map((own) => own.find((statistic) => statistic.name === name));
      const isShown = found.some(Boolean) && (haveOneScale || !["aic", "bic"].includes(name));
      return isShown
        ? [[label, ...found.flatMap((one) => [one?.value ?? "", one?.isUncentred ? "uncentred" : ""])]]
        : [];
    });
    return [
      ["Term", ...models.flatMap((_, i) => [`Coefficient ${i + 1}`, `Std. error ${i + 1}`])],
      ...terms.map(({ term, rows }) => [
        term,
        ...rows.flatMap((row): GridCell[] => (row ? [row.estimate, row.standardError] : ["", ""])),
      ]),
      ...below,
      ...rowCounts(models[0]).map(([label, count]) => [label, ...models.flatMap(() => [count, ""])]),
      ...nestedTests(models),
    ];
  },
};

const BYGROUP: Definition = {
  parameters: ["y", "x", "group"],
  run([y, x, group], options) {
    const { table, formula } = readGiven(y, x, options);
    const { terms, groups } = groupTable(table, formula, options, unquoted(requiredText(group, "group")));
    return [
      ["Group", "n", "R²", ...terms.flatMap((term) => [term, `Std. error of ${term}`])],
      ...groups.map(({ level, n, r2, coefficients }) => [
        // A number stays one, so that a lookup by the group's code finds it.
        String(Number(level)) === level && Number.isFinite(Number(level)) ? Number(level) : level,
        n,
        r2,
        ...coefficients.flatMap((row) => ("term" in row ? [row.estimate, row.standardError] : [row, row])),
      ]),
    ];
  },
};

const SELECT = ofModel(
  [],
  async (model) => [
    ["Size", "Terms", "R²", "Adjusted R²", "Cp", "AIC", "BIC"],
    ...(await import("../../tables/selection"))
      .selectionTable(model)
      .map(({ size, terms, r2, adjustedR2, cp, aic, bic }) => [size, terms.join(", "), r2, adjustedR2, cp, aic, bic]),
    ...rowCounts(model),
  ],
  ["method"],
);

const FORECAST: Definition = {
  parameters: ["y", "x", "periods"],
  options: ["set"],
  run: async (args, options) => (await import("./forecast-grid")).forecastGrid(args, options),
};

const ADVISE: Definition = {
  parameters: ["formula", "x"],
  options: ["goal"],
  run: async (args, options) => (await import("./advice-grid")).adviceGrid(args, options),
};

export const MANY_MODEL_FUNCTIONS = { ADVISE, COMPARE, BYGROUP, SELECT, FORECAST };
