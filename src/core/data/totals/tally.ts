import { addMultiple } from "../../numeric/vectors";
import type { RowSpan } from "../series";

/** A row may be the sum of fewer rows than this by chance. */
export const FEWEST_ROWS = 5;

const RELATIVE_ROUNDING = 1e-9;
/** A figure rounded for show is believed only while it lies within this share of the exact one. */
const MOST_SHOWN_ROUNDING = 0.01;

/** What is kept for each column: the sum, the sum of absolute values, how many numbers there were, and how many were not 0. */
const [SUM, SIZE, COUNT, NONZERO, FIELDS] = [0, 1, 2, 3, 4];

/** The unit of the last decimal written: 0.01 for 5.43, and 1 for 1200. */
function lastUnit(value: number): number {
  let scale = 1;
  while (Math.abs(value * scale - Math.round(value * scale)) > RELATIVE_ROUNDING * Math.abs(value * scale)) scale *= 10;
  return 1 / scale;
}

/** Whether `value` could be `exact` after so many roundings to the decimals that it shows. */
export function isRounded(value: number, exact: number, roundings: number): boolean {
  const gap = Math.abs(value - exact);
  if (gap > MOST_SHOWN_ROUNDING * Math.abs(value)) return false;
  return gap <= RELATIVE_ROUNDING * Math.abs(value) || gap <= 0.5001 * lastUnit(value) * roundings;
}

/** Running sums over some rows, for each of a table's numeric columns. */
export class Tally {
  private readonly sums: Float64Array;
  /** The count of numbers in the fullest column. */
  rows = 0;

  constructor(private readonly columns: readonly Float64Array[]) {
    this.sums = new Float64Array(FIELDS * columns.length);
  }

  /** Adds the rows of `span`, less those of the ascending `except`. */
  addRows({ from, to }: RowSpan, except: readonly number[] = []): this {
    for (const row of except) {
      if (row < from || row >= to) continue;
      this.addRun(from, row);
      from = row + 1;
    }
    this.addRun(from, to);
    return this.recount();
  }

  private addRun(from: number, to: number): void {
    const { columns, sums } = this;
    for (let column = 0; column < columns.length; column++) {
      const values = columns[column];
      let sum = 0;
      let size = 0;
      let blanks = 0;
      let zeros = 0;
      for (let row = from; row < to; row++) {
        const value = values[row];
        if (Number.isNaN(value)) blanks++;
        else if (value === 0) zeros++;
        else {
          sum += value;
          size += Math.abs(value);
        }
      }
      sums[FIELDS * column + SUM] += sum;
      sums[FIELDS * column + SIZE] += size;
      sums[FIELDS * column + COUNT] += to - from - blanks;
      sums[FIELDS * column + NONZERO] += to - from - blanks - zeros;
    }
  }

  add(other: Tally): this {
    addMultiple(this.sums, 1, other.sums);
    return this.recount();
  }

  clear(): this {
    this.sums.fill(0);
    this.rows = 0;
    return this;
  }

  private recount(): this {
    for (let at = COUNT; at < this.sums.length; at += FIELDS) this.rows = Math.max(this.rows, this.sums[at]);
    return this;
  }

  /** A cell that is empty, or 0 where the sum is 0 too, says nothing. */
  private match(row: number, column: number): "sum" | "mean" | "other" | "nothing" {
    const value = this.columns[column][row];
    const at = FIELDS * column;
    const sum = this.sums[at + SUM];
    const count = this.sums[at + COUNT];
    if (Number.isNaN(value) || (value === 0 && Math.abs(sum) <= RELATIVE_ROUNDING * this.sums[at + SIZE]))
      return "nothing";
    if (count === 0) return "other";
    // Each part of a sum may have been rounded, and such errors grow as the square root of their number.
    if (isRounded(value, sum, 1 + Math.sqrt(count))) return "sum";
    return isRounded(value, sum / count, 1) ? "mean" : "other";
  }

  /** How many cells of `row` are the sum or the mean of the rows added, and how many are something else. */
  compare(row: number): { hits: number; misses: number } {
    const counts = { hits: 0, misses: 0 };
    for (let column = 0; column < this.columns.length; column++) {
      const match = this.match(row, column);
      if (match === "other") counts.misses++;
      else if (match !== "nothing") counts.hits++;
    }
    return counts;
  }

  /** Whether `row` holds the sum of two or more numbers, to at least `digits` digits. */
  hasTellingSum(row: number, digits: number): boolean {
    return this.columns.some((values, column) => {
      if (this.sums[FIELDS * column + NONZERO] < 2 || this.match(row, column) !== "sum") return false;
      return Math.abs(values[row]) / lastUnit(values[row]) >= 0.99 * 10 ** (digits - 1);
    });
  }
}
