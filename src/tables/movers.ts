import { type Factor, listedFactors, type Term } from "../core/formula/coding";
import { isVariable } from "../core/formula/derivative";
import { type Expression, labelOf, partsOf, sourceOf } from "../core/formula/expression";
import type { Move } from "../core/inference/effects";
import { remembered } from "../core/lazy";
import type { Model } from "../core/model/model";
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
  for (const factor of listedFactors(coding)) {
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

/** Where too few clusters allow no joint test, the best of the driver's coefficients stands in, by Bonferroni's rule. */
export function moverP(model: Model, { terms, expression }: Mover, rows: CoefficientRow[]): number | undefined {
  const p = jointP(model, terms, expression);
  if (p !== undefined) return p;
  const singles = rows.flatMap(({ column, p: own }) =>
    column?.term && terms.includes(column.term) && exists(own) ? own : [],
  );
  return singles.length > 0 ? Math.min(1, Math.min(...singles) * singles.length) : undefined;
}
