import { stirlingRest } from "./factorial";

const MOST_TERMS = 10_000;

/** xᵃyᵇ/B(a, b) for x + y = 1, with the large parts of the three gamma functions cancelled by hand. */
export function betaKernel(x: number, y: number, a: number, b: number): number {
  const n = a + b;
  const gap = x * b - y * a;
  const logRatio = (share: number, shape: number, excess: number) =>
    shape * (Math.abs(excess) < shape / 2 ? Math.log1p(excess / shape) : Math.log((share * n) / shape));
  const rests = stirlingRest(n) - stirlingRest(a) - stirlingRest(b);
  return ((a * b) / n) * Math.exp(logRatio(x, a, gap) + logRatio(y, b, -gap) + rests);
}

/**
 * The beta distribution function, by its continued fraction (DLMF 8.17.22) and Lentz's method. It takes y = 1 − x as well,
 * since near 1 a double has no digits for the difference.
 */
export function betaCdf(x: number, y: number, a: number, b: number): number {
  if (x * (b + 1) > y * (a + 1)) return 1 - betaCdf(y, x, b, a);
  let [fraction, above, below] = [1, 1, 0];
  for (let term = 1; term < MOST_TERMS; term++) {
    const m = term >> 1;
    const numerator = (x * (term % 2 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + term - 1) * (a + term));
    above = 1 + numerator / above;
    below = 1 / (1 + numerator * below);
    fraction *= above * below;
    if (term % 2 && !(Math.abs(above * below - 1) > Number.EPSILON)) break;
  }
  return betaKernel(x, y, a, b) / a / fraction;
}
