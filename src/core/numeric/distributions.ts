// Upper tails are computed directly: 1 − cdf is 0 below 1e-16. Infinite degrees of freedom give the normal and the
// chi-square, whose own are whole numbers.
import erfc from "@stdlib/math-base-special-erfc";
import { betaCdf, betaKernel } from "./beta";

export const normalDensity = (z: number): number => Math.exp(-0.5 * z * z) / Math.sqrt(2 * Math.PI);

export const normalCdf = (z: number): number => 0.5 * erfc(-z / Math.SQRT2);

export function normalQuantile(p: number): number {
  if (p > 0.5) return -normalQuantile(1 - p);
  if (p === 0) return -Infinity;
  // The logarithm of the distribution function is concave, so Newton's method on it climbs to the root from below.
  let z = -Math.sqrt(-2 * Math.log(2 * p));
  for (let change = 1; Math.abs(change) > 1e-9; z += change) {
    const below = normalCdf(z);
    change = (Math.log(p / below) * below) / normalDensity(z);
  }
  return z;
}

/** With h = x/2, the sum of e⁻ʰhʲ/j! over j = df/2 − 1, df/2 − 2… down to 0, or down to ½ and then the normal's two tails. */
export function chiSquareTail(x: number, df: number): number {
  if (!(x > 0)) return 1;
  if (x === Infinity) return 0;
  const half = x / 2;
  const isOdd = df % 2 === 1;
  let total = isOdd ? erfc(Math.sqrt(half)) : 0;
  let logTerm = (isOdd ? Math.log((4 * half) / Math.PI) / 2 : 0) - half;
  for (let j = isOdd ? 0.5 : 0; j <= df / 2 - 1; j++) {
    total += Math.exp(logTerm);
    logTerm += Math.log(half / (j + 1));
  }
  return Math.min(total, 1);
}

export function fTail(f: number, df1: number, df2: number): number {
  if (df2 === Infinity) return chiSquareTail(f * df1, df1);
  if (f <= 0) return 1;
  const spread = df2 + df1 * f;
  return spread === Infinity ? 0 : betaCdf(df2 / spread, (df1 * f) / spread, df2 / 2, df1 / 2);
}

export const twoSidedP = (t: number, df: number): number =>
  df === Infinity ? 2 * normalCdf(-Math.abs(t)) : fTail(t * t, 1, df);

export function tQuantile(p: number, df: number): number {
  if (df === Infinity) return normalQuantile(p);
  if (p < 0.5) return -tQuantile(1 - p, df);
  // The tail is convex, so Newton's method climbs to the root from the normal quantile, which lies below it.
  let t = normalQuantile(p);
  for (let step = 0; step < 200 && t > 0; step++) {
    const density = betaKernel(df / (df + t * t), (t * t) / (df + t * t), df / 2, 0.5) / t;
    const change = (twoSidedP(t, df) / 2 - (1 - p)) / density;
    t += change;
    if (change <= 1e-9 * t) break;
  }
  return t;
}
