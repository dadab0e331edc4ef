import { refuse } from "../core/refusal";
import { parseAddresses, SHEET_COLUMNS, SHEET_ROWS } from "../plan/address";
import type { Area } from "../plan/plan";
import type { Selected, Source } from "../workbook/workbook";
import { boundsOf, columnAfter, covers, intersection, rowAfter, withRows } from "./areas";
import { askArea, exchange, together } from "./exchange";
import { type Extent, extentNear } from "./extent";
import { askSheets } from "./new-sheet";
import { askIsOwn } from "./own-sheets";
import { askModels } from "./saved-models";
import { SheetMap } from "./sheet-map";
import { isPassingName } from "./sheet-names";
import { askTable, newAnchor, rangeSource } from "./sources";
import { mayBeSummary } from "./summary-rows";

/** Each needs a defined name to anchor it. */
const MOST_AREAS = 100;

const withRowsUnder = (area: Area, rows: number): Area => ({ ...area, rows: area.rows + rows });

export const extentSource = (map: SheetMap, { area, nextRow }: Extent): Source =>
  rangeSource(map, [area], newAnchor(), nextRow);

export const loadTables = async (ids: string[]): Promise<Source[]> =>
  ids.length === 0 ? [] : exchange(({ tables }) => together(ids.map((id) => askTable(tables.getItem(id)))));

function askSelection(workbook: Excel.Workbook): () => Area[] {
  const selection = workbook.getSelectedRanges().untrack().load("address, areaCount");
  return () => {
    const addresses = parseAddresses(selection.address);
    if (addresses?.length !== selection.areaCount || selection.areaCount > MOST_AREAS) {
      refuse("selection", "The selection has too many separate parts.", "Select one cell in your data instead.");
    }
    return addresses.map(({ area }) => area);
  };
}

function underHeader(areas: Area[], header: number | undefined): Area[] {
  if (header === undefined || boundsOf(areas).row <= header) return areas;
  return areas.flatMap((area) =>
    area.row === header + 1 ? withRows(area, header, rowAfter(area)) : [withRows(area, header, header + 1), area],
  );
}

/** The part of a table that the user selected, under its header even if they left that out. */
function selectedPart(map: SheetMap, selection: Area[], table: Extent | undefined): Source | undefined {
  const clip = (area: Area) => {
    const isWhole = area.rows === SHEET_ROWS || area.columns === SHEET_COLUMNS;
    const isOfTable =
      table && (isWhole ? intersection(area, table.area) : covers(withRowsUnder(table.area, table.summaryRows), area));
    return intersection(area, isOfTable ? table.area : map.used) ?? [];
  };
  const areas = selection.flatMap(clip);
  if (areas.length === 0) return undefined;
  const bounds = boundsOf(areas);
  const whole = table && intersection(bounds, table.area) ? table : undefined;
  const anchor = {
    ...newAnchor(),
    fixedRows: !whole || areas.some((area) => rowAfter(area) < rowAfter(whole.area)),
    fixedColumns:
      !whole || bounds.column > whole.area.column || columnAfter(bounds) < columnAfter(whole.area) || areas.length > 1,
  };
  const nextRow = whole && rowAfter(bounds) === rowAfter(whole.area) ? whole.nextRow : undefined;
  return rangeSource(map, underHeader(areas, whole?.headerRow), anchor, nextRow);
}

const lookAround = () =>
  exchange((workbook) => {
    const sheet = workbook.worksheets.getActiveWorksheet();
    const tables = sheet.tables.load("items/id");
    const regionRange = workbook.getActiveCell().untrack().getSurroundingRegion();
    const lastRow = regionRange.getLastRow().untrack().load("formulas");
    const [map, selection, region] = [SheetMap.ask(sheet), askSelection(workbook), askArea(regionRange)];
    const [models, sheets] = [askModels(workbook), askSheets(workbook)];
    const isOwnSheet = askIsOwn(sheet);
    return () => ({
      isOwnSheet: isOwnSheet() || isPassingName(map().name),
      models: models(),
      leftovers: sheets().filter(({ name }) => isPassingName(name)),
      map: map(),
      selection: selection(),
      region: region(),
      lastRow: lastRow.formulas[0],
      tableIds: tables.items.map(({ id }) => id),
    });
  });

/** The table around the selection, or the cells selected if they are a table's worth. */
type Surroundings = Awaited<ReturnType<typeof lookAround>>;

export async function survey(): Promise<Selected> {
  const around = await lookAround();
  const { models, isOwnSheet, leftovers } = around;
  return { source: await sourceIn(around), models, isOwnSheet, leftovers };
}

async function sourceIn({ map, selection, region, lastRow, tableIds }: Surroundings): Promise<Source | undefined> {
  const tables = await loadTables(tableIds);
  const tableAt = (area: Area) => tables.find(({ areas }) => intersection(withRowsUnder(areas[0], 1), area));

  const bounds = boundsOf(selection);
  const plain = tableAt(bounds)
    ? undefined
    : await extentNear(map, region, mayBeSummary(lastRow) ? undefined : rowAfter(region));
  const table = tableAt(plain?.area ?? bounds);
  const extent = table ? { area: table.areas[0], headerRow: table.areas[0].row, summaryRows: 1 } : plain;

  // One cell, row or column only points at the data.
  if (bounds.rows > 1 && bounds.columns > 1) {
    const part = selectedPart(map, selection, extent);
    const isWholeTable = table && part?.address === table.address;
    if (part && !isWholeTable) return part;
  }
  return table ?? (plain && extentSource(map, plain));
}
