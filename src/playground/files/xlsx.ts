import { convertBinary, type Workbook } from "@borgar/xlsx-convert";
import { parseAddress } from "../../plan/address";
import type { Area } from "../../plan/plan";
import { Book } from "../host/book";
import type { CellInput } from "../host/grid";

import { formatter } from "./formats";

export interface OpenedFile {
  book: Book;
  uses1904Dates: boolean;
}

type FileSheet = Workbook["sheets"][number];

const POINTS_PER_PIXEL = 0.75;

const areaOf = (address: string) => parseAddress(address)?.area as Area;

/** A formula arrives as the value that Excel saved with it, and is calculated only if the file holds none. */
function cellOf({ v: value, t: type, f: formula }: FileSheet["cells"][string]): CellInput {
  if (type === "e") return { error: String(value) };
  return formula !== undefined && (value ?? "") === "" ? { formula: `=${formula}` } : (value ?? null);
}

const hiddenSpans = (sizes: FileSheet["rows"] = []) =>
  sizes.filter(({ size }) => size === 0).map(({ start, end }) => ({ first: start - 1, count: end - start + 1 }));

function addSheet(book: Book, { name, cells, rows, columns = [], merges = [] }: FileSheet, file: Workbook): void {
  const sheet = book.addSheet(name);
  const format = formatter(sheet);
  for (const [address, cell] of Object.entries(cells)) {
    const { row, column } = areaOf(address);
    sheet.write(row, column, [[cellOf(cell)]]);
    const numberFormat = file.styles?.[cell.s ?? 0]?.numberFormat;
    if (numberFormat) format(row, column, numberFormat);
  }
  for (const { start, end, size } of columns) {
    for (let column = start - 1; size && column < end; column++)
      sheet.layout.columnWidths[column] = size * POINTS_PER_PIXEL;
  }
  Object.assign(sheet.layout, {
    merges: merges.map(areaOf),
    hiddenRows: hiddenSpans(rows),
    hiddenColumns: hiddenSpans(columns),
  });
  for (const table of file.tables?.filter((candidate) => candidate.sheet === name) ?? []) {
    book.addTable(sheet.id, table.name, areaOf(table.ref), { showTotals: Boolean(table.totalsRowCount) });
  }
}

/** Reads values, number formats, tables, merges, widths and what is hidden. */
export async function readXlsx(bytes: ArrayBuffer, name: string): Promise<OpenedFile> {
  const file = await convertBinary(bytes, name, { cellFormulas: true, skipStyledEmptyCells: true });
  const book = new Book();
  for (const sheet of file.sheets) addSheet(book, sheet, file);
  return { book, uses1904Dates: file.calculationProperties?.epoch === 1904 };
}
