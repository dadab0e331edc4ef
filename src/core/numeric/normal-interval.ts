// The standard normal between two limits, in logarithms and ratios that stay finite however far out the limits lie.
import erfcx from "@stdlib/math-base-special-erfcx";
import { normalCdf, normalDensity } from "./distributions";

/** ln P(Z > a), and the hazard φ(a)/P(Z > a). */
export function upperTail(a: number): { logChance: number; hazard: number } {
  if (a <= 0) {
    const below = normalCdf(a);
    return { logChance: Math.log1p(-below), hazard: normalDensity(a) / (1 - below) };
  }
  const scaledTail = erfcx(a / Math.SQRT2);
  return { logChance: Math.log(scaledTail / 2) - (a * a) / 2, hazard: Math.sqrt(2 / Math.PI) / scaledTail };
}

/** With P = P(a < Z < b): ln P, and mₖ = (aᵏ⁻¹φ(a) − bᵏ⁻¹φ(b))/P. m1 is the mean within the limits. */
interface NormalInterval {
  logChance: number;
  m1: number;
  m2: number;
  m3: number;
  m4: number;
}

/** One of the limits may be infinite. */
export function normalInterval(a: number, b: number): NormalInterval {
  // Upper tails keep their digits, so an interval that lies mostly below 0 is mirrored.
  const sign = a + b < 0 ? -1 : 1;
  const [near, end] = sign > 0 ? [a, b] : [-b, -a];
  const inner = upperTail(near);
  const outer = end === Infinity ? undefined : upperTail(end);
  const share = outer ? -Math.expm1(outer.logChance - inner.logChance) : 1;
  const atNear = inner.hazard / share;
  const atFar = outer ? (outer.hazard * Math.exp(outer.logChance - inner.logChance)) / share : 0;
  const far = outer ? end : 0;
  return {
    logChance: inner.logChance + Math.log(share),
    m1: sign * (atNear - atFar),
    m2: near * atNear - far * atFar,
    m3: sign * (near * near * atNear - far * far * atFar),
    m4: near * near * near * atNear - far * far * far * atFar,
  };
}
