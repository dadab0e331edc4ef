import type { CellColumn } from "./cells";
import { firstAtOrAfter, isEmptyAt, looksEmpty, type RowSpan } from "./series";

/** The row after the column's last cell that holds anything; 0 if none does. */
function endOf({ numbers, markRows, markCodes, marks }: CellColumn): number {
  const lastMark = markCodes.findLastIndex((code) => !looksEmpty(marks[code]));
  const floor = lastMark < 0 ? 0 : markRows[lastMark] + 1;
  let end = numbers.length;
  while (end > floor && Number.isNaN(numbers[end - 1])) end--;
  return end;
}

export const isEmptyFrom = (cells: CellColumn, row: number): boolean => endOf(cells) <= row;

/** The row after the last that holds anything. */
export const endOfData = (columns: readonly CellColumn[]): number =>
  columns.reduce((end, cells) => Math.max(end, endOf(cells)), 0);

const isEmptyRow = (columns: readonly CellColumn[], row: number): boolean =>
  columns.every((cells) => isEmptyAt(cells, row));

/** Up to `count` rows that hold anything, from the top of the span or, with a `step` of -1, from its foot. */
export function filledRows(
  columns: readonly CellColumn[],
  { from, to }: RowSpan,
  count: number,
  step: 1 | -1,
): number[] {
  const rows: number[] = [];
  for (let row = step > 0 ? from : to - 1; row >= from && row < to && rows.length < count; row += step) {
    if (!isEmptyRow(columns, row)) rows.push(row);
  }
  return rows;
}

/** One column is walked, and the others are looked at only where it is empty. */
export function emptyRows(columns: readonly CellColumn[], { from, to }: RowSpan): number[] {
  const { numbers, markRows, markCodes, marks } = columns.find((cells) => !isEmptyAt(cells, to - 1)) ?? columns[0];
  const rows: number[] = [];
  let at = firstAtOrAfter(markRows, from);
  for (let row = from; row < to; row++) {
    if (!Number.isNaN(numbers[row])) continue;
    const holdsMark = at < markRows.length && markRows[at] === row && !looksEmpty(marks[markCodes[at++]]);
    if (!holdsMark && isEmptyRow(columns, row)) rows.push(row);
  }
  return rows;
}
