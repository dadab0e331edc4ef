import { findLevel } from "../core/data/levels";
import type { Table } from "../core/data/table";
import { sampleFor } from "../core/design/design";
import { checkNoErrors } from "../core/design/error-cells";
import { spelling } from "../core/design/formula-for";
import { readOutcome } from "../core/design/outcome";
import { recodingFor } from "../core/design/recoding";
import { RowMask } from "../core/design/row-mask";
import { selectedRows } from "../core/design/scope";
import { codeTerms, containsTerm, type Factor, isBaseOf } from "../core/formula/coding";
import { type Formula, sourceOf } from "../core/formula/expression";
import { evaluateLabels } from "../core/formula/labels";
import { curveIn } from "../core/formula/unknowns";
import { fitModel, type Model } from "../core/model/model";
import { hasBaseClass, hasClasses } from "../core/model/traits";
import { membersOf } from "../core/numeric/groups";
import { gatherCodes } from "../core/numeric/vectors";
import type { Options } from "../core/options/options";
import { attempt, type Problem, Refusal, refuse } from "../core/refusal";
import { resolve, resolveOrRefuse } from "../core/settings/resolve";
import { quote } from "../core/text";
import type { Missing, Value } from "../core/value";
import { type CoefficientRow, coefficientTable } from "./coefficients";
import { statistic } from "./statistics";
import { modelWithin } from "./within-groups";

export interface GroupRow {
  level: string;
  n: number;
  /** Or the pseudo R², for a likelihood model. */
  r2: Value;
  /** Along `terms`. */
  coefficients: (CoefficientRow | Missing)[];
  /** Why the group could not be fitted. */
  problem?: Problem;
}

interface GroupTable {
  terms: string[];
  groups: GroupRow[];
}

/** The categories and columns of all the groups together, so that every group is measured from the same bases. */
function commonCoding(table: Table, formula: Formula, options: Options) {
  const { scope, sample } = sampleFor(table, formula, { ...options, time: undefined, panel: undefined });
  const recode = recodingFor([formula], { source: scope.source, rows: sample.rows }, options);
  const frame = { source: recode(scope.source), rows: sample.rows };
  const coding = codeTerms(formula.terms, formula.intercept, frame, options.base);
  const { estimator } = resolve(options);
  const classes =
    hasBaseClass(estimator) && sample.rows.length > 0
      ? [readOutcome(table, formula.outcome, frame, estimator, options).outcome]
      : [];
  return {
    recode,
    columns: coding.columns,
    categories: coding.factors.filter(({ levels }) => levels),
    outcomeBase: classes.map(({ label, levels }) => ({ column: label, value: levels![0] })),
  };
}

type Common = ReturnType<typeof commonCoding>;

/** A group that lacks a base level measures some terms from another level, so they cannot stand beside the rest. */
function comparableRows(model: Model, categories: Factor[]): Map<string, CoefficientRow | Missing> {
  const strays = model.coding.factors.flatMap((factor) => {
    const common = categories.find(({ expression }) => sourceOf(expression) === sourceOf(factor.expression));
    const base = common?.levels![common.base!];
    return base !== undefined && findLevel(factor.levels!, base) < 0 ? [{ factor, base }] : [];
  });
  const entries = coefficientTable(model).map((row): [string, CoefficientRow | Missing] => {
    const own = row.column?.term?.factors ?? [];
    const stray =
      row.column &&
      strays.find(({ factor }) => model.coding.terms.some((term) => containsTerm(term, [factor, ...own])));
    return [
      row.term,
      stray
        ? { reason: `This group has no row at the base level ${quote(`${stray.factor.label}: ${stray.base}`)}.` }
        : row,
    ];
  });
  return new Map(entries);
}

function fitGroup(table: Table, formula: Formula, options: Options, common: Common, rows: () => RowMask) {
  const { categories, outcomeBase, recode } = common;
  const { scope, sample } = sampleFor(table, formula, options, { group: rows() });
  const present = categories.flatMap(({ expression, label, levels, base }) => {
    const own = evaluateLabels(expression, { source: recode(scope.source), rows: sample.rows });
    const value = levels![base!];
    return own.codes.includes(findLevel(own.levels, value)) ? [{ column: label, value }] : [];
  });
  const others = options.base?.filter((base) => !categories.some((factor) => isBaseOf(base, factor))) ?? [];
  const base = [...others, ...outcomeBase, ...present];
  const model = fitModel(table, formula, { ...options, base }, { group: rows(), recode });
  const r2 = statistic(model, "r2") ?? statistic(model, "pseudor2") ?? { reason: "This model has no R²." };
  return { n: model.fit.n, r2, rows: comparableRows(model, categories), hasClasses: hasClasses(model) };
}

/** The rows of each level that has any. */
function rowsByLevel(table: Table, group: string, options: Options) {
  const mask = selectedRows(table, options);
  const labels = table.categories(table.indexOf(group));
  checkNoErrors(table, labels, mask, options);
  const members = membersOf({ codes: gatherCodes(labels.codes, mask.rows), count: labels.levels.length });
  return labels.levels.flatMap((level, code) => {
    const own = gatherCodes(mask.rows, members[code]);
    return own.length > 0 ? [{ level, size: own.length, rows: () => new RowMask(mask.allRows, own) }] : [];
  });
}

/** The same model for each level of a column. */
export function groupTable(table: Table, written: string, given: Options, typed: string): GroupTable {
  resolveOrRefuse(given);
  const group = spelling(table, typed);
  const { formula, options } = modelWithin(table, written, given, group);
  const common = commonCoding(table, formula, options);
  const results = rowsByLevel(table, group, options).map(({ level, size, rows }) => ({
    level,
    size,
    ...attempt(() => fitGroup(table, formula, options, common, rows)),
  }));
  if (results.length === 0)
    refuse(
      "too-few-rows",
      `${quote(group)} has no value in any row.`,
      "Name a column that sorts the rows into groups.",
    );
  if (results.every(({ problem }) => problem && problem.code !== "too-few-rows"))
    throw new Refusal(results[0].problem!);

  const names = common.columns.slice(options.absorb === undefined ? 0 : 1).map(({ name }) => name);
  const fitted = results.flatMap(({ value }) => (value ? [value] : []));
  const isPlain = fitted.every((fit) => !fit.hasClasses) && !curveIn(formula.terms);
  const further = fitted.flatMap((fit) =>
    [...fit.rows].flatMap(([term, row]) => ("term" in row && (!isPlain || !row.column) ? [term] : [])),
  );
  const terms = [...new Set([...(isPlain ? names : []), ...further])];
  const groups = results.map(({ level, size, value, problem }): GroupRow => {
    const lacking = { reason: problem?.cause ?? "This group has no row at that level." };
    const coefficients = terms.map((term) => value?.rows.get(term) ?? lacking);
    return { level, n: value?.n ?? size, r2: value?.r2 ?? lacking, coefficients, problem };
  });
  return { terms, groups };
}
