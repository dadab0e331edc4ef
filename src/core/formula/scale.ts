import { remembered } from "../lazy";
import { refuse } from "../refusal";
import { quote } from "../text";
import { evaluate } from "./evaluate";
import { childrenOf, type Expression, traitsOf } from "./expression";
import type { Frame } from "./source";

/** Beyond this, and below its inverse, sums of squares and their inverses leave the range of a double. */
const LARGEST_SIZE = 1e70;

/** Where the values of an expression lie. */
export interface Scale {
  mean: number;
  halfRange: number;
  /** The largest absolute value. */
  size: number;
}

function measure(values: Float64Array): Scale {
  const first = values[0];
  let min = first;
  let max = first;
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    total += value - first;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { mean: first + total / values.length, halfRange: (max - min) / 2, size: Math.max(-min, max) };
}

const measured = new WeakMap<Float64Array, Scale>();

/** The mean is finite only if every value is. A clean column is one array from cells to fit, and so is read once. */
export const scaleOf = (values: Float64Array): Scale => remembered(measured, values, () => measure(values));

export function checkMagnitude(label: string, size: number, columns = [label]): void {
  if (size === 0 || (size < LARGEST_SIZE && size > 1 / LARGEST_SIZE)) return;
  const cause = `The values of ${quote(label)} are too ${size > 1 ? "large" : "small"} to calculate with.`;
  refuse("magnitude", cause, "Use other units for it, or a logarithm.", { columns });
}

/** How much longer the inputs of an expression are than its result: End − Start carries the rounding of both dates. */
export function cancellationIn(expression: Expression, frame: Frame): number {
  const inner = childrenOf(expression).filter(({ kind }) => kind !== "constant");
  const traits = traitsOf(expression);
  const subtracts = expression.kind === "arithmetic" ? "+-".includes(expression.operator) : traits.subtracts;
  if (inner.length === 0 || (traits.movesAlone && !subtracts)) return 1;
  const sizeOf = (part: Expression) => scaleOf(evaluate(part, frame)).size;
  const carried = inner.map((part) => cancellationIn(part, frame));
  if (!subtracts && !traits.logBase) return Math.max(...carried);
  // A logarithm turns its argument's relative error into an absolute one.
  const error = inner.reduce((total, part, at) => total + carried[at] * (subtracts ? sizeOf(part) : 1), 0);
  return Math.max(1, error / (sizeOf(expression) || Infinity));
}
