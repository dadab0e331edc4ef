import type { CellValue } from "./grid";

const PAGE_BITS = 10;
const PAGE_ROWS = 1 << PAGE_BITS;

/** One column of a sheet. Numbers are packed in pages, so that a million rows take 8 MB and are never copied. */
export class StoredColumn {
  readonly formulas = new Map<number, string>();
  /** No cell at or after this row has ever held anything. */
  length = 0;
  /** NaN where the cell holds no number. */
  private readonly pages: (Float64Array | undefined)[] = [];
  private readonly others = new Map<number, CellValue>();

  get(row: number): CellValue {
    const number = this.pages[row >> PAGE_BITS]?.[row % PAGE_ROWS];
    return number === undefined || Number.isNaN(number) ? (this.others.get(row) ?? null) : number;
  }

  /** NaN, like null, is an empty cell. */
  set(row: number, value: CellValue): void {
    if (value === null && row >= this.length) return;
    this.length = Math.max(this.length, row + 1);
    const page = (this.pages[row >> PAGE_BITS] ??= new Float64Array(PAGE_ROWS).fill(NaN));
    page[row % PAGE_ROWS] = typeof value === "number" ? value : NaN;
    if (value !== null && typeof value !== "number") this.others.set(row, value);
    else if (this.others.size > 0) this.others.delete(row);
  }

  /** The first and the last row that hold something. */
  extent(): [number, number] | undefined {
    let [first, last] = [0, this.length - 1];
    while (last >= 0 && this.get(last) === null) last--;
    while (first < last && this.get(first) === null) first++;
    return last < 0 ? undefined : [first, last];
  }

  /** A copy with `count` rows inserted at `at`, or removed if it is negative. */
  shifted(at: number, count: number): StoredColumn {
    const copy = new StoredColumn();
    for (let row = 0; row < this.length; row++) {
      const [to, formula] = [row < at ? row : row + count, this.formulas.get(row)];
      if (row >= at && to < at) continue;
      copy.set(to, this.get(row));
      if (formula !== undefined) copy.formulas.set(to, formula);
    }
    return copy;
  }
}
