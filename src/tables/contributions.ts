// What each variable adds to the total: the predictions as they are, less those with it at 0 or at its base.
import { type DesignColumn, involves, isIndicator } from "../core/formula/coding";
import { ColumnBuilder } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { columnsOf, partsOf, traitsOf } from "../core/formula/expression";
import { type Estimate, estimatesOf, type Quantity } from "../core/inference/estimates";
import { obeys, respond } from "../core/inference/response";
import { retransformation } from "../core/inference/retransformation";
import { variablesOf } from "../core/inference/terms";
import type { Model } from "../core/model/model";
import { frequenciesOf, hasClasses } from "../core/model/traits";
import {
  addMultiple,
  difference,
  dot,
  dots,
  filled,
  gather,
  range,
  standardDeviation,
  sum,
  tabulate,
  times,
  weightedSum,
} from "../core/numeric/vectors";
import { refuse } from "../core/refusal";
import { quote } from "../core/text";
import { exists, orMissing, type Value } from "../core/value";
import { fittedIndex } from "./expected";

/** In the outcome's own units. The range is by the delta method. */
export interface Contribution extends Pick<Estimate, "estimate" | "lower" | "upper"> {
  variable: string;
  /** Of the total outcome. */
  share: Value;
  /** The variable's own total, if it is an amount. */
  total: Value;
  perUnit: Value;
}

/** The step of a central difference, as a share of the outcome's spread. */
const STEP = 1e-5;

/** The change in each column that reads the variable, by its place in the coding. Any remainder comes last. */
function changesWithout({ coding, frame }: Model, variable: string): Map<number, Float64Array> {
  const { source, rows } = frame;
  // A date has no 0, so a trend stays where it began.
  const heldBy = (view: "numbers" | "dates") => (name: string) => {
    const read = source[view](name);
    if (name !== variable) return read;
    return { ...read, values: filled(read.values.length, view === "dates" ? range(gather(read.values, rows)).min : 0) };
  };
  const held = { ...source, numbers: heldBy("numbers"), dates: heldBy("dates") };
  const [given, builder] = [source, held].map((one) => new ColumnBuilder({ ...frame, source: one }));
  const without = ({ parts }: DesignColumn) => {
    const levels = parts.filter(isIndicator).filter(({ factor }) => factor.variables.includes(variable));
    return levels.every(({ factor, level }) => level === factor.base)
      ? builder.column({ parts: parts.filter((part) => !levels.some((own) => own === part)) })
      : new Float64Array(rows.length);
  };
  const all = [...coding.columns, ...(coding.remainder ? [coding.remainder] : [])];
  return new Map(
    all.flatMap((column, j) =>
      involves(column, variable) ? [[j, difference(without(column), given.column(column))]] : [],
    ),
  );
}

/** The total expected outcome at an index, its derivative by each row's index, and that by each ancillary parameter. */
function totaller(model: Model) {
  const { fit, equation, options } = model;
  const frequencies = frequenciesOf(model);
  const back = options.scale === "model" ? undefined : retransformation(model);
  const step = STEP * standardDeviation(equation.y);
  const undone = (index: Float64Array) => ({
    values: index.map(back!.expected),
    slopes: [index.map((value) => (back!.expected(value + step) - back!.expected(value - step)) / (2 * step))],
  });
  return {
    actual: weightedSum(back ? evaluate(back.expression, model.frame) : equation.y, frequencies),
    at(index: Float64Array) {
      const { values, slopes } = back ? undone(index) : respond(fit, fit.responses[0], [index]);
      const [byRow, ...ancillary] = slopes.map((slope) => times(slope, frequencies));
      return { total: weightedSum(values, frequencies), byRow, ancillary: ancillary.map(sum) };
    },
  };
}

function totalOf(model: Model, variable: string): Value {
  const parts = model.coding.factors.flatMap(({ expression, levels }) => (levels ? [] : partsOf(expression)));
  const reads = parts.filter((part) => columnsOf(part).includes(variable));
  return reads.length === 0 || reads.some((part) => traitsOf(part).readsDates)
    ? { reason: `${quote(variable)} is no amount, so it has no units.` }
    : weightedSum(gather(model.frame.source.numbers(variable).values, model.sample.rows), frequenciesOf(model));
}

export function contributionsOf(model: Model): Contribution[] {
  const { fit, equation, coding, coefficients, outcome } = model;
  const { kept, dependencies, columns } = equation.span;
  if (hasClasses(model) || fit.indices.length > 1) {
    refuse("outcome-kind", `${quote(outcome.label)} has no one total to add to in this model.`, "Use OLS.EFFECTS.");
  }
  const index = fittedIndex(model);
  const totals = totaller(model);
  const now = totals.at(index);
  const quantityFor = (variable: string): Quantity => {
    const changes = changesWithout(model, variable);
    const moved = index.slice();
    for (const [j, change] of changes)
      addMultiple(moved, j === coding.columns.length ? 1 : (fit.parameters[kept.indexOf(j)] ?? 0), change);
    const then = totals.at(moved);
    const own = dots(columns, difference(now.byRow, then.byRow));
    const gradient = tabulate(fit.parameters.length, (at) =>
      at < kept.length
        ? own[at] - dot(changes.get(kept[at]) ?? [], then.byRow)
        : now.ancillary[at - kept.length] - then.ancillary[at - kept.length] || 0,
    );
    const changeIn = (j: number) => sum(changes.get(j) ?? []);
    const broken = dependencies.find((one) => !obeys(one, changeIn(one.column), (at) => changeIn(kept[at])));
    const estimate = !Number.isFinite(sum(moved) + then.total + sum(gradient))
      ? { reason: `The model has no prediction with ${quote(variable)} at 0. A logarithm needs ln(x + 1) for that.` }
      : broken
        ? coefficients.find(({ column }) => column === coding.columns[broken.column])!.estimate
        : now.total - then.total;
    return { estimate, gradient: exists(estimate) ? gradient : gradient.fill(0) };
  };
  const variables = variablesOf(model);
  return estimatesOf(model, variables.map(quantityFor)).map(({ estimate, lower, upper }, at) => {
    const total = totalOf(model, variables[at]);
    const over = (amount: Value, name: string): Value =>
      !exists(estimate)
        ? estimate
        : !exists(amount)
          ? amount
          : orMissing(estimate / amount, `${quote(name)} adds up to 0.`);
    return {
      variable: variables[at],
      estimate,
      lower,
      upper,
      total,
      share: over(totals.actual, outcome.label),
      perUnit: over(total, variables[at]),
    };
  });
}
