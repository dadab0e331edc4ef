import type { DataOptions } from "../options/options";
import { isForOneColumn } from "../options/syntax";
import { refuse } from "../refusal";
import { counted } from "../text";
import { emptyRows, endOfData, filledRows } from "./empty-rows";
import { furtherHeaders } from "./header";
import { positionOf } from "./place";
import { repeatedHeaders } from "./repeated-headers";
import { checkOneTable, loneTextAt } from "./second-table";
import { readingAt, type Series, type RowSpan } from "./series";
import type { SkippedRows } from "./table";
import { findTotals } from "./totals/find-totals";

/** The rows of the input that make a table's rows, and those among them that are not data. */
export interface Body extends RowSpan {
  /** In table rows, which are counted from `from`. */
  skipped: SkippedRows[];
}

const MOST_NOTES = 10;

/** Where the data ends, less any notes under it: lone texts, such as `Source: ledger`, set off by an empty row. */
function endAboveNotes(series: Series[], from: number): number {
  const to = Math.max(from, endOfData(series));
  if (series.length === 1) return to;
  const isNote = (row: number) => {
    const cells = loneTextAt(series, row);
    return cells && readingAt(cells, row)?.kind === "text";
  };
  const foot = filledRows(series, { from, to }, MOST_NOTES + 1, -1);
  const notes = foot.findIndex((row) => !isNote(row));
  const gap = foot.slice(0, Math.max(0, notes)).findLastIndex((row, at) => foot[at + 1] < row - 1);
  return gap < 0 ? to : foot[gap + 1] + 1;
}

/** Excel may hand over the empty cells of a computed array as zeros, and there is no address at which to check. */
export function checkTrailingZeros(series: Series[], { from, to }: RowSpan, { zeros = [] }: DataOptions): void {
  if (zeros.some((answer) => !isForOneColumn(answer)) || series.some(({ sheetRow }) => sheetRow !== undefined)) return;
  let first = to;
  while (first > from && series.every(({ numbers }) => numbers[first - 1] === 0)) first--;
  if (to - first < 2) return;
  refuse(
    "trailing-zeros",
    `The last ${counted(to - first, "row")}, from ${positionOf(series[0], first)}, are all zero, as empty cells become in a computed array.`,
    'Leave them out, wrap the range as IF(ISBLANK(r),"",r), or add zeros=real if they are data.',
    { fixes: [{ label: "The zeros are data", options: { zeros: ["real"] } }] },
  );
}

/** The rows from `top`, or from under it if it is a header, down to the last that holds data. */
export function findBody(
  series: Series[],
  top: number,
  hasHeader: boolean,
  options: DataOptions,
  hiddenRows?: Int32Array,
  /** A last row with nothing but a name is then no note. */
  isList = false,
): Body {
  const from = top + Number(hasHeader);
  const span = { from, to: isList ? Math.max(from, endOfData(series)) : endAboveNotes(series, from) };
  if (span.to === from)
    refuse("no-data", "There are headers, but no rows of data under them.", "Select the data with its headers.");
  const hidden = Array.from(hiddenRows ?? []).filter((row) => row >= from && row < span.to);
  const empty = emptyRows(series, span);
  const total = findTotals(series, span, hidden, options);
  const header = hasHeader ? [...furtherHeaders(series, from), ...repeatedHeaders(series, span)] : [];
  if (options.totals !== "keep") checkOneTable(series, span, { empty, header, total });
  const isHeader = new Set(header);
  const claimed = new Set(hidden.length > 0 ? [...empty, ...header, ...total] : []);
  const rowsBy = {
    empty,
    header,
    total: total.filter((row) => !isHeader.has(row)),
    hidden: hidden.filter((row) => !claimed.has(row)),
  };
  const skipped = (["empty", "header", "total", "hidden"] as const)
    .map((reason) => ({ reason, rows: Int32Array.from(rowsBy[reason], (row) => row - from) }))
    .filter(({ rows }) => rows.length > 0);
  return { ...span, skipped };
}
