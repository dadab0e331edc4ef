import type { CellValue } from "./grid";

/** One column of a sheet. Numbers are packed, so that a million rows take 8 MB. */
export class StoredColumn {
  /** NaN where the cell holds no number. */
  private numbers = new Float64Array(0);
  private others = new Map<number, CellValue>();
  formulas = new Map<number, string>();

  /** No cell at or after this row has ever held anything. */
  get length(): number {
    return this.numbers.length;
  }

  get(row: number): CellValue {
    const number = this.numbers[row];
    return number >= -Infinity ? number : (this.others.get(row) ?? null);
  }

  set(row: number, value: CellValue): void {
    if (value !== null) this.reserve(row + 1);
    this.numbers[row] = typeof value === "number" ? value : NaN;
    if (value === null || typeof value === "number") this.others.delete(row);
    else this.others.set(row, value);
  }

  setNumbers(first: number, values: Float64Array): void {
    this.reserve(first + values.length);
    this.numbers.set(values, first);
    for (const cells of [this.others, this.formulas]) {
      for (const row of cells.keys()) if (row >= first && row < first + values.length) cells.delete(row);
    }
  }

  /** The first and the last row that hold something. */
  extent(): [number, number] | undefined {
    let [first, last] = [0, this.length - 1];
    while (last >= 0 && this.get(last) === null) last--;
    while (first < last && this.get(first) === null) first++;
    return last < 0 ? undefined : [first, last];
  }

  /** Inserts `count` rows at `at`, or removes them if it is negative. */
  shift(at: number, count: number): void {
    const firstMoved = Math.max(at, at - count);
    const moved = <T>(cells: Map<number, T>) =>
      new Map(
        [...cells]
          .filter(([row]) => row < at || row >= firstMoved)
          .map(([row, cell]) => [row < at ? row : row + count, cell]),
      );
    const below = this.numbers.slice(firstMoved);
    this.numbers.fill(NaN, at);
    this.others = moved(this.others);
    this.formulas = moved(this.formulas);
    if (below.length === 0) return;
    this.reserve(firstMoved + count + below.length);
    this.numbers.set(below, firstMoved + count);
  }

  private reserve(rows: number): void {
    if (rows <= this.length) return;
    const grown = new Float64Array(Math.max(rows, Math.ceil(1.5 * this.length))).fill(NaN);
    grown.set(this.numbers);
    this.numbers = grown;
  }
}
