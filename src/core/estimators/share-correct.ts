import { sum, tabulate, weightedSum } from "../numeric/vectors";
import type { Statistic } from "./fit";

/** @param frequencies How many rows each stands for. */
export function shareCorrect(rows: number, isCorrect: (row: number) => boolean, frequencies?: Float64Array): Statistic {
  const hits = tabulate(rows, (row) => Number(isCorrect(row)));
  const value = weightedSum(hits, frequencies) / (frequencies ? sum(frequencies) : rows);
  return { name: "correct", label: "Share classified correctly", unit: "share", value };
}

/** The share of 0/1 outcomes that a cut at one half gets right. */
export const shareCorrectAtHalf = (y: Float64Array, chances: Float64Array, frequencies?: Float64Array): Statistic =>
  shareCorrect(y.length, (row) => chances[row] >= 0.5 === (y[row] === 1), frequencies);
