/** An unevaluated sum high + low of two doubles, which holds about 32 digits (Dekker, 1971). */
export type DoubleDouble = readonly [high: number, low: number];

const SPLITTER = 2 ** 27 + 1;

/** a + b − fl(a + b), exactly. */
export function sumError(a: number, b: number): number {
  const total = a + b;
  const fromB = total - a;
  return a - (total - fromB) + (b - fromB);
}

/** a × b − fl(a × b), exactly. */
export function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

const normalised = (high: number, low: number): DoubleDouble => [high + low, sumError(high, low)];

export const add = ([a, aLow]: DoubleDouble, [b, bLow]: DoubleDouble): DoubleDouble =>
  normalised(a + b, sumError(a, b) + aLow + bLow);

export const multiply = ([a, aLow]: DoubleDouble, [b, bLow]: DoubleDouble): DoubleDouble =>
  normalised(a * b, productError(a, b) + a * bLow + aLow * b);
