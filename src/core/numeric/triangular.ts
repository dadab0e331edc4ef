// The k × k algebra that ml-matrix lacks: triangles, and square roots of singular matrices.
import { Matrix } from "ml-matrix";
import { addMultiple, tabulate } from "./vectors";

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

/** Solves Rx = b, where the upper triangle R is given by its columns. */
export function backSubstitute(columns: readonly ArrayLike<number>[], b: Float64Array): Float64Array {
  const x = b.slice(0, columns.length);
  for (let j = columns.length - 1; j >= 0; j--) {
    x[j] /= columns[j][j];
    addMultiple(x.subarray(0, j), -x[j], columns[j]);
  }
  return x;
}

/** R⁻¹, where the upper triangle R is given by its columns. */
export function invertUpper(columns: readonly ArrayLike<number>[]): Matrix {
  const inverse = new Matrix(columns.length, columns.length);
  columns.forEach((_, j) => {
    const unit = new Float64Array(j + 1);
    unit[j] = 1;
    backSubstitute(columns.slice(0, j + 1), unit).forEach((value, i) => inverse.set(i, j, value));
  });
  return inverse;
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
    for (const earlier of columns) addMultiple(column, -earlier[pivot], earlier);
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
