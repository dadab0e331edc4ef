import { fold } from "../text";
import { isEmptyAt, isLabel, readingAt, type Series, type RowSpan, textAt } from "./series";

/** The rows of `span` that repeat the header above it, as in a printed listing or in two exports pasted together. */
export function repeatedHeaders(series: Series[], { from, to }: RowSpan): number[] {
  const header = from - 1;
  const labelled = series.filter((cells) => isLabel(readingAt(cells, header)));
  // In a lone column, a cell like the header may as well be a level.
  if (labelled.length === 0 || series.filter((cells) => !isEmptyAt(cells, header)).length < 2) return [];

  const { markRows, markCodes } = labelled.reduce((a, b) => (b.markRows.length < a.markRows.length ? b : a));
  const code = markCodes[markRows.indexOf(header)];
  const repeats = (row: number) => series.every((cells) => fold(textAt(cells, row)) === fold(textAt(cells, header)));
  return Array.from(markRows.filter((row, at) => markCodes[at] === code && row >= from && row < to && repeats(row)));
}
