import type { Place } from "../refusal";
import type { Series } from "./series";

/** The sheet's cell for a cell of a series. A computed array has none. */
export function placeOf({ sheetRow, sheetColumn, transposed }: Series, at: number): Place | undefined {
  if (sheetRow === undefined || sheetColumn === undefined) return undefined;
  return transposed ? { row: sheetRow, column: sheetColumn + at } : { row: sheetRow + at, column: sheetColumn };
}

/** Counted from 1: on the sheet if known, else within the input. For a series in a row it is the column's number. */
export const numberOf = ({ sheetRow, sheetColumn, transposed }: Series, at: number): number =>
  ((transposed ? sheetColumn : sheetRow) ?? 0) + at + 1;

/** `row 12`, for a message. */
export const positionOf = (series: Series, at: number): string =>
  `${series.transposed ? "column" : "row"} ${numberOf(series, at)}`;
