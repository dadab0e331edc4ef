import type { Area } from "../plan/plan";
import type { RangeAnchor, Source } from "../workbook/workbook";
import { askAnchor } from "./anchors";
import { boundsOf, columnAfter, intersection, rowAfter, withColumns, withRows } from "./areas";
import { exchange, exchangeWith } from "./exchange";
import { extentOf } from "./extent";
import { unlessGone } from "./failures";
import { SheetMap } from "./sheet-map";
import { askTable, newAnchor, rangeSource } from "./sources";

/** The anchored areas, with the rows and columns that have been added at their ends. */
async function grown(map: SheetMap, anchored: Area[], anchor: RangeAnchor): Promise<Source | undefined> {
  const areas = anchored.flatMap((area) => intersection(area, map.used) ?? []);
  if (areas.length === 0 || boundsOf(areas).rows < 2) return undefined;
  const bounds = boundsOf(areas);
  const { area: whole, nextRow } = await extentOf(map, bounds, rowAfter(boundsOf(anchored)));
  const grow = (area: Area) => {
    const isAtEnd = !anchor.fixedRows && rowAfter(area) === rowAfter(bounds);
    const longer = isAtEnd ? withRows(area, area.row, rowAfter(whole)) : area;
    return anchor.fixedColumns ? longer : withColumns(longer, whole.column, columnAfter(whole));
  };
  if (anchor.fixedRows) return rangeSource(map, areas.map(grow), anchor);
  // Without its anchor, a table whose title has been deleted begins higher up than it did.
  const found = areas.length > 1 ? areas.map(grow) : [withRows(grow(bounds), whole.row, rowAfter(whole))];
  return rangeSource(map, found, anchor, nextRow);
}

async function relocateRange(source: Source, anchor: RangeAnchor): Promise<Source | undefined> {
  const { map, addresses } = await exchange((workbook) => {
    const map = SheetMap.ask(workbook.worksheets.getItem(source.sheetId));
    const addresses = askAnchor(workbook, anchor.name, source.areas.length);
    return () => ({ map: map(), addresses: addresses() });
  });
  // The anchor is lost once all its rows have been deleted, as when an export is replaced. Look where the data was.
  if (addresses.length === 0) return grown(map, source.areas, anchor);
  const { sheetName = map.name } = addresses[0];
  const home = sheetName === map.name ? map : await exchangeWith(sheetName, SheetMap.ask);
  return grown(
    home,
    addresses.map(({ area }) => area),
    anchor,
  );
}

export async function relocate(source: Source): Promise<Source | undefined> {
  const { anchor } = source;
  if ("name" in anchor) return relocateRange(source, anchor).catch(unlessGone);
  const table = await exchange(({ tables }) => askTable(tables.getItem(anchor.tableId))).catch(unlessGone);
  // A table that was converted to a range is still where it was.
  return table ?? relocateRange(source, newAnchor()).catch(unlessGone);
}
