import type { Area } from "../plan/plan";
import { columnName } from "../plan/address";
import { rowAfter, withRows } from "./areas";
import { GLANCE } from "./row-scan";
import type { SheetMap } from "./sheet-map";

const isFormula = (cell: unknown): cell is string => typeof cell === "string" && cell.startsWith("=");

/** `=STDEV(B2:B200)` in column B, or a totals row's `=SUBTOTAL(104,[Sales])`. */
function summarisesColumn(formula: string, column: number, table: Area): boolean {
  const ownColumn = new RegExp(`(?<![A-Z!$])\\$?${columnName(column)}\\$?(\\d+):\\$?[A-Z]+\\$?\\d`).exec(formula);
  return ownColumn ? Number(ownColumn[1]) <= table.row + GLANCE : /^=SUBTOTAL\(\d+,\s*\w*\[/.test(formula);
}

const hasNumber = (cells: unknown[]) => cells.some((cell) => typeof cell === "number");

/** A row whose every figure is a formula over the column above it. */
const isSummary = (cells: unknown[], table: Area): boolean =>
  cells.some(isFormula) &&
  !hasNumber(cells) &&
  cells.every((cell, at) => !isFormula(cell) || summarisesColumn(cell, table.column + at, table));

/** Whether a table with this last row may end in summaries. */
export const mayBeSummary = (cells: unknown[]): boolean => cells.some(isFormula) && !hasNumber(cells);

/**
 * Where the formulas under a table begin that work out its mean, spread or extremes, and where its data ends. By their
 * values such rows pass for data, so only here, where the formulas can be seen, can they be left out.
 */
export async function findSummaries(map: SheetMap, table: Area): Promise<{ row: number; end: number } | undefined> {
  const first = Math.max(table.row, rowAfter(table) - GLANCE);
  const rows = await map.contents(withRows(table, first, rowAfter(table)));
  const isCalculated = (cells: unknown[]) => cells.some(isFormula) && !isSummary(cells, table);
  const lastData = rows.findLastIndex(rows.slice(1).some(hasNumber) ? hasNumber : isCalculated);
  const summary = rows.findIndex((cells, at) => at > lastData && isSummary(cells, table));
  if (lastData < 0 || summary < 0) return undefined;
  const last = rows.findLastIndex((cells, at) => at === lastData || (at < summary && isCalculated(cells)));
  return { row: first + summary, end: first + last + 1 };
}
