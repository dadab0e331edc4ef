import { Book } from "../host/book";
import { readCsv } from "./csv";
import { selectFirstCell } from "./tables";
import { type OpenedFile, readXlsx } from "./xlsx";

/** The file's name, less what a sheet's name cannot hold. */
const sheetNameOf = ({ name }: File) => name.replace(/\.\w+$|[\\/?*:[\]']/g, "").slice(0, 31) || "Sheet1";

/** Opens an Excel workbook, a CSV file, or a workbook that the playground saved. */
export async function readFile(file: File): Promise<OpenedFile> {
  if (/\.json$/i.test(file.name)) {
    const { book, uses1904Dates } = JSON.parse(await file.text());
    return { book: Book.restore(book), uses1904Dates };
  }
  const opened = /\.csv$/i.test(file.name)
    ? { book: readCsv(await file.text(), sheetNameOf(file)), uses1904Dates: false }
    : await readXlsx(await file.arrayBuffer(), file.name);
  selectFirstCell(opened.book);
  return opened;
}

/** Downloads the workbook with its reports, charts and saved models. */
export function saveFile({ book, uses1904Dates }: OpenedFile): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify({ book: book.snapshot(), uses1904Dates })]));
  Object.assign(document.createElement("a"), { href, download: `${book.sheets[0].name}.playground.json` }).click();
  URL.revokeObjectURL(href);
}
