import { scaled, triangularFactor } from "../numeric/kernels";
import type { LeastSquares } from "../numeric/least-squares";
import { computedLength, dropDependent } from "../numeric/rank";
import { sumOfSquares } from "../numeric/vectors";

/**
 * What more columns would explain of the residuals, and how many of them are new. By the Frisch-Waugh-Lovell theorem
 * only the part of each that the model's own columns leave over matters.
 */
export function explainedByAdding(solution: LeastSquares, added: Float64Array[]): { ss: number; df: number } {
  const { residuals, weights } = solution;
  const leftOver = added.map((values) => solution.project(values).residuals);
  const factor = triangularFactor(scaled([...leftOver, residuals], weights?.map(Math.sqrt)));
  const inputLength = (j: number) => computedLength(j, Math.sqrt(sumOfSquares(added[j] ?? residuals, weights)));
  const { kept, effects } = dropDependent(factor, residuals.length, inputLength);
  return { ss: sumOfSquares(effects), df: kept.length };
}
