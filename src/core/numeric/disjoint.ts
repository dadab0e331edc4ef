// The indicators of a category never share a row, so they are at right angles already. Taken first, their part of a QR
// decomposition is one pass over the rows. Rotations then put the triangle back into the columns' own order.
import { Matrix } from "ml-matrix";
import type { ScaledColumn } from "./simd";
import { times } from "./vectors";

/** Fewer are quicker by the dense kernel. */
const FEWEST_COLUMNS = 32;

/** Neighbouring columns, of which no two have a value in the same row. */
interface Run {
  first: number;
  count: number;
  /** For each row: the position in the run of the column that has its value, or −1. */
  owners: Int32Array;
}

function runFrom(columns: readonly ScaledColumn[], first: number, owners: Int32Array): Run {
  owners.fill(-1);
  for (let count = 0; first + count < columns.length; count++) {
    const { values } = columns[first + count];
    for (let i = 0; i < values.length; i++) {
      if (values[i] === 0) continue;
      if (owners[i] >= 0) return { first, count, owners };
      owners[i] = count;
    }
  }
  return { first, count: columns.length - first, owners };
}

/** The first run that is long enough to pay for rotating the columns before it. */
export function disjointRun(columns: readonly ScaledColumn[]): Run | undefined {
  const owners = new Int32Array(columns.length > FEWEST_COLUMNS ? columns[0].values.length : 0);
  for (let first = 0; columns.length - first > Math.max(FEWEST_COLUMNS, 2 * first);) {
    const run = runFrom(columns, first, owners);
    if (run.count >= Math.max(FEWEST_COLUMNS, 2 * first)) return run;
    first += run.count;
  }
  return undefined;
}

/** Givens's rotation of two rows, which leaves the lower with a 0 in `column`. */
function rotate(upper: Float64Array, lower: Float64Array, column: number): void {
  if (lower[column] === 0) return;
  const length = Math.hypot(upper[column], lower[column]);
  const [cosine, sine] = [upper[column] / length, lower[column] / length];
  for (let j = column; j < upper.length; j++) {
    const above = upper[j];
    upper[j] = cosine * above + sine * lower[j];
    lower[j] = cosine * lower[j] - sine * above;
  }
  lower[column] = 0;
}

/** The columns' triangle, given a way to find that of what the run leaves of the others. */
export function triangleWithRun(
  columns: readonly ScaledColumn[],
  { first, count, owners }: Run,
  triangleOf: (rest: ScaledColumn[]) => Matrix,
): Matrix {
  const rows = columns.map(() => new Float64Array(columns.length));
  const members = [...owners.keys()].filter((i) => owners[i] >= 0 && owners[i] < count);
  const [units, squares] = [new Float64Array(owners.length), new Float64Array(count)];
  for (const i of members) {
    const { values, scale } = columns[first + owners[i]];
    units[i] = values[i] * (scale?.[i] ?? 1);
    squares[owners[i]] += units[i] ** 2;
  }
  squares.forEach((square, at) => (rows[at][first + at] = Math.sqrt(square)));
  for (const i of members) units[i] &&= units[i] / Math.sqrt(squares[owners[i]]);

  const others = [...columns.keys()].filter((j) => j < first || j >= first + count);
  const rest = others.map((j) => {
    const values = times(columns[j].values, columns[j].scale).slice();
    for (const i of members) rows[owners[i]][j] += units[i] * values[i];
    for (const i of members) values[i] -= units[i] * rows[owners[i]][j];
    return { values };
  });
  const corner = triangleOf(rest);
  others.forEach((j, b) => others.forEach((_, a) => (rows[count + a][j] = corner.get(a, b))));
  for (let j = 0; j < first; j++) for (let i = count + j; i > j; i--) rotate(rows[i - 1], rows[i], j);
  return new Matrix(rows);
}
