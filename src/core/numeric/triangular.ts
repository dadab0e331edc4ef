// The k × k algebra that ml-matrix lacks: triangles, and square roots of singular matrices.
import { Matrix } from "ml-matrix";
import { addCombination, tabulate } from "./vectors";

/** Matrix × vector. */
export const applyMatrix = (matrix: Matrix, vector: ArrayLike<number>): Float64Array =>
  tabulate(matrix.rows, (i) => {
    let total = 0;
    for (let j = 0; j < matrix.columns; j++) total += matrix.get(i, j) * vector[j];
    return total;
  });

/** Matrix' × vector, quick when the vector is mostly zeros. */
export function applyTransposed(matrix: Matrix, vector: ArrayLike<number>): Float64Array {
  const result = new Float64Array(matrix.columns);
  for (let i = 0; i < matrix.rows; i++) {
    if (vector[i] !== 0) for (let j = 0; j < matrix.columns; j++) result[j] += matrix.get(i, j) * vector[i];
  }
  return result;
}

export const columnsOfMatrix = (matrix: Matrix): Float64Array[] =>
  Array.from({ length: matrix.columns }, (_, j) => {
    const column = new Float64Array(matrix.rows);
    for (let i = 0; i < matrix.rows; i++) column[i] = matrix.get(i, j);
    return column;
  });

/** Solves Rx = b, where the upper triangle R is given by its columns. Four unknowns go to each pass over the rest. */
export function backSubstitute(columns: readonly Float64Array[], b: Float64Array): Float64Array {
  const x = b.slice(0, columns.length);
  for (let end = columns.length; end > 0; end -= 4) {
    const first = Math.max(end - 4, 0);
    for (let j = end - 1; j >= first; j--) {
      x[j] /= columns[j][j];
      for (let i = first; i < j && x[j] !== 0; i++) x[i] -= x[j] * columns[j][i];
    }
    if (first === 0) break;
    const weights = [-x[first], -x[first + 1], -x[first + 2], -x[first + 3]];
    if (weights.some((weight) => weight !== 0))
      addCombination(x.subarray(0, first), columns.slice(first, end), weights);
  }
  return x;
}

/** R⁻¹, where the upper triangle R is given by its columns. */
export function invertUpper(given: readonly ArrayLike<number>[]): Matrix {
  const columns = given.map((column) => Float64Array.from(column));
  const inverse = new Matrix(columns.length, columns.length);
  columns.forEach((_, j) => {
    const solved = backSubstitute(columns.slice(0, j + 1), new Float64Array(j + 1).fill(1, j));
    for (let i = 0; i <= j; i++) inverse.set(i, j, solved[i]);
  });
  return inverse;
}

/** Takes from column `pivot` of a symmetric matrix what the earlier columns of its root account for, from row `first`. */
export function eliminate(column: Float64Array, earlier: readonly Float64Array[], pivot: number, first = 0): void {
  const reaching = earlier.filter((other) => other[pivot] !== 0);
  addCombination(
    column.subarray(first),
    reaching.map((other) => other.subarray(first)),
    reaching.map((other) => -other[pivot]),
  );
}

/** A root L with LL' = A for a positive semi-definite A, by Cholesky's method with pivoting. */
export function semidefiniteRoot(matrix: Matrix): Matrix {
  const size = matrix.rows;
  const root = new Matrix(size, size);
  const left = Float64Array.from(matrix.diag());
  const negligible = left.map((variance) => variance * size * 4 * Number.EPSILON);
  const columns: Float64Array[] = [];
  for (let step = 0; step < size; step++) {
    let pivot = -1;
    for (let i = 0; i < size; i++) if (left[i] > negligible[i] && (pivot < 0 || left[i] > left[pivot])) pivot = i;
    if (pivot < 0) break;
    const column = Float64Array.from(matrix.getRow(pivot));
    eliminate(column, columns, pivot);
    const length = Math.sqrt(left[pivot]);
    for (let i = 0; i < size; i++) {
      column[i] /= length;
      left[i] -= column[i] ** 2;
      root.set(i, step, column[i]);
    }
    left[pivot] = 0;
    columns.push(column);
  }
  return root;
}
