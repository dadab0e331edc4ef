// Each variable's Shapley value of what the model explains.
import { writtenTerm } from "../core/formula/coding";
import { ColumnBuilder } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { column, columnsOf } from "../core/formula/expression";
import { evaluateLabels, occurring } from "../core/formula/labels";
import { indicesAt } from "../core/inference/response";
import { variablesOf } from "../core/inference/terms";
import type { Model } from "../core/model/model";
import { hasClasses, isCurve, isPlainLeastSquares } from "../core/model/traits";
import type { Groups } from "../core/numeric/groups";
import { centredSumOfSquares, difference, sum, sumOfSquares, tabulate, times } from "../core/numeric/vectors";
import { attempt, refuse } from "../core/refusal";
import { gainsFrom, gainsIn } from "../core/selection/shapley";
import { orMissing, type Value } from "../core/value";
import { fittedColumns } from "./by-row";
import { reducedColumns } from "./reduced-columns";
import { devianceScale, refitCost, subModel } from "./sub-model";

/** Multiplications for the regressions, and microseconds for refitting a likelihood: each under half a second. */
const WORK = 1.5e8;
const REFITTING_TIME = 4e5;
/** A model that explains less than this has nothing to share out. */
const NOTHING = 1e-12;
const MOST_LEVELS = 50;

export interface Importance {
  /** In the formula's order, and then any absorbed column. The parts add up to `explained`, and the shares to 1. */
  variables: { variable: string; part: Value; share: Value }[];
  /** R², or the share of the deviance. */
  explained: Value;
  /** Every set of variables was fitted. */
  isExact: boolean;
}

const isCentred = (model: Model): boolean => isCurve(model) || hasClasses(model) || !!model.equation.span.constant();

function r2Of(model: Model): number {
  const { y, weights } = model.equation;
  const variation = isCentred(model) ? centredSumOfSquares : sumOfSquares;
  return 1 - variation(difference(y, fittedColumns(model)[0]), weights) / variation(y, weights);
}

function byRefitting(model: Model, variables: string[], explainedBy: (sub: Model) => number): number[] {
  const values = tabulate(2 ** variables.length, (set) => {
    const isIn = (name: string) => set & (1 << variables.indexOf(name));
    const terms = model.formula.terms.filter((term) => term.flatMap(columnsOf).every(isIn));
    return terms.length === 0 ? 0 : explainedBy(subModel(model, terms));
  });
  return gainsFrom(values, variables.length).map(sum);
}

/**
 * What the columns are to explain, with its weights. For least squares the fitted values give the same shares as the
 * outcome. For a likelihood, the index at each row's information gives those of the deviance's quadratic approximation.
 */
function targetsOf(model: Model): { values: Float64Array; weights?: Float64Array }[] {
  const { fit, design, frame, options } = model;
  const { weights } = model.equation;
  if (fit.residuals) return [{ values: fittedColumns(model)[0], weights }];
  if (hasClasses(model) && fit.indices.length > 1) {
    return fittedColumns(model).map((chances) => ({
      values: chances.map((chance) => Math.log(chance || Number.MIN_VALUE)),
      weights: times(chances, weights),
    }));
  }
  const [{ values }] = indicesAt(fit, design.equations);
  const exposures = options.exposure === undefined ? undefined : evaluate(column(options.exposure), frame);
  return [
    {
      values: exposures ? difference(values, exposures.map(Math.log)) : values,
      weights: fit.precision?.information?.() ?? weights,
    },
  ];
}

/** Groups that come in by their means, with no columns: any that are absorbed, or else a wide category that stands alone. */
function sweptOf({ equation, coding, frame }: Model): (Groups & { name: string }) | undefined {
  const isAlone = (name: string) =>
    coding.terms.filter((term) => writtenTerm(term).flatMap(columnsOf).includes(name)).length === 1;
  const wide = coding.terms
    .map(({ factors }) => factors)
    .find(
      ([{ levels = [], variables }, ...more]) =>
        more.length === 0 && levels.length > MOST_LEVELS && variables.length === 1 && isAlone(variables[0]),
    )?.[0];
  return (
    equation.absorbed ?? (wide && { ...occurring(evaluateLabels(wide.expression, frame)), name: wide.variables[0] })
  );
}

/** Those that were dropped too, since a variable does not matter less for coming later. */
function columnsFor(model: Model, variables: string[]) {
  const { coding, frame } = model;
  // Every derivative of a·K^b·L^c reads both K and L, so a curve's inputs stand beside them.
  const inputs = isCurve(model)
    ? coding.factors.filter((factor) => !factor.levels && factor.variables.length === 1)
    : [];
  const described = [
    ...coding.columns.filter(
      ({ term }) =>
        term &&
        writtenTerm(term)
          .flatMap(columnsOf)
          .every((name) => variables.includes(name)),
    ),
    ...inputs.map((factor) => ({ parts: [{ factor, base: factor.expression, power: 1, shift: 0 }] })),
  ];
  const builder = new ColumnBuilder(frame);
  return {
    columns: described.map((one) => builder.column(one)),
    needs: described.map(({ parts }) =>
      [...new Set(parts.flatMap(({ factor }) => factor.variables))].map((name) => variables.indexOf(name)),
    ),
  };
}

/** Sums of squares, with any swept column's last. */
function byRegression(model: Model, all: string[]): { names: string[]; parts: number[]; isExact: boolean } {
  const swept = isCurve(model) ? model.equation.absorbed : sweptOf(model);
  const variables = model.equation.absorbed ? all : all.filter((name) => name !== swept?.name);
  const { columns, needs } = columnsFor(model, variables);
  const targets = targetsOf(model);
  const count = variables.length;
  const parts = variables.map(() => 0);
  let [isExact, total] = [true, 0];
  for (const { values, weights } of targets) {
    const sides: (Groups | "mean" | "nothing")[] = [isCentred(model) ? "mean" : "nothing", ...(swept ? [swept] : [])];
    for (const kept of sides) {
      const reduced = reducedColumns([values, ...columns], weights, kept);
      const found = gainsIn({ products: reduced.products, needs, count }, WORK / targets.length / sides.length);
      const variation = reduced.products.get(0, 0) * sumOfSquares(reduced.columns[0]);
      // After `size` others, the chance that the swept groups have come in too is (size + 1)/(count + 1).
      const chance = (size: number) => (!swept ? 1 : (kept === swept ? size + 1 : count - size) / (count + 1));
      found.gains.forEach(
        (gains, at) => (parts[at] += (variation * sum(gains.map((gain, size) => gain * chance(size)))) / count),
      );
      isExact &&= found.isExact;
      if (kept !== swept) total += variation;
    }
  }
  return {
    names: swept ? [...variables, swept.name] : variables,
    parts: swept ? [...parts, total - sum(parts)] : parts,
    isExact: isExact && isPlainLeastSquares(model),
  };
}

export function importanceOf(model: Model): Importance {
  const variables = variablesOf(model);
  const { absorbed } = model.equation;
  if (variables.length === 0) refuse("no-terms", "The model has no variable to rank.", "Add some predictors.");
  const explainedBy = devianceScale(model);
  const explained = explainedBy?.(model) ?? r2Of(model);
  const isQuick = !absorbed && 2 ** variables.length * refitCost(model) <= REFITTING_TIME;
  const refitted = explainedBy && isQuick ? attempt(() => byRefitting(model, variables, explainedBy)).value : undefined;
  const { names, parts, isExact } = refitted
    ? { names: variables, parts: refitted, isExact: true }
    : byRegression(model, variables);
  const total = Math.abs(explained) > NOTHING ? sum(parts) : NaN;
  const ofExplained = (share: number) =>
    orMissing(explained > -NOTHING ? share * explained : NaN, "The model predicts less well than the mean does.");
  return {
    variables: [...new Set([...variables, ...names])].map((variable) => {
      const share = sum(parts.filter((_, at) => names[at] === variable)) / total;
      return { variable, part: ofExplained(share || 0), share: orMissing(share, "The model explains nothing.") };
    }),
    explained: ofExplained(1),
    isExact,
  };
}
