// Everything that costs rows × columns² goes through here, a block of rows at a time.
import type { Matrix } from "ml-matrix";
import { disjointRun, triangleWithRun } from "./disjoint";
import { BLOCK_ROWS, paddedWidth, type ScaledColumn, simd, Workspace } from "./simd";
import { applyTransposed, columnsOfMatrix } from "./triangular";
import { sumOfSquares } from "./vectors";

export type { ScaledColumn };

export const scaled = (columns: readonly Float64Array[], scale?: Float64Array): ScaledColumn[] =>
  columns.map((values) => ({ values, scale }));

const heightOf = (columns: readonly ScaledColumn[]): number => columns[0]?.values.length ?? 0;

/** The upper triangle R of the columns' QR decomposition, so that R'R = X'X. */
export function triangularFactor(columns: readonly ScaledColumn[]): Matrix {
  const run = disjointRun(columns);
  if (run) return triangleWithRun(columns, run, triangularFactor);
  const count = columns.length;
  const width = count + 3;
  const space = new Workspace();
  const block = space.reserve(width * BLOCK_ROWS);
  const factor = space.reserve(count * width);
  const work = space.reserve(4);
  for (let first = 0; first < heightOf(columns); first += BLOCK_ROWS) {
    space.loadBlock(block, columns, first);
    simd.fold(block, count, factor, width, work);
  }
  return space.readMatrix(factor, count, count, width);
}

/** Gives the address of each block of X × `transform`, or of X itself. */
function blockReader(space: Workspace, columns: readonly ScaledColumn[], transform?: Matrix) {
  const count = transform?.columns ?? columns.length;
  const width = paddedWidth(count);
  const block = space.reserve(paddedWidth(columns.length) * BLOCK_ROWS);
  const matrix = transform && space.storeMatrix(transform, width);
  const result = transform ? space.reserve(width * BLOCK_ROWS) : block;
  const read = (first: number): number => {
    space.loadBlock(block, columns, first);
    if (matrix !== undefined) simd.multiply(block, columns.length, matrix, width, result);
    return result;
  };
  return { count, width, read };
}

/** A'A, where A is the columns times `transform`. */
export function gram(columns: readonly ScaledColumn[], transform?: Matrix): Matrix {
  const space = new Workspace();
  const { count, width, read } = blockReader(space, columns, transform);
  const totals = space.reserve(count * width);
  for (let first = 0; first < heightOf(columns); first += BLOCK_ROWS) {
    const block = read(first);
    simd.addProduct(block, count, block, width, totals);
  }
  const result = space.readMatrix(totals, count, count, width);
  for (let i = 0; i < count; i++) for (let j = 0; j < i; j++) result.set(i, j, result.get(j, i));
  return result;
}

/** left'right. */
export function crossProduct(left: readonly ScaledColumn[], right: readonly ScaledColumn[]): Matrix {
  const space = new Workspace();
  const a = blockReader(space, left);
  const b = blockReader(space, right);
  const totals = space.reserve(a.count * b.width);
  for (let first = 0; first < heightOf(left); first += BLOCK_ROWS) {
    simd.addProduct(a.read(first), a.count, b.read(first), b.width, totals);
  }
  return space.readMatrix(totals, a.count, b.count, b.width);
}

/** a × b, some ten times as fast as ml-matrix's at hundreds of coefficients. */
export function product(a: Matrix, b: Matrix): Matrix {
  const rows = Array.from({ length: a.rows }, (_, i) => new Float64Array(a.getRow(i)));
  return crossProduct(scaled(rows), scaled(columnsOfMatrix(b)));
}

/** ‖x'T‖² for each row x: leverages when T = R⁻¹, variances when TT' is a covariance. */
export function squaredRowNorms(columns: readonly ScaledColumn[], transform: Matrix, height: number): Float64Array {
  // For a single row, copying T to the kernel would cost more than the product.
  if (height === 1) {
    const row = columns.map(({ values, scale }) => values[0] * (scale?.[0] ?? 1));
    return Float64Array.of(sumOfSquares(applyTransposed(transform, row)));
  }
  const norms = new Float64Array(height);
  const space = new Workspace();
  const { count, read } = blockReader(space, columns, transform);
  const squares = space.reserve(BLOCK_ROWS);
  for (let first = 0; first < height; first += BLOCK_ROWS) {
    simd.squareRows(read(first), count, squares);
    norms.set(space.view(squares, Math.min(BLOCK_ROWS, height - first)), first);
  }
  return norms;
}
