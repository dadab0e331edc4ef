// Small matrices by the thousand, each in one array: ml-matrix allocates every row, which costs more than the arithmetic.
import { Matrix } from "ml-matrix";

/** Row after row. */
export interface Dense {
  rows: number;
  columns: number;
  data: Float64Array;
}

export const zeros = (rows: number, columns: number): Dense => ({
  rows,
  columns,
  data: new Float64Array(rows * columns),
});

export function stacked(rows: readonly ArrayLike<number>[]): Dense {
  const result = zeros(rows.length, rows[0]?.length ?? 0);
  rows.forEach((row, i) => result.data.set(row, i * result.columns));
  return result;
}

export const denseOf = (matrix: Matrix): Dense => stacked(matrix.to2DArray());

export const matrixOf = ({ rows, columns, data }: Dense): Matrix => Matrix.from1DArray(rows, columns, data);

/** A view, not a copy. */
export const someRows = ({ columns, data }: Dense, first: number, rows: number): Dense => ({
  rows,
  columns,
  data: data.subarray(first * columns, (first + rows) * columns),
});

export const rowsOf = (matrix: Dense): Float64Array[] =>
  Array.from({ length: matrix.rows }, (_, i) => someRows(matrix, i, 1).data);

export function transposed({ rows, columns, data }: Dense): Dense {
  const result = zeros(columns, rows);
  for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) result.data[j * rows + i] = data[i * columns + j];
  return result;
}

/** ab, four rows of b to a pass. */
export function multiplied({ rows, columns: inner, data: a }: Dense, { columns, data: b }: Dense): Dense {
  const data = new Float64Array(rows * columns);
  for (let i = 0; i < rows; i++) {
    const end = (i + 1) * columns;
    let l = 0;
    for (; l + 4 <= inner; l += 4) {
      const at = i * inner + l;
      const p = a[at];
      const q = a[at + 1];
      const r = a[at + 2];
      const s = a[at + 3];
      if (p === 0 && q === 0 && r === 0 && s === 0) continue;
      for (let j = i * columns, from = l * columns; j < end; j++, from++) {
        data[j] += p * b[from] + q * b[from + columns] + (r * b[from + 2 * columns] + s * b[from + 3 * columns]);
      }
    }
    for (; l < inner; l++) {
      const p = a[i * inner + l];
      for (let j = i * columns, from = l * columns; j < end; j++, from++) data[j] += p * b[from];
    }
  }
  return { rows, columns, data };
}
