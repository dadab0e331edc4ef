/** What is left of a column is rounding error below this share of its sum of squares. */
const TOLERANCE = 1e-13;

/**
 * Cross-products of the columns not yet in a model, and of the outcome, after the model's columns have been regressed
 * out of them. Only the lower triangle is kept. The outcome is index 0, so entry (0, 0) is the model's RSS.
 */
type Remainder = Float64Array;

const startOfRow = (row: number): number => (row * (row + 1)) / 2;

export function remainderOf(size: number, entry: (i: number, j: number) => number): Remainder {
  const remainder = new Float64Array(startOfRow(size));
  for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) remainder[startOfRow(i) + j] = entry(i, j);
  return remainder;
}

/**
 * Regresses the columns `first` to `end − 1`, which started at unit length, out of those before them. Since rows are
 * stored in order, the leading part of a remainder is itself the remainder of the columns before any given one.
 */
export function regressOut(from: Remainder, first: number, end: number, into: Remainder): void {
  let source = from;
  for (let pivot = end - 1; pivot >= first; pivot--, source = into) {
    const pivotRow = startOfRow(pivot);
    const length = source[pivotRow + pivot];
    const inverse = length > TOLERANCE ? 1 / length : 0;
    for (let i = 0, at = 0; i < pivot; i++) {
      const share = source[pivotRow + i] * inverse;
      for (let j = 0; j <= i; j++, at++) into[at] = source[at] - share * source[pivotRow + j];
    }
  }
}

/** How far these columns, in rising order, would lower the RSS. */
export function explainedBy(remainder: Remainder, columns: number[]): number {
  if (columns.length === 1) {
    const row = startOfRow(columns[0]);
    const length = remainder[row + columns[0]];
    return length > TOLERANCE ? remainder[row] ** 2 / length : 0;
  }
  const own = [0, ...columns];
  const left = remainderOf(own.length, (i, j) => remainder[startOfRow(own[i]) + own[j]]);
  regressOut(left, 1, own.length, left);
  return remainder[0] - left[0];
}
