import { combine, dots, indicesWhere } from "../vectors";

/** A column with values in fewer than this share of its rows, such as an indicator, is visited in those alone. */
const SPARSE_SHARE = 0.05;

export interface Products {
  /** Xb. */
  combine(weights: ArrayLike<number>): Float64Array;
  /** X'v. */
  dots(values: Float64Array): Float64Array;
}

/** For methods that multiply by the same columns hundreds of times. */
export function productsOf(columns: readonly Float64Array[], height: number): Products {
  const all = columns.map((column, j) => {
    const rows = indicesWhere(height, (i) => column[i] !== 0);
    return { column, j, rows: rows.length < SPARSE_SHARE * height ? rows : undefined };
  });
  const [sparse, dense] = [all.filter(({ rows }) => rows), all.filter(({ rows }) => !rows)];
  const denseColumns = dense.map(({ column }) => column);
  return {
    combine(weights) {
      const total = combine(
        denseColumns,
        dense.map(({ j }) => weights[j]),
        height,
      );
      for (const { column, j, rows } of sparse) for (const i of rows!) total[i] += weights[j] * column[i];
      return total;
    },
    dots(values) {
      const totals = new Float64Array(columns.length);
      dots(denseColumns, values).forEach((total, at) => (totals[dense[at].j] = total));
      for (const { column, j, rows } of sparse) for (const i of rows!) totals[j] += values[i] * column[i];
      return totals;
    },
  };
}
