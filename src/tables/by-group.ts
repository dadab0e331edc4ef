import type { Table } from "../core/data/table";
import { findLevel } from "../core/data/levels";
import { codeTerms, containsTerm, type Factor, isBaseOf } from "../core/formula/coding";
import { type Formula, sourceOf } from "../core/formula/expression";
import { evaluateLabels } from "../core/formula/labels";
import { chooseErrors } from "../core/inference/error-choice";
import { chooseEstimator } from "../core/model/choose-estimator";
import { spelling } from "../core/model/formula-for";
import { fitModel, type Model, sampleFor } from "../core/model/model";
import { RowMask } from "../core/model/row-mask";
import { selectedRows } from "../core/model/scope";
import { membersOf } from "../core/numeric/groups";
import type { Options } from "../core/options/options";
import { attempt, type Problem, Refusal, refuse } from "../core/refusal";
import { fold, quote } from "../core/text";
import type { Missing, Value } from "../core/value";
import { type CoefficientRow, coefficientTable } from "./coefficients";
import { statistic } from "./statistics";
import { formulaWithin } from "./tests";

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

export interface GroupTable {
  terms: string[];
  groups: GroupRow[];
}

/** The categories and columns of all the groups together, so that every group is measured from the same bases. */
function commonCoding(table: Table, formula: Formula, options: Options) {
  const { scope, sample } = sampleFor(table, formula, { ...options, time: undefined, panel: undefined });
  return codeTerms(
    formula.terms,
    formula.intercept || options.absorb !== undefined,
    { source: scope.source, rows: sample.rows },
    options.base,
  );
}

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

/** The same model for each level of a column. */
export function groupTable(table: Table, written: string, options: Options, typed: string): GroupTable {
  chooseErrors(chooseEstimator(options), options);
  const group = spelling(table, typed);
  const formula = formulaWithin(table, written, options, group);
  const common = commonCoding(table, formula, {
    ...options,
    base: options.base?.filter((base) => fold(base.column) !== fold(group)),
  });
  const categories = common.factors.filter(({ levels }) => levels);
  const { allRows, rows } = selectedRows(table, options);
  const { codes, levels } = table.categories(table.indexOf(group));
  const members = membersOf({ codes: rows.map((row) => codes[row]), count: levels.length });

  const fitGroup = (own: Int32Array) => {
    const rowChoice = () => ({ group: new RowMask(allRows, own) });
    const { scope, sample } = sampleFor(table, formula, options, rowChoice());
    const present = categories.filter(({ expression, levels: all, base }) => {
      const labels = evaluateLabels(expression, { source: scope.source, rows: sample.rows });
      return labels.codes.includes(findLevel(labels.levels, all![base!]));
    });
    const others =
      options.base?.filter(
        (base) => fold(base.column) !== fold(group) && !categories.some((factor) => isBaseOf(base, factor)),
      ) ?? [];
    const base = [
      ...others,
      ...present.map(({ label, levels: all, base: at }) => ({ column: label, value: all![at!] })),
    ];
    const model = fitModel(table, formula, { ...options, base }, rowChoice());
    const r2 = statistic(model, "r2") ?? statistic(model, "pseudor2") ?? { reason: "This model has no R²." };
    return { n: model.fit.n, r2, rows: comparableRows(model, categories), equations: model.fit.equations };
  };
  const results = levels.flatMap((level, code) => {
    const own = members[code].map((position) => rows[position]);
    return own.length > 0 ? [{ level, size: own.length, ...attempt(() => fitGroup(own)) }] : [];
  });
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
  const isPlain = fitted.every(({ equations }) => !equations);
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
