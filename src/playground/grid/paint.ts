// From the host's sheets to Univer's.
import { BooleanNumber, ObjectMatrix, type FUniver, type ICellData, type IWorksheetData } from "@univerjs/presets";
import * as sheets from "@univerjs/preset-sheets-core";
import type { FWorksheet } from "@univerjs/preset-sheets-core";
import { oneCell } from "../../excel/areas";
import type { Area, Style } from "../../plan/plan";
import type { Sheet } from "../host/sheet";
import { forEachCell, pixels, univerRange, toUniver, univerStyle } from "./cells";

const SPARE = { rows: 200, columns: 26 };

export const emptySheet = ({ id, name }: Sheet): Partial<IWorksheetData> => ({
  id,
  name,
  rowCount: SPARE.rows,
  columnCount: SPARE.columns,
  // Excel's font and sizes, so that text which fits here fits there.
  defaultStyle: { ff: "Calibri", fs: 11 },
  defaultRowHeight: pixels(15),
  defaultColumnWidth: pixels(48),
});

/** A Univer sheet is only as large as it is told to be. */
function makeRoom(view: FWorksheet, { row, column, rows, columns }: Area): void {
  if (view.getMaxRows() < row + rows + SPARE.rows / 2) view.setRowCount(row + rows + SPARE.rows);
  if (view.getMaxColumns() < column + columns + SPARE.columns / 2)
    view.setColumnCount(column + columns + SPARE.columns);
}

/** Changes Univer's model directly. Its commands would parse text as if typed, and measure every row each time. */
function mutate(api: FUniver, view: FWorksheet, { id }: { id: string }, parameters: object): void {
  api.syncExecuteCommand(id, { unitId: view.getWorkbook().getUnitId(), subUnitId: view.getSheetId(), ...parameters });
}

export function paintCells(api: FUniver, view: FWorksheet, sheet: Sheet, area: Area): void {
  makeRoom(view, area);
  const cells = new ObjectMatrix<ICellData>();
  forEachCell(area, (row, column) => {
    const formula = sheet.formula(row, column);
    const value = sheet.value(row, column);
    if (formula) cells.setValue(row, column, { f: formula, v: null });
    else if (value !== null || view.getSheet().getCellRaw(row, column))
      cells.setValue(row, column, { ...toUniver(value), f: null });
  });
  mutate(api, view, sheets.SetRangeValuesMutation, { cellValue: cells.getMatrix() });
}

/** The part of an area that the view has: a format may cover whole columns. */
const within = (view: FWorksheet, area: Area): Area => ({
  ...area,
  rows: Math.min(area.rows, view.getMaxRows() - area.row),
  columns: Math.min(area.columns, view.getMaxColumns() - area.column),
});

function paintStyles(api: FUniver, view: FWorksheet, { layout }: Sheet): void {
  const styles = new ObjectMatrix<Style>();
  for (const { area, style } of layout.styles) {
    forEachCell(within(view, area), (row, column) =>
      styles.setValue(row, column, { ...styles.getValue(row, column), ...style }),
    );
  }
  const cells = new ObjectMatrix<ICellData>();
  const rowsToFit = new Set<number>();
  styles.forValue((row, column, style) => {
    cells.setValue(row, column, { s: univerStyle(style) });
    if ((style.wrap || style.fontSize) && !(row in layout.rowHeights)) rowsToFit.add(row);
  });
  mutate(api, view, sheets.SetRangeValuesMutation, { cellValue: cells.getMatrix() });
  const columns = view.getMaxColumns();
  if (rowsToFit.size)
    view.setRangesAutoHeight([...rowsToFit].map((row) => univerRange({ row, column: 0, rows: 1, columns })));
}

function paintSizes(api: FUniver, view: FWorksheet, { layout }: Sheet): void {
  const inPixels = (sizes: Record<number, number>) =>
    Object.fromEntries(Object.entries(sizes).map(([at, size]) => [at, pixels(size)]));
  const columns = Object.keys(layout.columnWidths).map((column) => univerRange(oneCell(0, Number(column))));
  const rows = Object.keys(layout.rowHeights).map((row) => univerRange(oneCell(Number(row), 0)));
  mutate(api, view, sheets.SetWorksheetColWidthMutation, { ranges: columns, colWidth: inPixels(layout.columnWidths) });
  mutate(api, view, sheets.SetWorksheetRowHeightMutation, { ranges: rows, rowHeight: inPixels(layout.rowHeights) });
  mutate(api, view, sheets.SetWorksheetRowIsAutoHeightMutation, { ranges: rows, autoHeightInfo: BooleanNumber.FALSE });
}

function paintDropDowns(api: FUniver, view: FWorksheet, { layout }: Sheet): void {
  for (const { area, choices } of layout.dropDowns) {
    const source = api.getActiveWorkbook()?.getSheetBySheetId(choices.sheetId)?.getRange(univerRange(choices));
    if (!source) continue;
    const rule = api
      .newDataValidation()
      .requireValueInRange(source)
      .setOptions({ renderMode: api.Enum.DataValidationRenderMode.ARROW });
    view.getRange(univerRange(area)).setDataValidation(rule.build());
  }
}

export function paintLayout(api: FUniver, view: FWorksheet, sheet: Sheet): void {
  const { layout } = sheet;
  for (const { area } of layout.charts) makeRoom(view, area);
  paintSizes(api, view, sheet);
  const merges = layout.merges.filter(({ row, column }) => !view.getCellMergeData(row, column));
  mutate(api, view, sheets.AddWorksheetMergeMutation, { ranges: merges.map(univerRange) });
  paintStyles(api, view, sheet);
  paintDropDowns(api, view, sheet);
  for (const { first, count } of layout.hiddenRows) view.hideRows(first, Math.min(count, view.getMaxRows() - first));
  for (const { first, count } of layout.hiddenColumns)
    view.hideColumns(first, Math.min(count, view.getMaxColumns() - first));
  view.setHiddenGridlines(!layout.showGridlines);
  if (layout.frozenRows) view.setFrozenRows(layout.frozenRows);
}
