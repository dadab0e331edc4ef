// Cells, styles and areas, between the host's types and Univer's.
import {
  BooleanNumber,
  BorderStyleTypes,
  CellValueType,
  HorizontalAlign,
  VerticalAlign,
  WrapStrategy,
  type ICellData,
  type IRange,
  type IStyleData,
  type Nullable,
} from "@univerjs/presets";
import { ERROR_TYPE_SET, type ErrorType } from "@univerjs/preset-sheets-core";
import type { Area, Style } from "../../plan/plan";
import type { Book } from "../host/book";
import type { CellValue } from "../host/grid";
import type { Sheet } from "../host/sheet";

/** Univer may still speak of a sheet that the book has lost, or not yet gained. */
export const findSheet = (book: Book, id: string): Sheet | undefined => book.sheets.find((sheet) => sheet.id === id);

export const pixels = (points: number): number => Math.round((points * 4) / 3);

export const univerRange = ({ row, column, rows, columns }: Area): IRange => ({
  startRow: row,
  startColumn: column,
  endRow: row + rows - 1,
  endColumn: column + columns - 1,
});

export const areaOf = ({ startRow, startColumn, endRow, endColumn }: IRange): Area => ({
  row: startRow,
  column: startColumn,
  rows: endRow - startRow + 1,
  columns: endColumn - startColumn + 1,
});

export function forEachCell(area: Area, visit: (row: number, column: number) => void): void {
  for (let row = area.row; row < area.row + area.rows; row++) {
    for (let column = area.column; column < area.column + area.columns; column++) visit(row, column);
  }
}

/** Univer has no type for errors: they are texts that are not marked as forced. */
export function toUniver(value: CellValue): ICellData {
  if (value === null) return { v: null, t: null };
  if (typeof value === "number") return { v: value, t: CellValueType.NUMBER };
  if (typeof value === "boolean") return { v: Number(value), t: CellValueType.BOOLEAN };
  if (typeof value === "object") return { v: "error" in value ? value.error : value.linked, t: CellValueType.STRING };
  return { v: value, t: /^[#=]|\d/.test(value) ? CellValueType.FORCE_STRING : CellValueType.STRING };
}

export function fromUniver(cell: Nullable<ICellData>): CellValue {
  const value = cell?.v ?? cell?.p?.body?.dataStream.trimEnd() ?? null;
  if (value !== null && cell?.t === CellValueType.BOOLEAN) return Boolean(value);
  const isError = cell?.t !== CellValueType.FORCE_STRING && ERROR_TYPE_SET.has(value as ErrorType);
  return isError ? { error: value as string } : value;
}

const ALIGN = { left: HorizontalAlign.LEFT, center: HorizontalAlign.CENTER, right: HorizontalAlign.RIGHT };
const VERTICAL_ALIGN = { top: VerticalAlign.TOP, center: VerticalAlign.MIDDLE, bottom: VerticalAlign.BOTTOM };
const PIXELS_PER_INDENT = 9;

const flag = (isOn?: boolean) => (isOn ? BooleanNumber.TRUE : undefined);
const border = (rgb?: string) => (rgb ? { s: BorderStyleTypes.THIN, cl: { rgb } } : undefined);

export function univerStyle(style: Style): IStyleData {
  const { numberFormat, color, fill, topBorder, bottomBorder, align, verticalAlign, indent } = style;
  const converted: IStyleData = {
    n: numberFormat && numberFormat !== "General" ? { pattern: numberFormat } : undefined,
    bl: flag(style.bold),
    it: flag(style.italic),
    fs: style.fontSize,
    cl: color ? { rgb: color } : undefined,
    bg: fill ? { rgb: fill } : undefined,
    bd: topBorder || bottomBorder ? { t: border(topBorder), b: border(bottomBorder) } : undefined,
    ht: align && ALIGN[align],
    vt: verticalAlign && VERTICAL_ALIGN[verticalAlign],
    tb: style.wrap ? WrapStrategy.WRAP : undefined,
    pd: indent ? { [align === "right" ? "r" : "l"]: 2 + indent * PIXELS_PER_INDENT } : undefined,
  };
  return Object.fromEntries(Object.entries(converted).filter(([, value]) => value !== undefined));
}
