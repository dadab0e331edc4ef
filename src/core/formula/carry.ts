import type { History } from "./source";

/**
 * sₜ = xₜ + rate × sₜ₋₁, from the first value of each series, and its derivative by the rate. A period that is absent or
 * blank adds nothing while the sum fades. As with a lag, the row straight after it has no value.
 */
export function carried(x: Float64Array, { before, periods }: History, rate: number) {
  const sums = new Float64Array(x.length);
  const values = new Float64Array(x.length);
  const byConstant = new Float64Array(x.length);
  for (let at = 0; at < x.length; at++) {
    const from = before[at];
    const isKnown = Number.isFinite(x[at]);
    if (from < 0 || Number.isNaN(sums[from])) {
      sums[at] = isKnown ? x[at] : NaN;
      values[at] = x[at];
      continue;
    }
    const gap = periods[at] - periods[from];
    const faded = gap === 1 ? 1 : rate ** (gap - 1);
    sums[at] = (isKnown ? x[at] : 0) + faded * rate * sums[from];
    byConstant[at] = faded * (rate * byConstant[from] + gap * sums[from]);
    values[at] = !isKnown ? x[at] : gap === 1 && Number.isFinite(x[from]) ? sums[at] : NaN;
  }
  return { values, byConstant };
}
