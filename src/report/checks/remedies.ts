// Changes to a model. Each gives the whole new request, or nothing where the change cannot be made.
import { MODEL_OPTIONS } from "../../core/estimators/estimator";
import { ESTIMATORS } from "../../core/estimators/registry";
import { isBaseOf } from "../../core/formula/coding";
import { evaluate } from "../../core/formula/evaluate";
import { call, column, columnsOf, type Expression, type Formula, labelOf } from "../../core/formula/expression";
import { formatFormula } from "../../core/formula/format";
import type { Model } from "../../core/model/model";
import { range } from "../../core/numeric/vectors";
import { givenOptions } from "../../core/options/merge";
import type { ModelName, Options } from "../../core/options/options";
import { isPlainLeastSquares } from "../models";
import type { Remedy } from "../request";

/** More absorbed groups than this are not turned into indicators for a model that cannot absorb them. */
const MOST_INDICATORS = 100;

/** Base levels go with the categories that they belong to. */
export function remedy(label: string, formula: Formula, options: Options): Remedy {
  const used = [formula.outcome, ...formula.terms.flat()].map((part) => ({
    label: labelOf(part),
    variables: columnsOf(part),
  }));
  const changed: Options = {
    ...options,
    base: options.base?.filter((base) => used.some((factor) => isBaseOf(base, factor))),
  };
  const given = Object.fromEntries(givenOptions(changed).map((name) => [name, changed[name]]));
  return { label, request: { formula: formatFormula(formula), options: given } };
}

export const withoutColumn = (formula: Formula, name: string): Formula => ({
  ...formula,
  terms: formula.terms.filter((term) => !term.flatMap(columnsOf).includes(name)),
});

export function leaveOut({ formula, options }: Model, name: string): Remedy | undefined {
  const rest = withoutColumn(formula, name);
  return rest.terms.length > 0 && !options.endogenous?.length ? remedy(`Leave out ${name}`, rest, options) : undefined;
}

export const addTerm = ({ formula }: Model, term: Expression): Formula => ({
  ...formula,
  terms: [...formula.terms, [term]],
});

/** Classical errors become robust ones, and any others stay. */
export function robustOptions({ options, estimator, covariance, fit }: Model): Options {
  return fit.precision && covariance().kind === "classical" && estimator.errorKinds.includes("HC1")
    ? { ...options, se: "robust" }
    : options;
}

/** Another method, with the same errors as far as it has them. */
export function switchModel(model: Model, name: ModelName, label: string, formula = model.formula): Remedy | undefined {
  const target = ESTIMATORS.find((estimator) => estimator.name === name);
  const { absorbed } = model.design;
  const listsGroups = absorbed && !target?.options.includes("absorb");
  const kept: Options = { ...model.options, model: name, absorb: listsGroups ? undefined : model.options.absorb };
  const isForeign = givenOptions(kept).some(
    (option) => MODEL_OPTIONS.includes(option) && !target?.options.includes(option),
  );
  if (!target || isForeign || (listsGroups && absorbed.count > MOST_INDICATORS)) return undefined;
  const isRobust = target.errorKinds.includes("HC1");
  const cluster = isRobust ? kept.cluster : undefined;
  const keepsHac = kept.se === "HAC" && target.errorKinds.includes("HAC");
  const se = keepsHac ? "HAC" : isRobust && !cluster?.length ? "robust" : undefined;
  const terms = listsGroups ? [...formula.terms, [call("cat", column(absorbed.name))]] : formula.terms;
  return remedy(label, { ...formula, terms }, { ...kept, cluster, se, lags: keepsHac ? kept.lags : undefined });
}

/** For a driver that is always positive, and that the formula uses only as it is. */
export function logDriver({ formula, options, frame }: Model, name: string): Remedy | undefined {
  const uses = formula.terms.flat().filter((factor) => columnsOf(factor).includes(name));
  if (uses.some(({ kind }) => kind !== "column") || range(evaluate(column(name), frame)).min <= 0) return undefined;
  const terms = formula.terms.map((term) =>
    term.map((factor) => (uses.includes(factor) ? call("ln", factor) : factor)),
  );
  return remedy(`Use the log of ${name}`, { ...formula, terms }, options);
}

/** For a plain outcome that is always positive. */
export function logOutcome(model: Model): Remedy | undefined {
  const { formula, outcome, design } = model;
  if (!isPlainLeastSquares(model) || outcome.expression.kind !== "column" || range(design.y).min <= 0) return undefined;
  return remedy(
    `Explain ${outcome.label} in percentages (log)`,
    { ...formula, outcome: call("ln", formula.outcome) },
    robustOptions(model),
  );
}
