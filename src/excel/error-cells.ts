import type { Area } from "../plan/plan";
import { rangeOf } from "./exchange";

/** What `ERROR.TYPE` gives, in every language. */
export const ERROR_TYPE = { notAvailable: 7, stillCalculating: 8 };

/** `values` gives an error, and a linked data type, as the error's text in Excel's language. */
export const mayBeError = (cell: unknown): cell is string =>
  typeof cell === "string" && cell[0] === "#" && /^#\D/.test(cell);

/** Asks which error a cell holds. */
export function askErrorType(sheet: Excel.Worksheet, cell: Area): () => number {
  const type = sheet.context.workbook.functions.error_Type(rangeOf(sheet, cell)).load("value");
  return () => type.value;
}
