// That a variable does not matter seldom means that its unknowns are 0: a·xᵇ is flat in x at b = 0, whatever a is.
import type { Equation } from "../../design/equation";
import { differentiator, isVariable } from "../../formula/derivative";
import { evaluate } from "../../formula/evaluate";
import { type Expression, partsOf, rewritten, sourceOf } from "../../formula/expression";
import { factorise } from "../../numeric/least-squares";
import { addMultiple, combine, difference, dot, dots, mean, times } from "../../numeric/vectors";
import type { Restriction } from "../fit";
import { type Anatomy, type Values, withValues } from "./anatomy";

/** Projected columns carry this many times the rounding error of an input. */
const CANCELLATION = 1e6;

/**
 * The restrictions under which the tangent model is a curve that does not move with these variables: one in which each
 * part that reads only them is a constant. With classical errors this is the F-test of the extra sum of squares.
 */
export function flatIn(
  { whole, unknowns }: Anatomy,
  values: Values,
  { frame, span, described, y, weights }: Equation,
  parameters: Float64Array,
  isHeld: (variable: Expression) => boolean,
): Restriction[] {
  const variablesIn = (expression: Expression) => partsOf(expression, isVariable).filter(isVariable);
  if (!variablesIn(whole).some(isHeld)) return [];
  const levels = new Map(values);
  const flat = rewritten(whole, (part) => {
    const variables = variablesIn(part);
    if (variables.length === 0 || !variables.every(isHeld)) return isVariable(part) ? part : undefined;
    const name = `\n${sourceOf(part)}`;
    levels.set(name, mean(evaluate(withValues(part, values), frame), weights));
    return { kind: "unknown", name };
  });
  const held = differentiator(flat, frame)(levels, true);
  const change = difference(evaluate(withValues(whole, values), frame), held.values);
  const allowed = [...held.slopes.values()].map((slope) =>
    combine(span.columns, span.project(slope).coefficients, y.length),
  );
  described.forEach(({ parts }, j) => {
    if (j < unknowns.length) return;
    if (parts.some(({ factor }) => variablesIn(factor.expression).some(isHeld)))
      addMultiple(change, parameters[j], span.columns[j]);
    else allowed.push(span.columns[j]);
  });
  const spanOf = (columns: Float64Array[]) =>
    factorise({ y, columns, weights, cancellation: columns.map(() => CANCELLATION) }).span;
  const within = spanOf(allowed);
  const further = spanOf([...allowed, ...span.columns]).kept.filter((j) => j >= allowed.length);
  return further.map((j) => {
    const contrast = times(within.project(span.columns[j - allowed.length]).residuals, weights);
    const gradient = Float64Array.from(dots(span.columns, contrast));
    return { gradient, target: dot(gradient, parameters) - dot(contrast, change) };
  });
}
