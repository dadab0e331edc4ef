import { oneCell } from "../../excel/areas";
import type { Area } from "../../plan/plan";
import type { Sheet } from "../host/sheet";

/** Returns a function that gives cells their number formats, top to bottom, keeping one entry for each run in a column. */
export function formatter(sheet: Sheet): (row: number, column: number, numberFormat: string) => void {
  const runs: { area: Area; style: { numberFormat: string } }[] = [];
  return (row, column, numberFormat) => {
    const run = runs[column];
    if (run?.style.numberFormat === numberFormat && run.area.row + run.area.rows === row) run.area.rows++;
    else sheet.layout.styles.push((runs[column] = { area: oneCell(row, column), style: { numberFormat } }));
  };
}
