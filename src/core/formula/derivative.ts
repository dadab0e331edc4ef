import { filled, tabulate } from "../numeric/vectors";
import { evaluate } from "./evaluate";
import { type Expression, isCall, type Operator, sourceOf, type Transformation } from "./expression";
import type { Frame } from "./source";

/** A part of an expression that can move on its own: a column, a lag, a difference or a trend. */
export const isVariable = (part: Expression): boolean => part.kind === "column" || isCall(part, "lag", "diff", "trend");

const SLOPES: Record<Transformation, (x: number) => number> = {
  ln: (x) => 1 / x,
  log10: (x) => 1 / (x * Math.LN10),
  sqrt: (x) => 0.5 / Math.sqrt(x),
  exp: Math.exp,
  abs: Math.sign,
};

type Partial = (a: number, b: number) => number;

const PARTIALS: Record<Operator, [left: Partial, right: Partial]> = {
  "+": [() => 1, () => 1],
  "-": [() => 1, () => -1],
  "*": [(_, b) => b, (a) => a],
  "/": [(_, b) => 1 / b, (a, b) => -a / (b * b)],
  "^": [(a, b) => b * a ** (b - 1), (a, b) => a ** b * Math.log(a)],
};

/** ∂expression/∂variable by row, by the chain rule; undefined when the expression does not hold the variable. */
export function derivative(expression: Expression, variable: Expression, frame: Frame): Float64Array | undefined {
  const height = frame.rows.length;
  if (isVariable(expression)) return sourceOf(expression) === sourceOf(variable) ? filled(height, 1) : undefined;
  switch (expression.kind) {
    case "negate":
      return derivative(expression.operand, variable, frame)?.map((slope) => -slope);
    case "call": {
      const inner = derivative(expression.argument, variable, frame);
      if (!inner) return undefined;
      const values = evaluate(expression.argument, frame);
      const slope = SLOPES[expression.name as Transformation];
      return tabulate(height, (i) => inner[i] * slope(values[i]));
    }
    case "arithmetic": {
      const operands = [expression.left, expression.right];
      const [left, right] = operands.map((operand) => derivative(operand, variable, frame));
      if (!left && !right) return undefined;
      const [a, b] = operands.map((operand) => evaluate(operand, frame));
      const [byLeft, byRight] = PARTIALS[expression.operator];
      return tabulate(
        height,
        (i) => (left ? left[i] * byLeft(a[i], b[i]) : 0) + (right ? right[i] * byRight(a[i], b[i]) : 0),
      );
    }
    default:
      return undefined;
  }
}
