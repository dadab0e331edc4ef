import type { Area } from "../plan/plan";

export const oneCell = (row: number, column: number): Area => ({ row, column, rows: 1, columns: 1 });

/** The first row under the area. */
export const rowAfter = (area: Area): number => area.row + area.rows;

/** The first column to the right of the area. */
export const columnAfter = (area: Area): number => area.column + area.columns;

export const cellCount = (area: Area): number => area.rows * area.columns;

/** The area's columns, from `row` up to but not including `end`. */
export const withRows = (area: Area, row: number, end: number): Area => ({ ...area, row, rows: end - row });

/** The area's rows, from `column` up to but not including `end`. */
export const withColumns = (area: Area, column: number, end: number): Area => ({
  ...area,
  column,
  columns: end - column,
});

export function intersection(a: Area, b: Area): Area | undefined {
  const row = Math.max(a.row, b.row);
  const column = Math.max(a.column, b.column);
  const rows = Math.min(rowAfter(a), rowAfter(b)) - row;
  const columns = Math.min(columnAfter(a), columnAfter(b)) - column;
  return rows > 0 && columns > 0 ? { row, column, rows, columns } : undefined;
}

export function boundsOf(areas: readonly Area[]): Area {
  const row = Math.min(...areas.map((area) => area.row));
  const column = Math.min(...areas.map((area) => area.column));
  const rows = Math.max(...areas.map(rowAfter)) - row;
  return { row, column, rows, columns: Math.max(...areas.map(columnAfter)) - column };
}

export const covers = (outer: Area, inner: Area): boolean =>
  outer.row <= inner.row &&
  outer.column <= inner.column &&
  rowAfter(outer) >= rowAfter(inner) &&
  columnAfter(outer) >= columnAfter(inner);
