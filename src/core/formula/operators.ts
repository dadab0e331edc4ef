// Arithmetic over rows. NaN is a missing value; an infinity is a value that is not defined, such as ln(0).
export type Operator = "+" | "-" | "*" | "/" | "^";

type Binary = (a: number, b: number) => number;

interface Operation {
  /** The higher binds first. */
  binding: number;
  value: Binary;
  partials: [byLeft: Binary, byRight: Binary];
}

export const OPERATORS: Record<Operator, Operation> = {
  "+": { binding: 1, value: (a, b) => a + b, partials: [() => 1, () => 1] },
  "-": { binding: 1, value: (a, b) => a - b, partials: [() => 1, () => -1] },
  "*": { binding: 2, value: (a, b) => a * b, partials: [(_, b) => b, (a) => a] },
  "/": { binding: 2, value: (a, b) => a / b, partials: [(_, b) => 1 / b, (a, b) => -a / (b * b)] },
  "^": { binding: 4, value: (a, b) => a ** b, partials: [(a, b) => b * a ** (b - 1), (a, b) => a ** b * Math.log(a)] },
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
