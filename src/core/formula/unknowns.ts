// What a formula with unknowns is made of.
import { refuse } from "../refusal";
import {
  childrenOf,
  columnsOf,
  type Expression,
  type Formula,
  isCall,
  operation,
  partsOf,
  traitsOf,
} from "./expression";

export const hasUnknowns = (expression: Expression): boolean =>
  expression.kind === "unknown" || childrenOf(expression).some(hasUnknowns);

export const ordinaryTerms = (terms: Expression[][]): Expression[][] => terms.filter((term) => !term.some(hasUnknowns));

/** The sum of the terms that have unknowns. */
export function curveIn(terms: Expression[][]): Expression | undefined {
  const curves = terms
    .filter((term) => term.some(hasUnknowns))
    .map((term) => term.reduce((product, factor) => operation(product, "*", factor)));
  return curves.length > 0 ? curves.reduce((total, curve) => operation(total, "+", curve)) : undefined;
}

/** For what needs a coefficient for each term. */
export function checkNoCurve({ terms }: Pick<Formula, "terms">, what: string, cure: string): void {
  if (curveIn(terms)) refuse("option-model", `${what} does not take a formula with unknowns.`, cure);
}

function fixedParts(expression: Expression): Expression[] {
  if (!hasUnknowns(expression)) return columnsOf(expression).length > 0 ? [expression] : [];
  const inner = childrenOf(expression).flatMap(fixedParts);
  return expression.kind === "call" && traitsOf(expression).looksBack
    ? inner.map((argument) => ({ ...expression, argument }))
    : inner;
}

/**
 * What a row must have a value for, whatever the unknowns are. What is carried over comes before its sum, so that a
 * blank is told as a blank.
 */
export function inputsOf(expression: Expression): Expression[] {
  const carried = partsOf(expression, (part) => traitsOf(part).isShift).flatMap((part) =>
    isCall(part, "carry") ? [part.argument] : [],
  );
  return [...carried, expression].flatMap(fixedParts);
}

/** Its unknowns, if any, are all constants of functions, so nothing in it can scale it. */
export const hasFixedSize = (expression: Expression): boolean =>
  expression.kind === "call"
    ? hasFixedSize(expression.argument)
    : expression.kind !== "unknown" && childrenOf(expression).every(hasFixedSize);
