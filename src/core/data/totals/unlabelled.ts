import type { RowSpan } from "../series";
import { FEWEST_ROWS, Tally } from "./tally";

const agrees = (tally: Tally, row: number): boolean => tally.compare(row).misses === 0;

/** A mean alone proves nothing, since the centre point of an experiment is one. */
const isTotalOf = (tally: Tally, row: number): boolean => agrees(tally, row) && tally.hasTellingSum(row, 1);

/** The rows at the foot that hold the sum or the mean of the rows above in every column. `foot` starts at the last row. */
export function unlabelledFoot(columns: Float64Array[], foot: number[], span: RowSpan, totals: number[]): number[] {
  // One column rules out nearly every table, so the others are seldom added up.
  const first = new Tally(columns.slice(0, 1));
  for (let count = foot.length; count > 0; count--) {
    const rows = foot.slice(0, count);
    first.addRows({ from: foot[count] ?? span.from, to: rows[count - 1] }, totals);
    if (!rows.every((row) => agrees(first, row))) continue;
    const tally = new Tally(columns).addRows({ from: span.from, to: rows[count - 1] }, totals);
    const isSummary = rows.every((row) => agrees(tally, row)) && rows.some((row) => isTotalOf(tally, row));
    if (isSummary && tally.rows >= FEWEST_ROWS) return rows;
  }
  return [];
}

/**
 * Subtotals whose labels lie outside the range. They are believed only when they divide the whole table into groups,
 * and either every group has five rows or a grand total ends the table.
 */
export function unlabelledSubtotals(columns: Float64Array[], span: RowSpan): number[] {
  const rows = subtotalsBy(isTotalOf, columns, span);
  // The subtotal of a group of one repeats its row, as data may too, so that is tried last.
  const mayRepeat = (group: Tally, row: number) => (group.rows === 1 ? agrees(group, row) : isTotalOf(group, row));
  return rows.length > 0 ? rows : subtotalsBy(mayRepeat, columns, span);
}

function subtotalsBy(closes: typeof isTotalOf, columns: Float64Array[], { from, to }: RowSpan): number[] {
  const [values] = columns;
  const rows: number[] = [];
  let smallest = Infinity;
  let group = new Tally(columns);
  let [tallied, sum] = [from, 0];
  for (let row = from; row < to; row++) {
    const value = values[row];
    const mayClose = value !== 0 && Math.abs(value - sum) <= 1e-6 * Math.abs(value);
    if (mayClose) group.addRows({ from: tallied, to: (tallied = row) });
    if (mayClose && closes(group, row)) {
      rows.push(row);
      smallest = Math.min(smallest, group.rows);
      [group, tallied, sum] = [new Tally(columns), row + 1, 0];
    } else if (!Number.isNaN(value)) sum += value;
  }
  if (rows.length < 2) return [];
  if (rows.at(-1) === to - 1) return smallest >= FEWEST_ROWS ? rows : [];
  const isOneRowLeft = group.addRows({ from: tallied, to }).rows === 1;
  return isOneRowLeft && isTotalOf(new Tally(columns).addRows({ from, to: to - 1 }, rows), to - 1)
    ? [...rows, to - 1]
    : [];
}
