import type { Area } from "../plan/plan";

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

/** Asks where a range lies. */
export function askArea(range: Excel.Range): () => Area {
  range.untrack().load("rowIndex, columnIndex, rowCount, columnCount");
  return () => ({ row: range.rowIndex, column: range.columnIndex, rows: range.rowCount, columns: range.columnCount });
}

/** The bounds of the cells that hold something; A1 on an empty sheet. */
export const usedRangeOf = (sheet: Excel.Worksheet): Excel.Range => sheet.getUsedRange(true).untrack();

/** One round trip about the sheet with this id or name. */
export const exchangeWith = <T>(
  sheet: string,
  batch: (sheet: Excel.Worksheet) => () => T,
  patient = false,
): Promise<T> => exchange((workbook) => batch(workbook.worksheets.getItem(sheet)), patient);

/** What the cells of an area hold, as rows. */
export const askCells =
  <Property extends "values" | "valueTypes" | "formulas" | "text" | "numberFormat">(property: Property, area: Area) =>
  (sheet: Excel.Worksheet): (() => Excel.Range[Property]) => {
    const range = rangeOf(sheet, area).load(property);
    return () => range[property];
  };

/** Reads what a method of Excel's returned. */
export const resultOf =
  <T>(result: OfficeExtension.ClientResult<T>) =>
  (): T =>
    result.value;

/** Reads several answers as one. */
export const together =
  <T>(answers: (() => T)[]) =>
  (): T[] =>
    answers.map((answer) => answer());
