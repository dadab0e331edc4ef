// Tables as the grids that the contract describes.
import type { Table } from "../../core/data/table";
import type { Sample } from "../../core/design/sample";
import type { Estimator } from "../../core/estimators/estimator";
import type { Missing } from "../../core/value";
import type { CoefficientRow } from "../../tables/coefficients";
import type { Test } from "../../tables/tests";
import type { GridCell, Grid } from "../protocol";

/** A whole column ends in about a million empty rows, which no result should spill over. */
const MOST_EMPTY_ROWS = 10_000;
const EMPTY_ROW: Missing = { reason: "This row is empty." };

export const coefficientHeader = (estimator: Estimator): GridCell[] => [
  "Term",
  "Coefficient",
  "Std. error",
  estimator.tests,
  "p",
  "Lower",
  "Upper",
];

export const coefficientCells = ({
  term,
  estimate,
  standardError,
  statistic,
  p,
  lower,
  upper,
}: CoefficientRow): GridCell[] => [term, estimate, standardError, statistic, p, lower, upper];

export const coefficientGrid = (rows: CoefficientRow[], estimator: Estimator): Grid => [
  coefficientHeader(estimator),
  ...rows.map(coefficientCells),
];

export const testHeader = (estimator: Estimator): GridCell[] => [
  estimator.tests === "z" ? "Chi-square" : "F",
  "df1",
  "df2",
  "p",
];

export const testCells = ({ statistic, df1, df2, p }: Test): GridCell[] => [statistic, df1, df2 ?? "", p];

export const testGrid = (test: Test, estimator: Estimator): Grid => [testHeader(estimator), testCells(test)];

/** A result for each row of a table, placed so that it lines up with the cells that the table was read from. */
export function rowGrid({ layout, rowCount }: Table, header: string[], cellsAt: (row: number) => GridCell[]): Grid {
  const { hasHeader, rowsAbove, rowsBelow, transposed } = layout;
  const grid: Grid = [
    ...Array.from({ length: rowsAbove }, (_, row) =>
      hasHeader && row === rowsAbove - 1 ? header : header.map(() => ""),
    ),
    ...Array.from({ length: rowCount }, (_, row) => cellsAt(row)),
    ...Array.from({ length: rowsBelow > MOST_EMPTY_ROWS ? 0 : rowsBelow }, () => header.map(() => EMPTY_ROW)),
  ];
  return transposed ? header.map((_, column) => grid.map((cells) => cells[column])) : grid;
}

/** The same, for columns that run along a sample's rows. A value that is not finite gets `whyNone`. */
export function sampleGrid(
  table: Table,
  { rows, leftOut }: Sample,
  header: string[],
  columns: Float64Array[],
  whyNone?: Missing,
): Grid {
  const found = new Array<number | Missing>(table.rowCount).fill(EMPTY_ROW);
  rows.forEach((row, position) => (found[row] = position));
  for (const group of leftOut) {
    const why = { reason: `This row is left out: ${group.reason}.` };
    for (const row of group.rows) found[row] = why;
  }
  return rowGrid(table, header, (row) => {
    const at = found[row];
    return columns.map((values) =>
      typeof at !== "number" ? at : Number.isFinite(values[at]) ? values[at] : (whyNone ?? values[at]),
    );
  });
}
