import type { Area } from "../report/plan";

/** Queues requests, and returns what reads their answers. */
export type Batch<T> = (workbook: Excel.Workbook) => (() => T) | Promise<() => T>;

/**
 * One round trip to Excel. No proxy outlives it, so none has to be tracked. A `patient` batch waits while a cell is
 * being edited; any other fails.
 */
export const exchange = <T>(batch: Batch<T>, patient = false): Promise<T> =>
  Excel.run({ delayForCellEdit: patient }, async (context) => {
    const answer = await batch(context.workbook);
    await context.sync();
    return answer();
  });

/** Every range is untracked: releasing a tracked one would cost another round trip. */
export const rangeOf = (sheet: Excel.Worksheet, { row, column, rows, columns }: Area): Excel.Range =>
  sheet.getRangeByIndexes(row, column, rows, columns).untrack();

/** Asks where a range lies. The answer is undefined for a null object. */
export function askArea(range: Excel.Range): () => Area | undefined {
  range.untrack().load("rowIndex, columnIndex, rowCount, columnCount");
  return () =>
    range.isNullObject
      ? undefined
      : { row: range.rowIndex, column: range.columnIndex, rows: range.rowCount, columns: range.columnCount };
}

/** Asks for the bounds of the cells that hold something. */
export const askUsedArea = (sheet: Excel.Worksheet): (() => Area | undefined) =>
  askArea(sheet.getUsedRangeOrNullObject(true));
