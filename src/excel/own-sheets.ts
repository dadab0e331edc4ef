import { askCells } from "./exchange";

/**
 * How each sheet that the add-in writes, or has ever written, begins. Its model may have been forgotten, or the sheet
 * copied from another workbook, so its words are all there is to go by.
 */
const OPENINGS: [row: number, column: number, words: RegExp][] = [
  [2, 1, /(?:^| {2}· {2})Data: .+ {2}· {2}\d{4}-\d\d-\d\d$/s],
  [1, 0, /, fitted to [\d,]+ rows? of .+ on \d{4}-\d\d-\d\d\./s],
  [0, 0, /, row by row$|, the highest first$| against the rate of “.*”$|: one model for each |^Live tables for /],
];

/** Asks whether a sheet is a report, a comparison, scores or one of a report's extra sheets. */
export function askIsOwn(sheet: Excel.Worksheet): () => boolean {
  const corner = askCells("values", { row: 0, column: 0, rows: 3, columns: 2 })(sheet);
  return () => OPENINGS.some(([row, column, words]) => words.test(String(corner()[row][column])));
}
