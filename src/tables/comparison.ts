import type { Table } from "../core/data/table";
import { sampleFor } from "../core/design/design";
import { formulaFor } from "../core/design/formula-for";
import { isBaseOf, writtenTerm } from "../core/formula/coding";
import { columnsOf, type Formula, labelOf, sourceOf } from "../core/formula/expression";
import { restrictionsWithout } from "../core/inference/hypothesis";
import { type Test, waldTestOrReason } from "../core/inference/wald";
import { fitModel, type Model } from "../core/model/model";
import { formatOptions } from "../core/options/format";
import { type Options, OPTIONS } from "../core/options/options";
import { optionsWhere } from "../core/options/select";
import type { Assignment } from "../core/options/syntax";
import { type CoefficientRow, coefficientTable } from "./coefficients";

export interface Comparison {
  /** Each fitted to the rows that all can use. */
  models: Model[];
  /** Every term of any model, in the order first seen, with its row in each model that has it. */
  terms: { term: string; rows: (CoefficientRow | undefined)[] }[];
  /** Only then can AIC and BIC be compared. */
  haveOneScale: boolean;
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
    haveOneScale: new Set(models.map(likelihoodScale)).size === 1,
  };
}

/** `a × b` and `b × a` are one term. */
const interactionKey = (name: string): string => name.split(" × ").sort().join(" × ");

/** What must be equal for one model to be a special case of another. */
function settingOf({ formula, settings, outcome }: Model): string {
  const own = optionsWhere(settings, (name) => OPTIONS[name].isModelOwn === true && name !== "effect");
  return JSON.stringify([sourceOf(formula.outcome), settings.model, outcome.event, formatOptions(own)]);
}

/** Likelihoods are on one scale only for the same outcome, taken the same way in as many rows. */
function likelihoodScale({ formula, estimator, fit, options }: Model): string {
  const { measure, weightsAre } = estimator;
  const limits = measure === "mixed" && [fit.limits?.lower, fit.limits?.upper];
  return JSON.stringify([
    sourceOf(formula.outcome),
    measure,
    limits,
    fit.n,
    weightsAre === "frequency" ? options.weights : undefined,
  ]);
}

/** That the larger model's further terms are 0, with its standard errors. Undefined unless the smaller is nested in it. */
export function nestedTest(small: Model, large: Model): Test | undefined {
  const termKeys = ({ coding }: Model) => coding.terms.map((term) => writtenTerm(term).map(sourceOf).sort().join(":"));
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
