// Changes to a model. Each gives the whole new request, or nothing where the change cannot be made.
import { isoDate, LAST_YEAR } from "../core/data/dates";
import { numberLabel } from "../core/data/reading";
import { selectedRows } from "../core/design/scope";
import { isBaseOf } from "../core/formula/coding";
import { evaluate } from "../core/formula/evaluate";
import {
  call,
  column,
  columnsOf,
  type Expression,
  type Formula,
  labelOf,
  partsOf,
  sourceOf,
} from "../core/formula/expression";
import { formatFormula } from "../core/formula/format";
import { variablesOf } from "../core/inference/terms";
import type { Model } from "../core/model/model";
import { errorsAllowFor, isPlainLeastSquares } from "../core/model/traits";
import { range } from "../core/numeric/vectors";
import { type OptionName, type Options, OPTIONS } from "../core/options/options";
import { givenOptions } from "../core/options/select";
import type { Condition } from "../core/options/syntax";
import { accepts, resolve } from "../core/settings/resolve";
import type { Cycle } from "../tables/cycles";
import type { ModelRequest } from "./request";

/** More absorbed groups than this are not turned into indicators for a model that cannot absorb them. */
const MOST_INDICATORS = 100;
/** Over a narrower span than this, as of years or heights, a log is as straight as the number itself. */
const LEAST_SPAN = 3;

/** The models that a remedy may lead to. */
export type RemedyModel = "quantile" | "arma" | "poisson" | "logit";

type What =
  | { kind: "robustErrors" | "neweyWest" | "keepBlanks" | "mergeRare" | "logBoth" }
  | { kind: "leaveOut"; column: string; expression: Expression }
  | { kind: "cluster" | "withinGroups"; column: string }
  | { kind: "logDrivers"; columns: string[] }
  | { kind: "withoutRows"; count: number }
  | { kind: "logOutcome" | "unlogOutcome" | "addCurve"; expression: Expression }
  | { kind: "addCycle"; cycle: Cycle }
  | { kind: "overTime"; added: string[] }
  | { kind: "switchModel"; model: RemedyModel };

/** A remedy before it has a label: what it changes, and the model that comes of that. */
export type ModelChange = What & { request: ModelRequest };

/** Base levels go with the categories that they belong to. */
export function modelChange(what: What, formula: Formula, options: Options): ModelChange {
  const used = [formula.outcome, ...formula.terms.flat()].map((part) => ({
    label: labelOf(part),
    variables: columnsOf(part),
  }));
  const base = options.base?.filter((level) => used.some((factor) => isBaseOf(level, factor)));
  return { ...what, request: { formula: formatFormula(formula), options: resolve({ ...options, base }).taken } };
}

/** A column, or one part of it such as its month, while its trend stays. */
export function leaveOut({ formula, options }: Model, expression: Expression): ModelChange | undefined {
  const holds = (factor: Expression) => partsOf(factor).some((part) => sourceOf(part) === sourceOf(expression));
  const terms = formula.terms.filter((term) => !term.some(holds));
  return terms.length > 0 && !options.endogenous?.length
    ? modelChange({ kind: "leaveOut", expression, column: columnsOf(expression)[0] }, { ...formula, terms }, options)
    : undefined;
}

/** Errors that assume an even spread become robust ones, and any others stay. */
export const robustOptions = (model: Model): Options =>
  model.fit.precision && !errorsAllowFor(model, "spread") ? { ...model.options, se: "robust" } : model.options;

/** Another method, with the same errors as far as it has them. */
export function switchModel(model: Model, name: RemedyModel, formula = model.formula): ModelChange | undefined {
  const { absorbed } = model.equation;
  const listsGroups = absorbed && !accepts(name, "absorb");
  const { absorb, cluster, se, lags } = model.options;
  // A model of the carry-over has errors that allow for it already.
  const errors = name === "arma" ? {} : errorsAllowFor(model, "time") ? { se, lags } : { se: "robust" as const };
  const wanted: Options = {
    ...model.options,
    model: name,
    absorb: listsGroups ? undefined : absorb,
    se: undefined,
    lags: undefined,
    ...(cluster?.length ? {} : errors),
  };
  const { taken } = resolve(wanted);
  const isLost = (option: OptionName) => OPTIONS[option].isModelOwn && taken[option] === undefined;
  if (givenOptions(wanted).some(isLost) || (listsGroups && absorbed.count > MOST_INDICATORS)) return undefined;
  const terms = listsGroups ? [...formula.terms, [call("cat", column(absorbed.name))]] : formula.terms;
  return modelChange({ kind: "switchModel", model: name }, { ...formula, terms }, taken);
}

/** Those of the drivers that are always well above 0, and that the formula uses only as they are. */
function withLogs(model: Model, names = variablesOf(model)) {
  const { formula, coding, frame } = model;
  const columns = names.filter((name) => {
    const uses = coding.factors.filter(({ variables }) => variables.includes(name));
    if (uses.some(({ expression, levels }) => levels || expression.kind !== "column")) return false;
    const { min, max } = range(evaluate(column(name), frame));
    return min > 0 && max >= LEAST_SPAN * min;
  });
  const terms = formula.terms.map((term) =>
    term.map((factor) => (factor.kind === "column" && columns.includes(factor.name) ? call("ln", factor) : factor)),
  );
  return { columns, formula: { ...formula, terms } };
}

/** Of the named drivers, or else of all. */
export function logDrivers(model: Model, names?: string[]): ModelChange | undefined {
  const { columns, formula } = withLogs(model, names);
  return columns.length > 0 ? modelChange({ kind: "logDrivers", columns }, formula, model.options) : undefined;
}

/** For a plain outcome that is always positive: its log alone, and with those of the drivers. */
export function logOutcome(model: Model): ModelChange[] {
  const { formula, outcome, equation } = model;
  if (!isPlainLeastSquares(model) || outcome.expression.kind !== "column" || range(equation.y).min <= 0) return [];
  const logged = (what: What, right: Formula) =>
    modelChange(what, { ...right, outcome: call("ln", formula.outcome) }, robustOptions(model));
  const both = withLogs(model);
  return [
    logged({ kind: "logOutcome", expression: outcome.expression }, formula),
    ...(both.columns.length > 0 ? [logged({ kind: "logBoth" }, both.formula)] : []),
  ];
}

/** A value that only this row has, in a column that no row lacks. It still finds the row after the table is sorted. */
function conditionAgainst({ table, options, scope }: Model, row: number, names: string[]): Condition | undefined {
  const { rows } = selectedRows(table, options);
  const [condition] = names.flatMap((name): Condition | [] => {
    const read = table.column(table.indexOf(name));
    const keys = read.kind === "number" ? read.values : read.codes;
    const isBlank = (at: number) => Number.isNaN(keys[at]) || (read.kind === "category" && keys[at] < 0);
    if (rows.some((other) => isBlank(other) || (other !== row && keys[other] === keys[row]))) return [];
    const date = name === options.time ? scope.ordering.times![row] : NaN;
    const value =
      date > LAST_YEAR ? isoDate(date) : read.kind === "number" ? numberLabel(keys[row]) : read.levels[keys[row]];
    return { column: name, compare: "<>", value };
  });
  return condition;
}

/** @param names The columns to find the rows by, the most telling first. */
export function withoutRows(model: Model, rows: number[], names: string[]): ModelChange | undefined {
  const { formula, options } = model;
  const conditions = rows.flatMap((row) => conditionAgainst(model, row, names) ?? []);
  if (conditions.length < rows.length) return undefined;
  const where = [...(options.where ?? []), ...conditions];
  return modelChange({ kind: "withoutRows", count: rows.length }, formula, { ...options, where });
}
