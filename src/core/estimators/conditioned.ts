// Iterative fits go through X'WX, which loses twice the digits that QR does. So nearly parallel columns are first
// replaced by orthonormal ones that span the same space.
import { Matrix } from "ml-matrix";
import type { Span } from "../numeric/least-squares";
import { applyMatrix, backSubstitute, columnsOfMatrix } from "../numeric/triangular";
import { combine, norm, sumOfSquares } from "../numeric/vectors";

/** The most by which overlap may inflate a standard error before the columns are replaced. */
const TOLERABLE_INFLATION = 100;

interface Conditioned {
  columns: readonly Float64Array[];
  /** The upper triangle T: these columns are the equation's times T. */
  transform: Matrix;
  toDesign(coefficients: Float64Array): Float64Array;
  fromDesign(coefficients: Float64Array): Float64Array;
}

export function conditioned(
  { columns, weights, inverseFactor, height }: Span,
  tolerable = TOLERABLE_INFLATION,
): Conditioned {
  const isInflated = (column: Float64Array, j: number) =>
    Math.sqrt(sumOfSquares(column, weights)) * norm(inverseFactor.getRow(j)) > tolerable;
  const isReplaced = columns.some(isInflated);
  const transform = isReplaced ? inverseFactor : Matrix.eye(columns.length);
  const triangle = columnsOfMatrix(transform);
  return {
    columns: isReplaced ? triangle.map((entries, j) => combine(columns.slice(0, j + 1), entries, height)) : columns,
    transform,
    toDesign: (coefficients) => applyMatrix(transform, coefficients),
    fromDesign: (coefficients) => backSubstitute(triangle, coefficients),
  };
}
