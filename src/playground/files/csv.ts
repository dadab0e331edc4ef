import { getFormatFromId, parseValue } from "numfmt";
import Papa from "papaparse";
import { Book } from "../host/book";
import type { CellValue } from "../host/grid";
import { formatter } from "./formats";
import { fitColumns } from "./tables";

const ERROR_VALUE = /^#(N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)$/;

/** Reads each field as an Excel set to US English reads what is typed, except that nothing becomes a formula. */
export function readCsv(text: string, sheetName: string): Book {
  const book = new Book();
  const sheet = book.addSheet(sheetName);
  const format = formatter(sheet);

  const { data, meta } = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n").replace(/\n$/, ""));
  // Semicolons between fields come from a region where 1,250 is one and a quarter, and 1.250 over a thousand.
  const isInDoubt = (field: string) => meta.delimiter === ";" && /\d[.,]\d/.test(field);

  function cellOf(field: string, row: number, column: number): CellValue {
    if (field === "") return null;
    if (ERROR_VALUE.test(field)) return { error: field };
    const parsed = !isInDoubt(field) && parseValue(field);
    if (!parsed) return field;
    if (parsed.formatId) format(row, column, getFormatFromId(parsed.formatId));
    return parsed.value;
  }

  const rows = data.map((fields, row) => fields.map((field, column) => cellOf(field, row, column)));
  rows.forEach((cells, row) => sheet.write(row, 0, [cells]));
  fitColumns(sheet, rows);
  return book;
}
