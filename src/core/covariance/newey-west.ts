import type { Periods } from "../design/series";
import { tabulate, times } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted } from "../text";
import type { Meat, MeatInputs } from "./meat";

export const defaultLags = (n: number): number => Math.floor(4 * (n / 100) ** (2 / 9));

/**
 * Two rows d periods apart share L + 1 − d of the windows of L + 1 periods, which is Bartlett's weight times L + 1. So
 * the meat is the cross-product of the scores' sums over every window, and costs the same for any L. Windows that hold
 * the same rows are listed once, with their number.
 */
function windows(periods: Periods, length: number) {
  const [starts, ends, repeats]: number[][] = [[], [], []];
  for (let start = 0, end = 0, now = periods[0]; start < periods.length;) {
    while (periods[end] <= now) end++;
    while (periods[start] + length <= now) start++;
    const next = Math.min(periods[end] ?? Infinity, periods[start] + length);
    if (start < end) {
      starts.push(start);
      ends.push(end);
      repeats.push(next - now);
    }
    now = next;
  }
  return { starts, ends, scale: Float64Array.from(repeats).map((count) => Math.sqrt(count / length)) };
}

/** Errors that move together over time (Newey and West, 1987), without prewhitening. */
export function neweyWest({ design, fit, lags: given }: MeatInputs): Meat {
  const lags = given ?? defaultLags(fit.n);
  if (lags >= fit.n) {
    refuse(
      "option-value",
      `lags=${lags} is too many for ${counted(fit.n, "row")}.`,
      `Use fewer; the default is ${defaultLags(fit.n)}.`,
    );
  }
  const periods = design.periods();
  return {
    description: `Newey-West (HAC, ${counted(lags, "lag")})`,
    df: fit.df,
    // Over the sum of the squares of Bartlett's weights (Sun, 2013).
    jointDf: fit.df / (1 + (lags * (2 * lags + 1)) / (3 * (lags + 1))),
    parts: [
      {
        weight: fit.n / fit.df,
        pool(scores) {
          const { starts, ends, scale } = windows(periods, lags + 1);
          const running = new Float64Array(periods.length + 1);
          return scores.map((score) => {
            const values = times(score.values, score.scale);
            for (let i = 0; i < values.length; i++) running[i + 1] = running[i] + values[i];
            return { values: tabulate(starts.length, (at) => running[ends[at]] - running[starts[at]]), scale };
          });
        },
        spread(values, within) {
          const result = values.slice();
          for (let i = 0; i < values.length; i++) {
            for (let before = i - 1; before >= 0 && periods[i] - periods[before] <= lags; before--) {
              if (within && within.codes[i] !== within.codes[before]) continue;
              const weight = 1 - (periods[i] - periods[before]) / (lags + 1);
              result[i] += weight * values[before];
              result[before] += weight * values[i];
            }
          }
          return result;
        },
      },
    ],
  };
}
