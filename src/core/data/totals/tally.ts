import type { Span } from "../series";

/** What a cell can be to a set of rows. A cell that is empty, or 0 over nothing but zeros, says nothing. */
export type Match = "sum" | "mean" | "other" | "nothing";

const RELATIVE_ROUNDING = 1e-9;
/** A figure rounded for show is believed only while it lies within this share of the exact one. */
const MOST_SHOWN_ROUNDING = 0.01;

/** The unit of the last decimal written: 0.01 for 5.43, and 1 for 1200. */
function lastUnit(value: number): number {
  const [digits, exponent] = Number(value.toPrecision(15)).toExponential().split("e");
  return 10 ** Math.min(0, Number(exponent) - (digits.split(".")[1]?.length ?? 0));
}

/** Running sums over some rows, for each of a table's numeric columns. */
export class Tally {
  /** For each column: the sum, the sum of absolute values, how many numbers there were, and how many were not 0. */
  private readonly sums: Float64Array;

  constructor(private readonly columns: readonly Float64Array[]) {
    this.sums = new Float64Array(4 * columns.length);
  }

  /** Adds the rows of `span`, less those of the ascending `except`. */
  addRows({ from, to }: Span, except: readonly number[] = []): this {
    for (const row of except) {
      if (row < from || row >= to) continue;
      this.addRun(from, row);
      from = row + 1;
    }
    this.addRun(from, to);
    return this;
  }

  private addRun(from: number, to: number): void {
    this.columns.forEach((values, column) => {
      let [sum, size, count, nonzero] = [0, 0, 0, 0];
      for (let row = from; row < to; row++) {
        const value = values[row];
        if (Number.isNaN(value)) continue;
        sum += value;
        size += Math.abs(value);
        count++;
        if (value !== 0) nonzero++;
      }
      [sum, size, count, nonzero].forEach((part, at) => (this.sums[4 * column + at] += part));
    });
  }

  add(other: Tally): void {
    other.sums.forEach((part, at) => (this.sums[at] += part));
  }

  /** The count of numbers in the fullest column. */
  get rows(): number {
    return this.columns.reduce((most, _, column) => Math.max(most, this.sums[4 * column + 2]), 0);
  }

  /** What each cell of `row` is to the rows added. */
  matches(row: number): Match[] {
    return this.columns.map((values, column) => this.match(values[row], column));
  }

  private match(value: number, column: number): Match {
    const [sum, size, count] = [0, 1, 2].map((at) => this.sums[4 * column + at]);
    if (Number.isNaN(value) || (value === 0 && Math.abs(sum) <= RELATIVE_ROUNDING * size)) return "nothing";
    const isNear = (exact: number, roundings: number) => {
      const gap = Math.abs(value - exact);
      if (gap > MOST_SHOWN_ROUNDING * Math.abs(value)) return false;
      return gap <= RELATIVE_ROUNDING * size * (exact / sum) || gap <= 0.5001 * lastUnit(value) * roundings;
    };
    // Each part of a sum may have been rounded, and such errors grow as the square root of their number.
    if (count > 0 && isNear(sum, 1 + Math.sqrt(count))) return "sum";
    return count > 0 && isNear(sum / count, 1) ? "mean" : "other";
  }

  /** Whether `row` holds a sum that chance would not give: of at least `parts` numbers, and to `digits` digits. */
  hasTellingSum(row: number, parts: number, digits: number): boolean {
    return this.columns.some((values, column) => {
      const value = values[row];
      if (this.sums[4 * column + 3] < parts || this.match(value, column) !== "sum") return false;
      return Math.abs(value) / lastUnit(value) >= 10 ** (digits - 1);
    });
  }
}
