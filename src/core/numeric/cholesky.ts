import { Matrix } from "ml-matrix";
import { applyMatrix, applyTransposed, eliminate, invertUpper } from "./triangular";
import { tabulate } from "./vectors";

/**
 * U, with UU' the inverse of a symmetric matrix. Undefined unless it is positive definite. Units do not matter.
 * The rows with the most zeros are taken first, so that the indicators of a category, which never meet, cost little.
 */
export function inverseRoot(matrix: Matrix): Matrix | undefined {
  if (!Number.isFinite(matrix.sum())) return undefined;
  const size = matrix.rows;
  const zeros = matrix.to2DArray().map((row) => row.reduce((count, entry) => count + Number(entry === 0), 0));
  const order = [...zeros.keys()].sort((a, b) => zeros[b] - zeros[a]);
  const lower: Float64Array[] = [];
  for (const [j, own] of order.entries()) {
    const column = tabulate(size, (i) => (i < j ? 0 : matrix.get(order[i], own)));
    eliminate(column, lower, j, j);
    if (!(column[j] > 0)) return undefined;
    const length = Math.sqrt(column[j]);
    for (let i = j; i < size; i++) column[i] /= length;
    lower.push(column);
  }
  const inverse = invertUpper(lower.map((_, i) => tabulate(i + 1, (j) => lower[j][i])));
  const root = new Matrix(size, size);
  order.forEach((own, i) => root.setRow(own, inverse.getRow(i)));
  return root;
}

/** UU'b. */
export const solveByRoot = (root: Matrix, b: ArrayLike<number>): Float64Array =>
  applyMatrix(root, applyTransposed(root, b));
