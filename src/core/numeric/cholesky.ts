import { CholeskyDecomposition, type Matrix } from "ml-matrix";
import { applyMatrix, applyTransposed, invertUpper } from "./triangular";

/** U, with UU' the inverse of a symmetric matrix. Undefined unless it is positive definite. Units do not matter. */
export function inverseRoot(matrix: Matrix): Matrix | undefined {
  if (!Number.isFinite(matrix.sum())) return undefined;
  const cholesky = new CholeskyDecomposition(matrix);
  return cholesky.isPositiveDefinite() ? invertUpper(cholesky.lowerTriangularMatrix.to2DArray()) : undefined;
}

/** UU'b. */
export const solveByRoot = (root: Matrix, b: ArrayLike<number>): Float64Array =>
  applyMatrix(root, applyTransposed(root, b));
