import { oneCell } from "../../excel/areas";
import { Book } from "../host/book";
import type { CellInput } from "../host/grid";
import type { Sheet } from "../host/sheet";

/** A sheet whose cells start at A1, under a header row. */
export interface TableSheet {
  name: string;
  rows: CellInput[][];
  /** One for each column. */
  numberFormats?: string[];
  /** Makes the cells an Excel table of this name. */
  table?: string;
}

const POINTS_PER_CHARACTER = 6;

/** Widens each column for its first rows, within reason. */
export function fitColumns(sheet: Sheet, rows: CellInput[][]): void {
  for (const cells of rows.slice(0, 50)) {
    cells.forEach((cell, column) => {
      const characters = typeof cell === "string" ? Math.min(cell.length + 3, 30) : 11;
      const { columnWidths } = sheet.layout;
      columnWidths[column] = Math.max(columnWidths[column] ?? 0, characters * POINTS_PER_CHARACTER);
    });
  }
}

export const selectFirstCell = (book: Book): void => {
  book.selection = { sheetId: book.sheets[0].id, areas: [oneCell(0, 0)] };
};

function addSheet(book: Book, { name, rows, numberFormats = [], table }: TableSheet): void {
  const sheet = book.addSheet(name);
  if (rows.length === 0) return;
  sheet.write(0, 0, rows);
  fitColumns(sheet, rows);
  const area = { row: 0, column: 0, rows: rows.length, columns: rows[0].length };
  numberFormats.forEach((numberFormat, column) =>
    sheet.layout.styles.push({ area: { row: 1, column, rows: area.rows - 1, columns: 1 }, style: { numberFormat } }),
  );
  if (!table) return;
  book.addTable(sheet.id, table, area);
  sheet.layout.styles.push({ area: { ...area, rows: 1 }, style: { bold: true, color: "#FFFFFF", fill: "#1F5FA8" } });
  rows[1].forEach((cell, column) => {
    const align = typeof cell === "number" ? "right" : "left";
    sheet.layout.styles.push({ area: { ...area, column, columns: 1 }, style: { align, indent: 1 } });
  });
}

export function tablesBook(sheets: TableSheet[]): Book {
  const book = new Book();
  for (const sheet of sheets) addSheet(book, sheet);
  selectFirstCell(book);
  return book;
}
