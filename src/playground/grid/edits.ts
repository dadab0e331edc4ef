// From what the user and the formula engine do in Univer to the host's book.
import { ObjectMatrix, type ICellData, type IRange, type IObjectMatrixPrimitiveType } from "@univerjs/presets";
import * as sheets from "@univerjs/preset-sheets-core";
import { oneCell } from "../../excel/areas";
import type { Area } from "../../plan/plan";
import type { Book } from "../host/book";
import type { Sheet } from "../host/sheet";
import { areaOf, findSheet, forEachCell, fromUniver } from "./cells";

/** The parameters of the mutations below; each has only some. */
export interface Mutation {
  subUnitId: string;
  cellValue: IObjectMatrixPrimitiveType<ICellData>;
  range: IRange;
  name: string;
  sheet: { id: string; name: string };
}

interface Edit {
  book: Book;
  workbook: sheets.FWorkbook;
  mutation: Mutation;
}

function copyCell(view: sheets.FWorksheet, sheet: Sheet, row: number, column: number): void {
  const cell = view.getSheet().getCellRaw(row, column);
  const formula = cell?.f || (cell?.si && view.getRange(row, column).getFormula());
  sheet.write(row, column, [[formula ? { formula, value: fromUniver(cell) } : fromUniver(cell)]]);
  // Typing a date or a percentage also formats the cell.
  const numberFormat = view.getWorkbook().getStyles().getStyleByCell(cell)?.n?.pattern;
  if (numberFormat && numberFormat !== sheet.style(row, column).numberFormat) {
    sheet.layout.styles.push({ area: oneCell(row, column), style: { numberFormat } });
  }
}

const onSheet =
  (act: (view: sheets.FWorksheet, sheet: Sheet, mutation: Mutation) => void) =>
  ({ book, workbook, mutation }: Edit) => {
    const view = workbook.getSheetBySheetId(mutation.subUnitId);
    const sheet = findSheet(book, mutation.subUnitId);
    if (view && sheet) act(view, sheet, mutation);
  };

const copyCells = onSheet((view, sheet, { cellValue }) =>
  new ObjectMatrix(cellValue).forValue((row, column) => copyCell(view, sheet, row, column)),
);

/** After cells have moved, which the host cannot follow. */
function copyEverything({ book, workbook }: Edit): void {
  for (const view of workbook.getSheets()) {
    const sheet = findSheet(book, view.getSheetId()) ?? book.addSheet(view.getSheetName(), view.getSheetId());
    const areas = [sheet.usedArea(), areaOf(view.getDataRange().getRange())].filter(Boolean) as Area[];
    for (const area of areas) forEachCell(area, (row, column) => copyCell(view, sheet, row, column));
  }
}

const copyHiddenRows = onSheet((view, sheet) => {
  const hidden = view.getSheet().getRowManager().getHiddenRows();
  sheet.layout.hiddenRows = hidden.map(({ startRow, endRow }) => ({ first: startRow, count: endRow - startRow + 1 }));
});

const shift =
  (action: "insert" | "remove", lines: "rows" | "columns") =>
  ({ book, mutation }: Edit) => {
    const area = areaOf(mutation.range);
    book[action](mutation.subUnitId, lines, lines === "rows" ? area.row : area.column, area[lines]);
  };

/** By the id of Univer's mutation. */
export const EDITS: Record<string, ((edit: Edit) => void) | undefined> = {
  [sheets.SetRangeValuesMutation.id]: copyCells,
  [sheets.InsertRowMutation.id]: shift("insert", "rows"),
  [sheets.InsertColMutation.id]: shift("insert", "columns"),
  [sheets.RemoveRowMutation.id]: shift("remove", "rows"),
  [sheets.RemoveColMutation.id]: shift("remove", "columns"),
  [sheets.MoveRangeMutation.id]: copyEverything,
  [sheets.MoveRowsMutation.id]: copyEverything,
  [sheets.MoveColsMutation.id]: copyEverything,
  [sheets.InsertSheetMutation.id]: copyEverything,
  [sheets.SetRowHiddenMutation.id]: copyHiddenRows,
  [sheets.SetRowVisibleMutation.id]: copyHiddenRows,
  [sheets.RemoveSheetMutation.id]: ({ book, mutation }) => book.deleteSheet(mutation.subUnitId),
  [sheets.SetWorksheetNameMutation.id]: ({ book, mutation }) => book.renameSheet(mutation.subUnitId, mutation.name),
};
