import type { RowSpan } from "../series";
import { FEWEST_ROWS, Tally } from "./tally";

/** A sum that no label vouches for must agree to this many digits. */
const TELLING_DIGITS = 3;

/** The first of the ascending `rows` that adds up all the data above it. The `known` totals need only do so in part. */
export function grandTotalAmong(
  columns: Float64Array[],
  rows: number[],
  { from }: RowSpan,
  known: number[],
): number | undefined {
  const runningTally = (some: Float64Array[]) => {
    const tally = new Tally(some);
    let reached = from;
    return (row: number) => tally.addRows({ from: reached, to: (reached = row) }, known);
  };
  // One column rules out nearly every row, so the others are seldom added up.
  const [firstAbove, allAbove] = [runningTally(columns.slice(0, 1)), runningTally(columns)];
  return rows.find((row) => {
    if (known.includes(row)) return allAbove(row).hasTellingSum(row, 1);
    if (firstAbove(row).compare(row).misses > 0) return false;
    const tally = allAbove(row);
    return tally.rows >= FEWEST_ROWS && tally.compare(row).misses === 0 && tally.hasTellingSum(row, TELLING_DIGITS);
  });
}
