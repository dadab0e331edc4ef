import type { Analysis } from "../analysis";
import { meanOf, quantilesOf } from "../numbers";

/** The mean of something over the lowest third of the predictions, and over the highest. */
export function byThirds({ fitted }: Analysis, valueAt: (at: number) => number): [low: number, high: number] {
  const values = fitted();
  const [low, high] = quantilesOf(values.length, (at) => values[at], [1 / 3, 2 / 3]);
  return [
    meanOf(values.length, (at) => (values[at] <= low ? valueAt(at) : NaN)),
    meanOf(values.length, (at) => (values[at] >= high && values[at] > low ? valueAt(at) : NaN)),
  ];
}
