import type { Area } from "../plan/plan";
import type { Source } from "../workbook/workbook";
import { columnAfter, intersection, rowAfter, withRows } from "./areas";
import { exchange, exchangeWith } from "./exchange";
import { type Extent, extentNear, extentOf } from "./extent";
import { extentSource, loadTables } from "./find";
import { askIsOwn } from "./own-sheets";
import { isFilled } from "./row-scan";
import { SheetMap } from "./sheet-map";
import { isPassingName } from "./sheet-names";
import { rangeSource } from "./sources";

const MOST_BESIDE = 5;
const ROWS_GLANCED = 20;

export async function listSources(): Promise<Source[]> {
  const { sheetIds, tableIds } = await exchange(({ worksheets, tables }) => {
    worksheets.load("items/id, items/name, items/visibility");
    tables.load("items/id");
    return () => ({
      sheetIds: worksheets.items
        .filter(({ name, visibility }) => visibility === "Visible" && !isPassingName(name))
        .map(({ id }) => id),
      tableIds: tables.items.map(({ id }) => id),
    });
  });
  const tables = await loadTables(tableIds);
  const sources: Source[] = [];
  for (const id of sheetIds) {
    const onSheet = tables.filter(({ sheetId }) => sheetId === id);
    sources.push(...(onSheet.length > 0 ? [...onSheet, ...(await besideTables(id, onSheet))] : await plainSources(id)));
  }
  return sources;
}

async function besideTables(sheetId: string, tables: Source[]): Promise<Source[]> {
  const map = await exchangeWith(sheetId, SheetMap.ask);
  const isApart = ({ area }: Extent) => !tables.some(({ areas }) => intersection(areas[0], area));
  return (await extentsBeside(map, tables[0].areas[0])).filter(isApart).map((extent) => extentSource(map, extent));
}

async function plainSources(sheetId: string): Promise<Source[]> {
  const map = await exchangeWith(sheetId, (sheet) => {
    const [map, isOwn] = [SheetMap.ask(sheet), askIsOwn(sheet)];
    return () => (isOwn() ? undefined : map());
  });
  if (!map) return [];
  // One column is too little to fit, but it can be a list to score.
  const isList = map.used.columns === 1 && map.used.rows > 1;
  const first = await (isList ? extentOf(map, map.used) : extentNear(map));
  return (first ? [first, ...(await extentsBeside(map, first.area))] : []).map((extent) => extentSource(map, extent));
}

/** Further tables to either side of one, as far as a glance at its top rows shows them. */
async function extentsBeside(map: SheetMap, table: Area): Promise<Extent[]> {
  const top = intersection(map.used, withRows(map.used, map.used.row, table.row + ROWS_GLANCED))!;
  const types = await map.types(top);
  const isUsed = (column: number) => types.some((row) => isFilled(row[column - top.column] ?? "Empty"));
  const found: Extent[] = [];
  for (let column = top.column; column < columnAfter(top) && found.length < MOST_BESIDE; column++) {
    const isTaken = [table, ...found.map(({ area }) => area)].some(
      (area) => column >= area.column && column < columnAfter(area),
    );
    if (isTaken || !isUsed(column) || isUsed(column - 1)) continue;
    const row = top.row + types.findIndex((cells) => isFilled(cells[column - top.column]));
    const region = await map.regionAround(row, column);
    if (region.rows > 1 && !intersection(region, table)) found.push({ area: region, summaryRows: 0 });
  }
  return found;
}

/** A list goes on to the last row of its sheet, whatever its rows look like. One that was selected ends where it did. */
export async function wholeList(source: Source): Promise<Source> {
  const { anchor, areas } = source;
  if (!("name" in anchor) || anchor.fixedRows || areas.length > 1) return source;
  const map = await exchangeWith(source.sheetId, SheetMap.ask);
  return rangeSource(map, [withRows(areas[0], areas[0].row, Math.max(rowAfter(map.used), rowAfter(areas[0])))], anchor);
}
