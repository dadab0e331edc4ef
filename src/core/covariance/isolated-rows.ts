import { scaled, squaredRowNorms } from "../numeric/kernels";
import type { LeastSquares } from "../numeric/least-squares";
import { applyMatrix, applyTransposed } from "../numeric/triangular";
import { gather, indicesWhere } from "../numeric/vectors";
import { FULL_LEVERAGE } from "./meat";

/** A row of leverage 1, such as the only one of its level. Its residual is 0 whatever its error, so a sandwich cannot see it. */
export interface IsolatedRow {
  position: number;
  /** How the coefficients move with the row's outcome, per standard deviation: (X'WX)⁻¹x√w. Absent if they do not. */
  pull?: Float64Array;
  /** The same for the mean of its absorbed group. */
  group?: { code: number; pull: number };
}

export function isolatedRows({
  residuals,
  rss,
  weights,
  columns,
  inverseFactor,
  absorbed,
}: LeastSquares): IsolatedRow[] {
  // we² ≤ (1 − h)·RSS, so leverage need only be computed for the rows with all but no residual.
  const bound = 4 * (1 - FULL_LEVERAGE) * rss;
  const rows = indicesWhere(residuals.length, (i) => (weights ? weights[i] : 1) * residuals[i] * residuals[i] <= bound);
  const picked = columns.map((values) => gather(values, rows));
  const norms = squaredRowNorms(scaled(picked), inverseFactor, rows.length);
  return Array.from(rows).flatMap((position, at) => {
    const weight = weights?.[position] ?? 1;
    const code = absorbed?.codes[position] ?? -1;
    const groupWeight = absorbed?.weights[code] ?? Infinity;
    if (weight * (norms[at] + 1 / groupWeight) <= FULL_LEVERAGE) return [];
    const row = picked.map((values) => values[at] * Math.sqrt(weight));
    const movesSlopes = weight * norms[at] > 1 - FULL_LEVERAGE;
    return {
      position,
      pull: movesSlopes ? applyMatrix(inverseFactor, applyTransposed(inverseFactor, row)) : undefined,
      group: absorbed && { code, pull: Math.sqrt(weight) / groupWeight },
    };
  });
}
