// Upper tails are computed directly: 1 − cdf is 0 below 1e-16. Infinite degrees of freedom give the normal and the
// chi-square, whose own are whole numbers.
import erfc from "@stdlib/math-base-special-erfc";
import { jStat } from "jstat";

export const normalDensity = (z: number): number => Math.exp(-0.5 * z * z) / Math.sqrt(2 * Math.PI);

export const normalCdf = (z: number): number => 0.5 * erfc(-z / Math.SQRT2);

export function normalQuantile(p: number): number {
  if (p > 0.5) return -normalQuantile(1 - p);
  const z = jStat.normal.inv(p, 0, 1);
  return z - (normalCdf(z) - p) / normalDensity(z);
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
  const spread = df2 + df1 * f;
  // Each branch hands over the argument that is far from 1, where a double has the digits for it.
  return f < 1 ? 1 - jStat.ibeta((df1 * f) / spread, df1 / 2, df2 / 2) : jStat.ibeta(df2 / spread, df2 / 2, df1 / 2);
}

export const twoSidedP = (t: number, df: number): number =>
  df === Infinity ? 2 * normalCdf(-Math.abs(t)) : fTail(t * t, 1, df);

/** P(|T| < t) as a finite series in cos θ, where tan θ = t/√df (Abramowitz and Stegun, 26.7.3 and 26.7.4). */
function centralProbability(t: number, df: number): number {
  const angle = Math.atan(t / Math.sqrt(df));
  const squaredSine = (t * t) / (df + t * t);
  const odd = df % 2;
  let total = 0;
  for (let order = 2 + odd, term = 1; order <= df; order += 2) {
    total += term;
    term *= (order - 1) / order;
    term -= term * squaredSine;
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * Math.cos(angle) * total) : Math.sin(angle) * total;
}

export function tQuantile(p: number, df: number): number {
  if (df === Infinity) return normalQuantile(p);
  if (p < 0.5) return -tQuantile(1 - p, df);
  // The tail is convex, so Newton's method climbs to the root from the normal quantile, which lies below it.
  let t = normalQuantile(p);
  for (let step = 0; step < 200; step++) {
    const change = (twoSidedP(t, df) / 2 - (1 - p)) / jStat.studentt.pdf(t, df);
    t += change;
    if (change <= 1e-9 * t) break;
  }
  // jStat's tail holds seven digits, which a bound near 0 would show. One step on the exact series gives the rest.
  return 1 - p < 1e-8 || !Number.isInteger(df)
    ? t
    : t + (2 * p - 1 - centralProbability(t, df)) / 2 / jStat.studentt.pdf(t, df);
}
