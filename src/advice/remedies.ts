// Changes to a model. Each gives the whole new request, or nothing where the change cannot be made.
import { isBaseOf } from "../core/formula/coding";
import { evaluate } from "../core/formula/evaluate";
import { call, column, columnsOf, type Expression, type Formula, labelOf } from "../core/formula/expression";
import { formatFormula } from "../core/formula/format";
import type { Model } from "../core/model/model";
import { errorsAllowFor, isPlainLeastSquares } from "../core/model/traits";
import { range } from "../core/numeric/vectors";
import { type OptionName, type Options, OPTIONS } from "../core/options/options";
import { givenOptions } from "../core/options/select";
import { accepts, resolve } from "../core/settings/resolve";
import type { Cycle } from "../tables/cycles";
import type { ModelRequest } from "./request";

/** More absorbed groups than this are not turned into indicators for a model that cannot absorb them. */
const MOST_INDICATORS = 100;

/** The models that a remedy may lead to. */
export type RemedyModel = "quantile" | "ridge" | "fgls" | "prais" | "poisson" | "logit";

type What =
  | { kind: "robustErrors" | "neweyWest" | "inChanges" }
  | { kind: "leaveOut" | "logDriver" | "cluster" | "absorb"; column: string }
  | { kind: "withinGroups"; column: string; isPanel: boolean }
  | { kind: "logOutcome" | "unlogOutcome" | "addCurve"; expression: Expression }
  | { kind: "addCycle"; cycle: Cycle }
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

export const withoutColumn = (formula: Formula, name: string): Formula => ({
  ...formula,
  terms: formula.terms.filter((term) => !term.flatMap(columnsOf).includes(name)),
});

export function leaveOut({ formula, options }: Model, name: string): ModelChange | undefined {
  const rest = withoutColumn(formula, name);
  return rest.terms.length > 0 && !options.endogenous?.length
    ? modelChange({ kind: "leaveOut", column: name }, rest, options)
    : undefined;
}

/** Errors that assume an even spread become robust ones, and any others stay. */
export const robustOptions = (model: Model): Options =>
  model.fit.precision && !errorsAllowFor(model, "spread") ? { ...model.options, se: "robust" } : model.options;

/** Another method, with the same errors as far as it has them. */
export function switchModel(model: Model, name: RemedyModel, formula = model.formula): ModelChange | undefined {
  const { absorbed } = model.equation;
  const listsGroups = absorbed && !accepts(name, "absorb");
  const { absorb, cluster, se } = model.options;
  const wanted: Options = {
    ...model.options,
    model: name,
    absorb: listsGroups ? undefined : absorb,
    se: cluster?.length ? undefined : errorsAllowFor(model, "time") ? se : "robust",
  };
  const { taken } = resolve(wanted);
  const isLost = (option: OptionName) => OPTIONS[option].isModelOwn && taken[option] === undefined;
  if (givenOptions(wanted).some(isLost) || (listsGroups && absorbed.count > MOST_INDICATORS)) return undefined;
  const terms = listsGroups ? [...formula.terms, [call("cat", column(absorbed.name))]] : formula.terms;
  return modelChange({ kind: "switchModel", model: name }, { ...formula, terms }, taken);
}

/** For a driver that is always positive, and that the formula uses only as it is. */
export function logDriver({ formula, options, frame }: Model, name: string): ModelChange | undefined {
  const uses = formula.terms.flat().filter((factor) => columnsOf(factor).includes(name));
  if (uses.some(({ kind }) => kind !== "column") || range(evaluate(column(name), frame)).min <= 0) return undefined;
  const terms = formula.terms.map((term) =>
    term.map((factor) => (uses.includes(factor) ? call("ln", factor) : factor)),
  );
  return modelChange({ kind: "logDriver", column: name }, { ...formula, terms }, options);
}

/** For a plain outcome that is always positive. */
export function logOutcome(model: Model): ModelChange | undefined {
  const { formula, outcome, equation } = model;
  if (!isPlainLeastSquares(model) || outcome.expression.kind !== "column" || range(equation.y).min <= 0)
    return undefined;
  return modelChange(
    { kind: "logOutcome", expression: outcome.expression },
    { ...formula, outcome: call("ln", formula.outcome) },
    robustOptions(model),
  );
}
