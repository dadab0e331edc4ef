import { containsTerm } from "../core/formula/coding";
import { call, column, columnsOf, type Expression, type Formula, labelOf, sourceOf } from "../core/formula/expression";
import { estimatesOf } from "../core/inference/estimates";
import { readHypothesis, restrictionsWithout } from "../core/inference/hypothesis";
import { gradientOf, readLinearForm, valueOf, whyUndetermined } from "../core/inference/linear-form";
import { equationCount } from "../core/inference/response";
import { coefficientsInvolving, variablesOf } from "../core/inference/terms";
import { type Test, untestable, waldTest, waldTestOrReason, zeroExceptAlong } from "../core/inference/wald";
import { whyWithoutErrors } from "../core/inference/error-choice";
import type { Table } from "../core/data/table";
import { formulaFor, refuseOutcomeAsPredictor, spelling } from "../core/model/formula-for";
import { fitModel, type Model } from "../core/model/model";
import type { Options } from "../core/options/options";
import { refuse } from "../core/refusal";
import { fold, quote } from "../core/text";
import { anovaTable } from "./anova";
import type { CoefficientRow } from "./coefficients";

export type { Test };

/** Absorbed groups have no coefficients, so only sums of squares can test them. */
export const testsAbsorbedGroups = ({ fit, covariance }: Model): boolean =>
  !!fit.leastSquares?.absorbed && covariance().kind === "classical";

/** That the predictors explain nothing or, beside absorbed groups that cannot be tested, add nothing. */
export function overallTest(model: Model): Test {
  const { design, fit } = model;
  if (!fit.precision) return untestable({ reason: whyWithoutErrors(model) }, 0);
  if (testsAbsorbedGroups(model)) {
    const [{ df, f, p }] = anovaTable(model);
    return { statistic: f!, df1: df, df2: fit.df, p: p! };
  }
  const width = design.columns.length;
  const constant = design.ols.constant();
  const restrictions = Array.from({ length: equationCount(fit) }, (_, equation) => {
    const units = design.columns.map((_, j) =>
      new Float64Array(fit.parameters.length).fill(1, equation * width + j, equation * width + j + 1),
    );
    return zeroExceptAlong(units, constant ? [constant] : []);
  }).flat();
  return restrictions.length > 0
    ? waldTestOrReason(model, restrictions)
    : untestable({ reason: "The model has no predictor to test." }, 0);
}

export function hypothesisTest(model: Model, hypothesis: string): Test {
  const restrictions = readHypothesis(model, hypothesis);
  return Array.isArray(restrictions) ? waldTest(model, restrictions) : untestable(restrictions, 0);
}

/** Each variable with every term that involves it, and then each interaction with those that contain it. */
export function termTests(model: Model): (Test & { variable: string })[] {
  // What is wrong with the standard errors themselves refuses the whole table, and not each row.
  model.covariance();
  const variables = variablesOf(model).map((variable) => ({
    variable,
    tested: coefficientsInvolving(model, variable),
  }));
  const interactions = model.coding.terms
    .filter(({ factors }) => factors.length > 1)
    .map(({ label, factors }) => ({
      variable: label,
      tested: model.coefficients.filter((c) => containsTerm(c.column?.term, factors)),
    }));
  return [...variables, ...interactions].map(({ variable, tested }) => ({
    variable,
    ...waldTestOrReason(model, restrictionsWithout(model, tested)),
  }));
}

export function combination(model: Model, expression: string): CoefficientRow {
  const form = readLinearForm(model, expression);
  if (![...form.weights.values()].some((weight) => weight !== 0)) {
    refuse(
      "syntax",
      `${quote(expression)} holds no term of the model.`,
      "Write a sum of terms, as in Price + [Region: West × Price].",
    );
  }
  const quantity = { estimate: whyUndetermined(model, form) ?? valueOf(form), gradient: gradientOf(model, form) };
  return { term: expression.trim(), ...estimatesOf(model, [quantity])[0] };
}

/** The formula that is fitted within each group: the group's own terms would be constant there. */
export function formulaWithin(table: Table, written: string | Formula, options: Options, group: string): Formula {
  const formula = typeof written === "string" ? formulaFor(written, table, options, [group]) : written;
  if (columnsOf(formula.outcome).includes(group)) refuseOutcomeAsPredictor(group);
  const isGroup = (factor: Expression) =>
    [column(group), call("cat", column(group))].some((own) => sourceOf(own) === sourceOf(factor));
  const terms = formula.terms
    .map((term) => term.filter((factor) => !isGroup(factor)))
    .filter((term) => term.length > 0);
  return { ...formula, terms: [...new Map(terms.map((term) => [term.map(sourceOf).join(":"), term])).values()] };
}

/** That every level of a column shares the intercept and slopes, or the slopes alone. */
export function chowTest(
  { table, formula, options }: Pick<Model, "table" | "options"> & { formula: string | Formula },
  typed: string,
  slopesOnly = false,
): Test {
  const group = spelling(table, typed);
  const factor = call("cat", column(group));
  const pooled = formulaWithin(table, formula, options, group);
  const terms = [
    ...pooled.terms,
    ...(pooled.intercept ? [[factor]] : []),
    ...pooled.terms.map((term) => [factor, ...term]),
  ];
  const base = options.base?.filter((chosen) => fold(chosen.column) !== fold(group));
  const full = fitModel(table, { ...pooled, terms }, { ...options, base });
  const own = full.coding.factors.find(({ expression }) => expression === factor);
  if (!own || own.levels!.length < 2) {
    refuse(
      "one-group",
      `${quote(group)} has one value in the rows used, so there are no groups to compare.`,
      "Name a column with two or more.",
    );
  }
  const tested = full.coefficients.filter(
    (c) => containsTerm(c.column?.term, [own]) && (!slopesOnly || c.column!.parts.length > 1),
  );
  return waldTest(full, restrictionsWithout(full, tested));
}

/** Whether the past of each series helps to predict the other, beyond its own past. */
export function grangerTests(
  table: Table,
  written: string,
  options: Options,
  lags: number,
): (Test & { direction: string })[] {
  const { outcome, terms, intercept } = formulaFor(written, table, options);
  if (terms.length !== 1 || terms[0].length !== 1) {
    refuse(
      "granger",
      `A Granger test compares two series, but the outcome was given ${terms.length} predictors.`,
      "Give one column as y and one as x.",
    );
  }
  if (!Number.isInteger(lags) || lags < 1 || 3 * lags >= table.rowCount) {
    refuse(
      "granger",
      `A Granger test cannot use ${lags} lags with ${table.rowCount} rows.`,
      "Give a whole number from 1 to less than a third of the rows.",
    );
  }
  const past = (series: Expression) => Array.from({ length: lags }, (_, i) => [call("lag", series, i + 1)]);
  const [[predictor]] = terms;
  return [
    [predictor, outcome],
    [outcome, predictor],
  ].map(([cause, effect]) => {
    const causes = past(cause);
    const model = fitModel(table, { outcome: effect, terms: [...past(effect), ...causes], intercept }, options);
    const tested = model.coefficients.filter((c) =>
      causes.some(([lag]) => c.column?.parts[0]?.factor.expression === lag),
    );
    return {
      direction: `${labelOf(cause)} → ${labelOf(effect)}`,
      ...waldTest(model, restrictionsWithout(model, tested)),
    };
  });
}
