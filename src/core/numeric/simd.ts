import { Matrix } from "ml-matrix";
import bytes from "#simd";

interface Simd {
  ROWS: WebAssembly.Global;
  scaleColumn(column: number, scale: number): void;
  fold(block: number, count: number, r: number, width: number, work: number): void;
  addProduct(left: number, leftCount: number, right: number, width: number, product: number): void;
  multiply(block: number, count: number, matrix: number, width: number, result: number): void;
  squareRows(block: number, count: number, squares: number): void;
}

/** A column that is multiplied row by row on its way into a kernel, so that the product is never stored. */
export interface ScaledColumn {
  values: Float64Array;
  scale?: Float64Array;
}

const PAGE_BYTES = 65_536;
/** The compiled module keeps its own few constants below this address. */
const FIRST_FREE_BYTE = 4_096;

const memory = new WebAssembly.Memory({ initial: 4 });
export const simd = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } })
  .exports as unknown as Simd;
export const BLOCK_ROWS: number = simd.ROWS.value;

export const paddedWidth = (count: number): number => Math.ceil(count / 4) * 4;

/** The kernels' memory for the length of one operation. Making a new workspace abandons the last. */
export class Workspace {
  private used = FIRST_FREE_BYTE;
  private doubles = new Float64Array(memory.buffer);
  private readonly scaleSlot = this.reserve(BLOCK_ROWS);

  /** The byte address of `length` zeros. */
  reserve(length: number): number {
    const address = this.used;
    this.used += Math.ceil(length / 8) * 64;
    const lacking = this.used - memory.buffer.byteLength;
    if (lacking > 0) {
      memory.grow(Math.ceil(lacking / PAGE_BYTES));
      this.doubles = new Float64Array(memory.buffer);
    }
    this.view(address, length).fill(0);
    return address;
  }

  view(address: number, length: number): Float64Array {
    return this.doubles.subarray(address / 8, address / 8 + length);
  }

  /** Copies the block of rows that starts at `first`, with zeros past the last row. */
  loadBlock(block: number, columns: readonly ScaledColumn[], first: number): void {
    let loadedScale: Float64Array | undefined;
    for (let j = 0; j < columns.length; j++) {
      const { values, scale } = columns[j];
      const address = block + j * BLOCK_ROWS * 8;
      this.loadColumn(address, values, first);
      if (!scale) continue;
      if (scale !== loadedScale) this.loadColumn(this.scaleSlot, (loadedScale = scale), first);
      simd.scaleColumn(address, this.scaleSlot);
    }
  }

  private loadColumn(address: number, values: Float64Array, first: number): void {
    const slice = values.subarray(first, first + BLOCK_ROWS);
    const start = address / 8;
    this.doubles.set(slice, start);
    if (slice.length < BLOCK_ROWS) this.doubles.fill(0, start + slice.length, start + BLOCK_ROWS);
  }

  storeMatrix(matrix: Matrix, width: number): number {
    const address = this.reserve(matrix.rows * width);
    for (let i = 0; i < matrix.rows; i++) {
      for (let j = 0; j < matrix.columns; j++) this.doubles[address / 8 + i * width + j] = matrix.get(i, j);
    }
    return address;
  }

  readMatrix(address: number, rows: number, columns: number, width: number): Matrix {
    const matrix = new Matrix(rows, columns);
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++) matrix.set(i, j, this.doubles[address / 8 + i * width + j]);
    }
    return matrix;
  }
}
