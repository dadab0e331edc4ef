// Takes the functions and the arithmetic off an expression, from the outside in.
import { evaluate } from "./evaluate";
import { columnsOf, type Expression, functionOf, sourceOf } from "./expression";
import { chained, type Inverse, ofRatio, straight } from "./inverse";
import { OPERATORS } from "./operators";
import { scaleOf } from "./scale";
import type { Frame } from "./source";

/** The share of their size by which values may differ after the way there and back. */
const ROUND_TRIP = 1e-6;

export interface Undoing {
  /** What is left: the column itself, if all can be undone. */
  inner: Expression;
  steps: Inverse[];
}

function outermost(expression: Expression, frame: Frame): [Inverse | undefined, Expression] | undefined {
  if (expression.kind === "negate") return [straight(-1, 0), expression.operand];
  if (expression.kind === "call") {
    const row = functionOf(expression);
    return row.kind === "transformation" ? [row.inverse, expression.argument] : undefined;
  }
  if (expression.kind !== "arithmetic") return undefined;
  const { operator, left, right } = expression;
  const [forLeft, forRight] = OPERATORS[operator].inverses;
  if (columnsOf(right).length === 0) return [forLeft(evaluate(right, frame)[0]), left];
  if (columnsOf(left).length === 0) return [forRight(evaluate(left, frame)[0]), right];
  if (operator !== "/") return undefined;
  const sides = [left, right].map((side) => undoingOf(side, frame));
  const [top, bottom] = sides.map(({ steps }) => chained(steps));
  const isOfOne = top.slope && bottom.slope && sourceOf(sides[0].inner) === sourceOf(sides[1].inner);
  return isOfOne ? [ofRatio(top, bottom), sides[0].inner] : undefined;
}

/** As far as the frame's own values come back: a square cannot be undone where some were negative. */
export function undoingOf(expression: Expression, frame: Frame): Undoing {
  const [step, argument] = outermost(expression, frame) ?? [];
  const none = { inner: expression, steps: [] };
  if (!step || !argument) return none;
  const [results, values] = [evaluate(expression, frame), evaluate(argument, frame)];
  const slack = ROUND_TRIP * scaleOf(values).size;
  if (!results.every((result, at) => Math.abs(step.value(result) - values[at]) <= slack)) return none;
  const { inner, steps } = undoingOf(argument, frame);
  return { inner, steps: [step, ...steps] };
}
