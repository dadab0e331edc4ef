// Changes to a model. Each gives the whole new request, or nothing where the change cannot be made.
import { offers } from "../core/covariance/kinds";
import { isBaseOf } from "../core/formula/coding";
import { evaluate } from "../core/formula/evaluate";
import { call, column, columnsOf, type Expression, type Formula, labelOf } from "../core/formula/expression";
import { formatFormula } from "../core/formula/format";
import type { Model } from "../core/model/model";
import { errorsAllowFor, isPlainLeastSquares } from "../core/model/traits";
import { range } from "../core/numeric/vectors";
import type { ModelName } from "../core/options/names";
import { type OptionName, type Options, OPTIONS } from "../core/options/options";
import { givenOptions, optionsWhere } from "../core/options/select";
import { accepts, resolve } from "../core/settings/resolve";
import type { Remedy } from "./request";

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

  return { label, request: { formula: formatFormula(formula), options: optionsWhere(changed) } };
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
  return fit.precision && covariance().kind === "classical" && offers(estimator, "HC1")
    ? { ...options, se: "robust" }
    : options;
}

/** Another method, with the same errors as far as it has them. */
export function switchModel(model: Model, name: ModelName, label: string, formula = model.formula): Remedy | undefined {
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
  return remedy(label, { ...formula, terms }, taken);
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
  const { formula, outcome, equation } = model;
  if (!isPlainLeastSquares(model) || outcome.expression.kind !== "column" || range(equation.y).min <= 0)
    return undefined;
  return remedy(
    `Explain ${outcome.label} in percentages (log)`,
    { ...formula, outcome: call("ln", formula.outcome) },
    robustOptions(model),
  );
}
