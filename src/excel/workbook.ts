import type { Place } from "../core/refusal";
import type { Workbook } from "../workbook/workbook";
import { oneCell } from "./areas";
import { exchange, exchangeWith, rangeOf } from "./exchange";
import { explained } from "./failures";
import { survey } from "./find";
import { listSources, wholeList } from "./list-sources";
import { askSheets } from "./new-sheet";
import { read } from "./read";
import { relocate } from "./relocate";
import { deleteModel, loadModels } from "./saved-models";
import { writeSheets } from "./write";

const select = (sheetId: string, { row, column }: Place): Promise<void> =>
  exchangeWith(sheetId, (sheet) => {
    sheet.activate();
    rangeOf(sheet, oneCell(row, column)).select();
    return () => undefined;
  });

/** The workbook that the add-in is running in. */
export const excelWorkbook = (): Workbook => ({
  findSource: () => explained("look at the selection", async () => (await survey()).source),
  survey: () => explained("look at the selection", survey),
  listSources: () => explained("list the tables", listSources),
  wholeList: (source) => explained("find the list", () => wholeList(source)),
  relocate: (source) => explained("find the data", () => relocate(source)),
  read: (source, onSlice, progress) => explained("read the data", () => read(source, onSlice, progress)),
  select: (sheetId, place) => explained("select the cell", () => select(sheetId, place)),
  writeSheets: (plans, delivery) => explained("write the new sheet", () => writeSheets(plans, delivery)),
  listSheets: () => explained("list the sheets", () => exchange(askSheets)),
  loadModels: () => explained("open the saved models", loadModels),
  deleteModel: (id) => explained("delete the model", () => deleteModel(id)),
});
