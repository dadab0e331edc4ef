import { packCells } from "../../src/core/data/cells";
import { readTable } from "../../src/core/data/read-table";
import { attempt } from "../../src/core/refusal";
import { SAMPLES } from "../../src/samples";

/** Cells whose first is at this row and column of a sheet, counted from 0. */
export function onSheet(grid, sheetRow = 0, sheetColumn = 0) {
  const { height, columns } = packCells(grid);
  return { height, sheetRow, columns: columns.map((cells, at) => ({ ...cells, sheetColumn: sheetColumn + at })) };
}

export const tableOf = (grid, options = {}) => readTable(onSheet(grid), options);

/** `{ a: [1, 2], b: [3, 4] }` as rows under a header. */
export function gridOf(columns: Record<string, ArrayLike<unknown>>) {
  const values = Object.values(columns);
  return [Object.keys(columns), ...Array.from(values[0], (_, row) => values.map((column) => column[row]))];
}

export const sampleRows = (name) => SAMPLES.find((sample) => sample.name === name).rows();

/** The problem with which `work` is refused; the test fails if it is not. */
export function problemOf(work) {
  const { problem } = attempt(work);
  if (!problem) throw new Error("Expected a refusal.");
  return { ...problem, message: `${problem.cause} ${problem.cure}` };
}

/** A column's cells as plain values: numbers or labels, and null where missing. */
export const valuesOf = (column) =>
  column.kind === "number"
    ? Array.from(column.values, (value) => (Number.isNaN(value) ? null : value))
    : Array.from(column.codes, (code: number) => column.levels[code] ?? null);
