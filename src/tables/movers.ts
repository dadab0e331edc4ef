import type { Factor, Term } from "../core/formula/coding";
import { isVariable } from "../core/formula/derivative";
import { evaluate } from "../core/formula/evaluate";
import { type Expression, labelOf, partsOf, sourceOf } from "../core/formula/expression";
import type { Move } from "../core/inference/effects";
import { codeRows } from "../core/inference/coded-rows";
import { indicesAt } from "../core/inference/response";
import { remembered } from "../core/lazy";
import type { Model } from "../core/model/model";
import { meanOf } from "../core/numeric/summaries";
import { difference, mean, standardDeviation, sum } from "../core/numeric/vectors";
import { exists } from "../core/value";
import type { CoefficientRow } from "./coefficients";
import { jointP } from "./joint-test";

/** Something that can move by itself in a model: a column, a lag, a trend or a category. */
export interface Mover {
  expression: Expression;
  /** For a category. */
  factor?: Factor;
  /** Every term that involves it. */
  terms: Term[];
}

export function moversOf({ coding }: Model): Mover[] {
  const found = new Map<string, Mover>();
  for (const factor of coding.factors) {
    const terms = coding.terms.filter(({ factors }) => factors.includes(factor));
    for (const expression of factor.levels
      ? [factor.expression]
      : partsOf(factor.expression, isVariable).filter(isVariable)) {
      const mover = remembered(found, sourceOf(expression), () => ({
        expression,
        factor: factor.levels && factor,
        terms: [],
      }));
      mover.terms = [...new Set([...mover.terms, ...terms])];
    }
  }
  return [...found.values()];
}

export const effectsOf = <Row extends Move>({ expression, factor }: Mover, effects: Row[]): Row[] =>
  effects.filter(
    ({ variable, kind }) => variable === labelOf(expression) && (kind === "level") === (factor !== undefined),
  );

/** A U shape has no average slope, so a curve is measured by its terms themselves. */
function curveStrength(model: Model, { terms, expression }: Mover): number {
  const { equation, fit, coding, frame } = model;
  if (coding.remainder) {
    const usual = mean(evaluate(expression, frame));
    const fixed = { source: sourceOf(expression), to: () => usual };
    const [moving, still] = [frame, { ...frame, fixed }].map(
      (rows) => indicesAt(fit, [codeRows(equation, rows, model.options)])[0].values,
    );
    return standardDeviation(difference(moving, still)) || 0;
  }
  const own = equation.described.flatMap(({ term }, j) =>
    term?.factors.length === 1 && terms.includes(term) ? [j] : [],
  );
  if (own.length < 2 || !fit.responses[0].isLinear) return 0;
  const shareAt = (i: number): number =>
    own.reduce((total, j) => total + fit.parameters[j] * equation.columns[j][i], 0);
  const centre = meanOf(equation.y.length, shareAt);
  return Math.sqrt(meanOf(equation.y.length, (i) => (shareAt(i) - centre) ** 2));
}

/** How far it moves the outcome across the rows: the standard deviation of its share in the prediction. */
export function strengthOf(model: Model, mover: Mover, effects: (Move & CoefficientRow)[]): number {
  const sizes = effects.map(({ estimate }) => (exists(estimate) ? estimate : 0));
  if (!mover.factor) {
    const [{ kind, spread, step = 1 }] = effects;
    const deviation = kind === "binary" ? standardDeviation(evaluate(mover.expression, model.frame)) : spread / step;
    return Math.max(Math.abs(sizes[0]) * deviation, curveStrength(model, mover));
  }
  const { counts = [], base = 0 } = mover.factor;
  const shares = counts.filter((_, level) => level !== base).map((count) => count / sum(counts));
  const centre = sum(sizes.map((size, at) => size * shares[at]));
  return Math.sqrt(Math.max(0, sum(sizes.map((size, at) => size * size * shares[at])) - centre ** 2));
}

/** Where too few clusters allow no joint test, the best of the driver's coefficients stands in, by Bonferroni's rule. */
export function moverP(model: Model, { terms, expression }: Mover, rows: CoefficientRow[]): number | undefined {
  const p = jointP(model, terms, expression);
  if (p !== undefined) return p;
  const singles = rows.flatMap(({ column, p: own }) =>
    column?.term && terms.includes(column.term) && exists(own) ? own : [],
  );
  return singles.length > 0 ? Math.min(1, Math.min(...singles) * singles.length) : undefined;
}
