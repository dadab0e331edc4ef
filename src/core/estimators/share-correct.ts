import { sum, tabulate, weightedSum } from "../numeric/vectors";
import type { Statistic } from "./fit";

/**
 * @param isCorrect Or the share of the row's cases for which it is.
 * @param frequencies How many cases each row stands for.
 */
export function shareCorrect(
  rows: number,
  isCorrect: (row: number) => boolean | number,
  frequencies?: Float64Array,
): Statistic {
  const hits = tabulate(rows, (row) => Number(isCorrect(row)));
  const value = weightedSum(hits, frequencies) / (frequencies ? sum(frequencies) : rows);
  return { name: "correct", label: "Share classified correctly", unit: "share", value };
}

/** The share of cases that a cut at one half gets right. `y` is the share of each row's that are events. */
export const shareCorrectAtHalf = (y: Float64Array, chances: Float64Array, frequencies?: Float64Array): Statistic =>
  shareCorrect(y.length, (row) => (chances[row] >= 0.5 ? y[row] : 1 - y[row]), frequencies);
