// Plain loops: on long typed arrays they are several times faster than `map`, `reduce` and `from`.

export const filled = (length: number, value: number): Float64Array => new Float64Array(length).fill(value);

export function tabulate(length: number, valueAt: (index: number) => number): Float64Array {
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = valueAt(i);
  return values;
}

/** 0, 1, … length − 1. */
export function indices(length: number): Int32Array {
  const all = new Int32Array(length);
  for (let i = 0; i < length; i++) all[i] = i;
  return all;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export const weightedSum = (values: Float64Array, weights?: Float64Array): number =>
  weights ? dot(values, weights) : sum(values);

export const norm = (values: ArrayLike<number>): number => Math.sqrt(dot(values, values));

/** a × b, row by row; `a` itself when there is no `b`. */
export function times(a: Float64Array, b: Float64Array | undefined): Float64Array {
  if (!b) return a;
  const product = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) product[i] = a[i] * b[i];
  return product;
}

/** target += factor × values. */
export function addMultiple(target: Float64Array, factor: number, values: ArrayLike<number>): void {
  if (factor === 0) return;
  for (let i = 0; i < target.length; i++) target[i] += factor * values[i];
}

export function difference(a: Float64Array, b: Float64Array): Float64Array {
  const result = a.slice();
  addMultiple(result, -1, b);
  return result;
}

/** total += Xb, four columns to a pass. */
export function addCombination(
  total: Float64Array,
  columns: readonly Float64Array[],
  weights: ArrayLike<number>,
): void {
  const height = total.length;
  let j = 0;
  for (; j + 4 <= columns.length; j += 4) {
    const [a, b, c, d] = columns.slice(j, j + 4);
    const [wa, wb, wc, wd] = [weights[j], weights[j + 1], weights[j + 2], weights[j + 3]];
    for (let i = 0; i < height; i++) total[i] += wa * a[i] + wb * b[i] + (wc * c[i] + wd * d[i]);
  }
  for (; j < columns.length; j++) addMultiple(total, weights[j], columns[j]);
}

/** Xb. */
export function combine(columns: readonly Float64Array[], weights: ArrayLike<number>, height: number): Float64Array {
  const total = new Float64Array(height);
  addCombination(total, columns, weights);
  return total;
}

/** X'v, four columns to a pass. */
export function dots(columns: readonly Float64Array[], values: Float64Array): number[] {
  const totals: number[] = [];
  while (totals.length + 4 <= columns.length) {
    const [a, b, c, d] = columns.slice(totals.length, totals.length + 4);
    let [ta, tb, tc, td] = [0, 0, 0, 0];
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      ta += a[i] * value;
      tb += b[i] * value;
      tc += c[i] * value;
      td += d[i] * value;
    }
    totals.push(ta, tb, tc, td);
  }
  return [...totals, ...columns.slice(totals.length).map((column) => dot(column, values))];
}

/** Taken about the first value, so that a large offset costs no digits and a constant is exact. */
export function mean(values: Float64Array, weights?: Float64Array): number {
  const origin = values[0];
  let total = 0;
  for (let i = 0; i < values.length; i++) total += (weights ? weights[i] : 1) * (values[i] - origin);
  return origin + total / (weights ? sum(weights) : values.length);
}

/** Σ w(x − centre)². */
export function centred(values: Float64Array): Float64Array {
  const centre = mean(values);
  return values.map((value) => value - centre);
}

export function sumOfSquares(values: Float64Array, weights?: Float64Array, centre = 0): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    const gap = values[i] - centre;
    total += (weights ? weights[i] : 1) * gap * gap;
  }
  return total;
}

export const centredSumOfSquares = (values: Float64Array, weights?: Float64Array): number =>
  sumOfSquares(values, weights, mean(values, weights));

export const standardDeviation = (values: Float64Array): number =>
  Math.sqrt(centredSumOfSquares(values) / (values.length - 1));

/** Ignores NaN. */
export function range(values: ArrayLike<number>): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { min, max };
}

export function isZeroOrOne(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (values[i] !== 0 && values[i] !== 1) return false;
  return true;
}

/** values[rows], with NaN for row −1. */
export function gather(values: Float64Array, rows: Int32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = rows[i] < 0 ? NaN : values[rows[i]];
  return picked;
}

/** codes[rows], with −1 for row −1. */
export function gatherCodes(codes: Int32Array, rows: Int32Array): Int32Array {
  const picked = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = rows[i] < 0 ? -1 : codes[rows[i]];
  return picked;
}

/** The indices below `length` that pass the test. */
export function indicesWhere(length: number, test: (index: number) => boolean): Int32Array {
  const found = new Int32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (test(i)) found[count++] = i;
  return count === length ? found : found.slice(0, count);
}
