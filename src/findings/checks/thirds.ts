import type { Analysis } from "../analysis";
import { quantilesOf } from "../../core/numeric/summaries";

/** The mean of something over the lowest third of the predictions, and over the highest. */
export function byThirds({ fitted }: Analysis, valueAt: (at: number) => number): [low: number, high: number] {
  const values = fitted();
  const [low, high] = quantilesOf(values.length, (at) => values[at], [1 / 3, 2 / 3]);
  const [sums, counts] = [new Float64Array(2), new Float64Array(2)];
  for (let at = 0; at < values.length; at++) {
    if (values[at] > low && values[at] < high) continue;
    const end = values[at] > low ? 1 : 0;
    sums[end] += valueAt(at);
    counts[end]++;
  }
  return [sums[0] / counts[0], sums[1] / counts[1]];
}
