import type { Area } from "../plan";

/** 0 is `A`, 26 is `AA`. */
export const columnName = (column: number): string =>
  (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

export const cellAddress = (row: number, column: number): string => `$${columnName(column)}$${row + 1}`;

export const areaAddress = ({ row, column, rows, columns }: Area): string =>
  `${cellAddress(row, column)}:${cellAddress(row + rows - 1, column + columns - 1)}`;
