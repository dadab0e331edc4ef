// Arithmetic over rows. NaN is a missing value; an infinity is a value that is not defined, such as ln(0).
import { type Inverse, logarithm, root, straight } from "./inverse";

export type Operator = "+" | "-" | "*" | "/" | "^";

type Binary = (a: number, b: number) => number;

interface Operation {
  /** The higher binds first. */
  binding: number;
  value: Binary;
  partials: [byLeft: Binary, byRight: Binary];
  /** For each operand, given the other. */
  inverses: [forLeft: (b: number) => Inverse, forRight: (a: number) => Inverse];
}

export const OPERATORS: Record<Operator, Operation> = {
  "+": {
    binding: 1,
    value: (a, b) => a + b,
    partials: [() => 1, () => 1],
    inverses: [(b) => straight(1, -b), (a) => straight(1, -a)],
  },
  "-": {
    binding: 1,
    value: (a, b) => a - b,
    partials: [() => 1, () => -1],
    inverses: [(b) => straight(1, b), (a) => straight(-1, a)],
  },
  "*": {
    binding: 2,
    value: (a, b) => a * b,
    partials: [(_, b) => b, (a) => a],
    inverses: [(b) => straight(1 / b, 0), (a) => straight(1 / a, 0)],
  },
  "/": {
    binding: 2,
    value: (a, b) => a / b,
    partials: [(_, b) => 1 / b, (a, b) => -a / (b * b)],
    inverses: [(b) => straight(b, 0), (a) => root(-1, a)],
  },
  "^": {
    binding: 4,
    value: (a, b) => a ** b,
    partials: [(a, b) => b * a ** (b - 1), (a, b) => (a === 0 ? 0 : a ** b * Math.log(a))],
    inverses: [root, logarithm],
  },
};

export const NEGATION_BINDING = 3;

export function pairwise(left: Float64Array, right: Float64Array, operation: Binary): Float64Array {
  const result = new Float64Array(left.length);
  for (let i = 0; i < left.length; i++) {
    const a = left[i];
    const b = right[i];
    const value = Number.isFinite(a) && Number.isFinite(b) ? operation(a, b) : Infinity;
    result[i] = Number.isNaN(a) || Number.isNaN(b) ? NaN : Number.isNaN(value) ? Infinity : value;
  }
  return result;
}
