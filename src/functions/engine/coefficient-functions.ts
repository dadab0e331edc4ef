// The functions that read a model's coefficients and fit.
import { refuseWithoutErrors } from "../../core/covariance/without-errors";
import type { CellBlock } from "../../core/data/cells";
import { estimatesOf } from "../../core/inference/estimates";
import { settingsFor } from "../../core/inference/new-rows";
import { coefficientNamed } from "../../core/inference/terms";
import { type Model, predictorsOf, type System } from "../../core/model/model";
import { type ModelName, SE_NAMES } from "../../core/options/names";
import type { Options } from "../../core/options/options";
import { refuse } from "../../core/refusal";
import { parseOptions } from "../../core/settings/parse";
import { resolve } from "../../core/settings/resolve";
import { fold, listed, quote, suggestion } from "../../core/text";
import { anovaTable } from "../../tables/anova";
import { coefficientTable, covarianceTable, listedCoefficients } from "../../tables/coefficients";
import { effectTable } from "../../tables/effects";
import { fitStatistics, statistic } from "../../tables/statistics";
import type { Grid } from "../protocol";
import { choiceIn, loneMark, textIn, textsIn } from "./arguments";
import { oneBelowAnother } from "./by-equation";
import { type Definition, ofModel, ofSystem } from "./definition";
import { givenSystem, LABELS_COLUMN } from "./given-model";
import { coefficientCells, coefficientGrid, coefficientHeader } from "./layouts";
import { summaryGrid } from "./summary";

/** One part of each coefficient, or of those named. */
function partColumn(model: System, part: "estimate" | "standardError" | "p", terms?: CellBlock): Grid {
  const named = textsIn(terms, "term").map((term) => coefficientNamed(model, term));
  if (part !== "estimate" && !model.fit.precision) refuseWithoutErrors(model);
  const asked = named.length > 0 ? named : listedCoefficients(model);
  return part === "estimate"
    ? asked.map(({ estimate }) => [estimate])
    : estimatesOf(model, asked).map((row) => [row[part]]);
}

const tableOf = (model: System): Grid => coefficientGrid(coefficientTable(model), model.estimator);

const tableWith = (model: ModelName): Definition => ({
  parameters: ["y", "x"],
  async run([y, x], options) {
    if (options.model && options.model !== model) {
      refuse(
        "option-conflict",
        `OLS.${model.toUpperCase()} cannot take model=${options.model}.`,
        "Use OLS.TABLE for that model.",
      );
    }
    return tableOf(await givenSystem(y, x, { ...options, model }));
  },
});

const takesLags = (se: Options["se"]): boolean => resolve({ se, lags: 0 }).errors.lags !== undefined;

/** The options that OLS.ROBUSTSE's `type` and `by` amount to, and `by` itself when it is a range of labels. */
function robustChoice(
  typeCell: CellBlock | undefined,
  by: CellBlock | undefined,
  options: Options,
): [Options, CellBlock?] {
  const isRange = !!by && by.height * by.columns.length > 1;
  const type =
    choiceIn(typeCell, "type", [...SE_NAMES.filter((kind) => kind !== "classical"), "CLUSTER"]) ??
    (isRange ? "CLUSTER" : undefined);
  const single = isRange ? undefined : textIn(by, "by");
  const conflict = (other: string) =>
    refuse(
      "option-conflict",
      `OLS.ROBUSTSE was asked for both ${type ?? "robust errors"} and ${other}.`,
      "Keep one of the two.",
    );
  if (type === "CLUSTER") {
    if (options.cluster && (isRange || single)) conflict("cluster=");
    if (isRange) return [{ ...options, cluster: [LABELS_COLUMN] }, by];
    if (typeof loneMark(by) === "string") return [{ ...options, ...parseOptions([["cluster", single!]]) }];
    return options.cluster
      ? [options]
      : refuse(
          "argument",
          "CLUSTER needs to know each row's group.",
          "Give a range of group labels as the next argument, row for row with y.",
        );
  }
  if (isRange || (single && !takesLags(type))) {
    refuse(
      "argument",
      `The argument by does not go with ${type ?? "HC3"}.`,
      "It is a range of groups for CLUSTER, or a number of lags for HAC.",
    );
  }
  if (options.se === "classical" || (type && options.se && options.se !== type && options.se !== "robust"))
    conflict(`se=${options.se}`);
  if (type && options.cluster) conflict("cluster=");
  const lags = single === undefined ? options.lags : parseOptions([["lags", single]]).lags;
  if (options.lags !== undefined && (lags !== options.lags || !takesLags(type ?? options.se)))
    conflict(`lags=${options.lags}`);
  return [{ ...options, se: type ?? options.se ?? "robust", lags }];
}

function statistics(model: System, nameCell?: CellBlock): Grid {
  const typed = textIn(nameCell, "name");
  if (typed === undefined)
    return [
      ["Statistic", "Value", "Name"],
      ...fitStatistics(model).map(({ label, value, name }) => [label, value, name]),
    ];
  const value = statistic(model, fold(typed));
  if (value !== undefined) return [[value]];
  const names = fitStatistics(model).map(({ name }) => name);
  const ofEach = names.filter((name) => name.endsWith(` / ${fold(typed)}`));
  return refuse(
    "unknown-statistic",
    `This model has no statistic called ${quote(typed)}.`,
    ofEach.length > 0 ? `Name the equation too: ${listed(ofEach.map(quote), "or")}.` : suggestion(typed, names),
  );
}

function effects(model: Model): Grid {
  const percentHeader = model.outcome.logged ? ["Percent", "Percent lower", "Percent upper"] : [];
  return [
    [...coefficientHeader(model.estimator), ...percentHeader],
    ...effectTable(model, settingsFor(model)).map(({ percent, ...row }) => [
      ...coefficientCells(row),
      ...(percent ? [percent.estimate, percent.lower, percent.upper] : []),
    ]),
  ];
}

const anova = (model: Model): Grid => [
  ["Source", "df", "SS", "MS", "F", "p"],
  ...anovaTable(model, model.options.sequential).map(({ source, df, ss, ms, f, p }) => [
    source,
    df,
    ss,
    ms ?? "",
    f ?? "",
    p ?? "",
  ]),
];

export const COEFFICIENT_FUNCTIONS = {
  COEF: ofSystem(["term"], (model, term) => partColumn(model, "estimate", term)),
  STDERR: ofSystem(["term"], (model, term) => partColumn(model, "standardError", term)),
  PVALUE: ofSystem(["term"], (model, term) => partColumn(model, "p", term)),
  ROBUSTSE: {
    parameters: ["y", "x", "type", "by"],
    options: ["lags"],
    run: async ([y, x, type, by], options) =>
      partColumn(await givenSystem(y, x, ...robustChoice(type, by, options)), "standardError"),
  },
  TERMS: ofSystem([], (model) => listedCoefficients(model).map(({ name }) => [name])),
  TABLE: ofSystem([], tableOf),
  SUMMARY: ofSystem([], summaryGrid),
  STATS: ofSystem(["name"], statistics),
  ANOVA: ofModel([], anova, ["sequential"]),
  COVARIANCE: ofSystem([], covarianceTable),
  EFFECTS: ofSystem([], (system) => oneBelowAnother(predictorsOf(system), effects), ["set"]),
  LOGIT: tableWith("logit"),
  PROBIT: tableWith("probit"),
  POISSON: tableWith("poisson"),
  TOBIT: tableWith("tobit"),
} satisfies Record<string, Definition>;
