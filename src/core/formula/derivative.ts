import { filled, tabulate } from "../numeric/vectors";
import { evaluate } from "./evaluate";
import { type Expression, functionOf, sourceOf, traitsOf } from "./expression";
import { OPERATORS } from "./operators";
import type { Frame } from "./source";

/** A part of an expression that can move on its own: a column, a lag, a difference or a trend. */
export const isVariable = (part: Expression): boolean => part.kind === "column" || Boolean(traitsOf(part).movesAlone);

/** ∂expression/∂variable by row, by the chain rule; undefined when the expression does not hold the variable. */
export function derivative(expression: Expression, variable: Expression, frame: Frame): Float64Array | undefined {
  const height = frame.rows.length;
  if (isVariable(expression)) return sourceOf(expression) === sourceOf(variable) ? filled(height, 1) : undefined;
  switch (expression.kind) {
    case "negate":
      return derivative(expression.operand, variable, frame)?.map((slope) => -slope);
    case "call": {
      const row = functionOf(expression);
      const inner = derivative(expression.argument, variable, frame);
      if (!inner || row.kind !== "transformation") return undefined;
      const values = evaluate(expression.argument, frame);
      return tabulate(height, (i) => inner[i] * row.slope(values[i], expression.constants));
    }
    case "arithmetic": {
      const operands = [expression.left, expression.right];
      const [left, right] = operands.map((operand) => derivative(operand, variable, frame));
      if (!left && !right) return undefined;
      const [a, b] = operands.map((operand) => evaluate(operand, frame));
      const [byLeft, byRight] = OPERATORS[expression.operator].partials;
      return tabulate(
        height,
        (i) => (left ? left[i] * byLeft(a[i], b[i]) : 0) + (right ? right[i] * byRight(a[i], b[i]) : 0),
      );
    }
    default:
      return undefined;
  }
}
