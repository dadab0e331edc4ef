import type { Table } from "../core/data/table";
import { MODEL_OPTIONS } from "../core/estimators/estimator";
import { isBaseOf } from "../core/formula/coding";
import { columnsOf, type Formula, labelOf, sourceOf } from "../core/formula/expression";
import { restrictionsWithout } from "../core/inference/hypothesis";
import { type Test, waldTestOrReason } from "../core/inference/wald";
import { formulaFor } from "../core/model/formula-for";
import { fitModel, type Model, sampleFor } from "../core/model/model";
import type { Assignment, Options } from "../core/options/options";
import { type CoefficientRow, coefficientTable } from "./coefficients";

export interface Comparison {
  /** Each fitted to the rows that all can use. */
  models: Model[];
  /** Every term of any model, in the order first seen, with its row in each model that has it. */
  terms: { term: string; rows: (CoefficientRow | undefined)[] }[];
  /** Only then can AIC and BIC be compared. */
  sameOutcome: boolean;
}

const appliesTo = ({ outcome, terms }: Formula, base: Assignment): boolean =>
  [outcome, ...terms.flat()].some((factor) => isBaseOf(base, { label: labelOf(factor), variables: columnsOf(factor) }));

/** Models that are given with the same options may each use only some of the base levels. */
export function compareModels(table: Table, requests: readonly { formula: string; options: Options }[]): Comparison {
  const formulas = requests.map(({ formula, options }) => formulaFor(formula, table, options));
  const specifications = requests.map(({ options }, i) => {
    const base = options.base?.filter(
      (chosen) => appliesTo(formulas[i], chosen) || !formulas.some((other) => appliesTo(other, chosen)),
    );
    return { formula: formulas[i], options: { ...options, base } };
  });
  const allowed = specifications.reduce<Int32Array | undefined>(
    (common, { formula, options }) => sampleFor(table, formula, options, { allowed: common }).sample.rows,
    undefined,
  );
  const models = specifications.map(({ formula, options }) => fitModel(table, formula, options, { allowed }));
  const tables = models.map((model) => new Map(coefficientTable(model).map((row) => [interactionKey(row.term), row])));
  const terms = new Map(tables.flatMap((rows) => [...rows].map(([key, { term }]) => [key, term] as const)));
  return {
    models,
    terms: [...terms].map(([key, term]) => ({ term, rows: tables.map((rows) => rows.get(key)) })),
    sameOutcome: new Set(formulas.map(({ outcome }) => sourceOf(outcome))).size === 1,
  };
}

/** `a × b` and `b × a` are one term. */
const interactionKey = (name: string): string => name.split(" × ").sort().join(" × ");

/** What must be equal for one model to be a special case of another. */
function settingOf({ formula, estimator, outcome, options }: Model): string {
  const fitting = MODEL_OPTIONS.filter((name) => name !== "effect").map((name) => options[name]);
  return JSON.stringify([
    sourceOf(formula.outcome),
    estimator.name,
    outcome.event,
    fitting.map((value) => String(value ?? "")),
  ]);
}

/** That the larger model's further terms are 0, with its standard errors. Undefined unless the smaller is nested in it. */
export function nestedTest(small: Model, large: Model): Test | undefined {
  const termKeys = ({ formula }: Model) => formula.terms.map((term) => term.map(sourceOf).sort().join(":"));
  const [inner, outer] = [termKeys(small), termKeys(large)];
  const isNested =
    inner.length < outer.length &&
    inner.every((key) => outer.includes(key)) &&
    small.formula.intercept === large.formula.intercept;
  if (!isNested || settingOf(small) !== settingOf(large) || !large.fit.precision) return undefined;
  const further = large.coding.terms.filter((_, i) => !inner.includes(outer[i]));
  const tested = large.coefficients.filter(({ column }) => column?.term && further.includes(column.term));
  const restrictions = restrictionsWithout(large, tested);
  // A category is coded by the terms beside it, so dropping terms does not always give the smaller model.
  return restrictions.length === small.fit.df - large.fit.df ? waldTestOrReason(large, restrictions) : undefined;
}
