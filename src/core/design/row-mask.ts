import { indicesWhere } from "../numeric/vectors";

export interface LeftOut {
  kind:
    "notData" | "notChosen" | "missing" | "error" | "undefined" | "noEarlier" | "zeroSize" | "zeroGroup" | "otherModel";
  /** The columns whose values are the cause. */
  columns: string[];
  /** Completes "left out:", as in `Price is blank`. */
  reason: string;
  /** Table rows. */
  rows: Int32Array;
}

/** The one record of which rows are still in use, and of why each of the others is not. */
export class RowMask {
  constructor(
    readonly allRows: Int32Array,
    public rows = allRows,
    readonly leftOut: LeftOut[] = [],
  ) {}

  copy(): RowMask {
    return new RowMask(this.allRows, this.rows, [...this.leftOut]);
  }

  /** Without a `why` the rows go uncounted. `test` also gets the row's position among those still in use. */
  leaveOut(why: Omit<LeftOut, "rows"> | undefined, test: (row: number, position: number) => boolean): void {
    const { rows } = this;
    const failed = indicesWhere(rows.length, (at) => test(rows[at], at));
    if (failed.length === 0) return;
    if (why) this.leftOut.push({ ...why, rows: failed.map((at) => rows[at]) });
    const kept = new Int32Array(rows.length - failed.length);
    for (let at = 0, gone = 0; at < rows.length; at++) {
      if (at === failed[gone]) gone++;
      else kept[at - gone] = rows[at];
    }
    this.rows = kept;
  }
}
