import type { Area } from "./plan";

export const SHEET_ROWS = 1_048_576;
export const SHEET_COLUMNS = 16_384;

interface Address {
  sheetName?: string;
  area: Area;
}

/** 0 is `A`, 26 is `AA`. */
export const columnName = (column: number): string =>
  (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

const columnIndex = (name: string): number =>
  [...name.toUpperCase()].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/** `A1:B2`, or `$A$1:$B$2` when `fix` is `$`. Whole columns are `A:B`, and whole rows `1:2`. */
export function areaAddress({ row, column, rows, columns }: Area, fix: "" | "$" = ""): string {
  const corner = (down: number, across: number) =>
    (rows === SHEET_ROWS && columns < SHEET_COLUMNS ? [] : [row + down + 1]).reduce(
      (letters, number) => letters + fix + number,
      columns === SHEET_COLUMNS ? "" : fix + columnName(column + across),
    );
  return rows * columns === 1 ? corner(0, 0) : `${corner(0, 0)}:${corner(rows - 1, columns - 1)}`;
}

/** `$A$1:$B$2`, as a formula of a plan names cells. */
export const fixedAddress = (area: Area): string => areaAddress(area, "$");

export const cellAddress = (row: number, column: number): string => fixedAddress({ row, column, rows: 1, columns: 1 });

const PLAIN_NAME = /^[A-Za-z_]\w*$/;
const READS_AS_SOMETHING_ELSE = /^([A-Z]{1,3}\d+|(R\d*)?(C\d*)?|TRUE|FALSE)$/i;

/** `Sales!A1:B2`, the sheet's name quoted where a formula needs it. */
export function qualified(sheetName: string, area: Area, fix: "" | "$" = ""): string {
  const isPlain = PLAIN_NAME.test(sheetName) && !READS_AS_SOMETHING_ELSE.test(sheetName);
  return `${isPlain ? sheetName : `'${sheetName.replaceAll("'", "''")}'`}!${areaAddress(area, fix)}`;
}

const ADDRESS = /^(?:'(.+)'!|(.+)!)?(?:([A-Z]{1,3})?(\d+)?)(?::([A-Z]{1,3})?(\d+)?)?$/i;

/** One rectangle in A1 style; undefined for anything else. */
export function parseAddress(text: string): Address | undefined {
  const match = ADDRESS.exec(text.replace(/\$(?=[^!]*$)/g, ""));
  if (!match) return undefined;
  const [, quoted, bare, left, top, right = left, bottom = top] = match;
  if (!(left && top) && !(match[5] ?? match[6])) return undefined;
  const [row, lastRow] = top ? [+top - 1, +bottom - 1] : [0, SHEET_ROWS - 1];
  const [column, lastColumn] = left ? [columnIndex(left), columnIndex(right)] : [0, SHEET_COLUMNS - 1];
  if (row < 0 || lastRow < row || lastRow >= SHEET_ROWS || lastColumn < column || lastColumn >= SHEET_COLUMNS) {
    return undefined;
  }
  const area = { row, column, rows: lastRow - row + 1, columns: lastColumn - column + 1 };
  return { sheetName: quoted?.replaceAll("''", "'") ?? bare, area };
}

/** Rectangles joined by commas or semicolons; undefined unless all of them can be read. */
export function parseAddresses(text: string): Address[] | undefined {
  const parts = (text.match(/(?:'[^']*'|[^,;'])+/g) ?? []).map((part) => parseAddress(part.trim()));
  return parts.length > 0 && parts.every((part) => part !== undefined) ? parts : undefined;
}
