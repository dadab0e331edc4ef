import { refuse } from "../refusal";
import { quote } from "../text";
import { filledRows } from "./empty-rows";
import { recurs } from "./header";
import { placeOf, positionOf } from "./place";
import { hasNumberAt, isEmptyAt, isLabel, readingAt, textAt, type RowSpan, type Series } from "./series";

/** A title, a line under it, a header and its units. */
const MOST_HEADING_ROWS = 4;

/** The column of the row's only cell, if that is a text: a title, a subheading or a note. */
export function loneTextAt(series: Series[], row: number): Series | undefined {
  const filled = series.filter((cells) => !isEmptyAt(cells, row));
  return filled.length === 1 && isLabel(readingAt(filled[0], row)) ? filled[0] : undefined;
}

/**
 * Refuses a title that starts another table: it lies under an empty row or over a repeated header, and has data above
 * and below. Where the first rows have such a line too, they are the subheadings of one table.
 */
export function checkOneTable(
  series: Series[],
  span: RowSpan,
  rows: Record<"empty" | "header" | "total", number[]>,
): void {
  const [first] = filledRows(series, span, 1, 1);
  if (series.length === 1 || first === undefined || loneTextAt(series, first)) return;
  const totals = new Set(rows.total);
  const isData = (row: number) => !totals.has(row) && hasNumberAt(series, row);
  for (const row of [...rows.empty.map((gap) => gap + 1), ...rows.header.map((header) => header - 1)]) {
    const title = row > first && row < span.to && loneTextAt(series, row);
    if (!title || !filledRows(series, { from: row, to: span.to }, MOST_HEADING_ROWS + 1, 1).some(isData)) continue;
    // A printed listing has the same title on every page.
    if (recurs(title, row)) continue;
    refuse(
      "second-table",
      `A second table starts in ${positionOf(title, row)}, under the title ${quote(textAt(title, row))}.`,
      "Select one table only, or clear that title if the rows belong together.",
      { place: placeOf(title, row) },
    );
  }
}
