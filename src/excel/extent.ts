import type { Area } from "../plan/plan";
import { columnAfter, intersection, rowAfter, withColumns, withRows } from "./areas";
import { GLANCE, isFilled, isNumber, RowScan } from "./row-scan";
import type { SheetMap } from "./sheet-map";
import { findSummaries } from "./summary-rows";

/** How far a table of plain cells reaches. What its cells mean is for src/core/data to say. */
export interface Extent {
  area: Area;
  headerRow?: number;
  /** The row at which something else begins under it. */
  nextRow?: number;
  /** The rows of totals or other summaries under it, empty ones between included. */
  summaryRows: number;
}

const oneRow = (area: Area, row: number) => withRows(area, row, row + 1);

/** A header that is printed again on each page does not start another table. */
async function haveSameText(map: SheetMap, block: Area, ...rows: [number, number]): Promise<boolean> {
  const [first, second] = await Promise.all(rows.map((row) => map.contents(oneRow(block, row))));
  return JSON.stringify(first) === JSON.stringify(second);
}

async function scanUp(map: SheetMap, scan: RowScan, block: Area): Promise<{ top: number; headerRow?: number }> {
  let headerRow = await scan.headerRow();
  let top = block.row;
  for await (const [row, role] of scan.rows(block.row - 1, -1)) {
    if (role === "data" && headerRow === undefined) top = row;
    if (role !== "header") continue;
    if (headerRow !== undefined && !(await haveSameText(map, block, row, headerRow))) break;
    top = headerRow = row;
  }
  return { top, headerRow };
}

async function scanDown(map: SheetMap, scan: RowScan, block: Area, headerRow: number | undefined) {
  const repeatsHeader = async (row: number) => headerRow !== undefined && haveSameText(map, block, row, headerRow);
  let end = rowAfter(block);
  let isAfterGap = false;
  for await (const [row, role] of scan.rows(end, 1)) {
    isAfterGap ||= role === "empty";
    if (role === "empty" || role === "note") continue;
    if (isAfterGap && role === "header" && !(await repeatsHeader(row))) return { end, nextRow: row };
    [end, isAfterGap] = [row + 1, false];
  }
  return { end };
}

/** Takes in the neighbours that have a header, also beyond an empty column if they end where the table does. */
async function widened(map: SheetMap, table: Area, headerRow: number): Promise<Area> {
  const { used } = map;
  if (table.column <= used.column && columnAfter(table) >= columnAfter(used)) return table;
  const [[headers], [last, under = []]] = await Promise.all([
    map.types(oneRow(used, headerRow)),
    map.types(withRows(used, rowAfter(table) - 1, Math.min(rowAfter(table) + 1, rowAfter(used)))),
  ]);
  const holds = (cells: typeof headers, column: number) => isFilled(cells[column - used.column] ?? "Empty");
  const reach = (edge: number, step: number): number => {
    const beyond = edge + 2 * step;
    if (holds(headers, edge + step)) return reach(edge + step, step);
    return holds(headers, beyond) && holds(last, beyond) && !holds(under, beyond) ? reach(beyond, step) : edge;
  };
  return withColumns(table, reach(table.column, -1), reach(columnAfter(table) - 1, 1) + 1);
}

/**
 * The whole table that a block of data is part of: empty rows do not end it, but another header does. `dataEnd` is the
 * row after one that is known to be data; a table that ends there costs no look at its formulas.
 */
export async function extentOf(map: SheetMap, block: Area, dataEnd?: number): Promise<Extent> {
  const scan = await RowScan.around(map, block);
  const { top, headerRow } = await scanUp(map, scan, block);
  const { end, nextRow } = await scanDown(map, scan, block, headerRow);
  const summaries = end === dataEnd ? undefined : await findSummaries(map, withRows(block, top, end));
  const area = await widened(map, withRows(block, top, summaries?.end ?? end), headerRow ?? top);
  return { area, headerRow, nextRow: summaries?.row ?? nextRow, summaryRows: end - rowAfter(area) };
}

/** A row of the widest block that lies in the columns of `from`, within a glance down from its top. */
async function firstBlock(map: SheetMap, from: Area): Promise<Area | undefined> {
  const area = intersection(map.used, { ...map.used, row: from.row, rows: GLANCE });
  if (!area) return undefined;
  const runs = (await map.types(area)).flatMap((types, down) => {
    const marks = types.map((type) => (isNumber(type) ? "n" : isFilled(type) ? "t" : " ")).join("");
    return [...marks.matchAll(/\S{2,}/g)]
      .map(({ 0: run, index }) => ({
        block: { row: area.row + down, column: area.column + index, rows: 1, columns: run.length },
        hasNumber: run.includes("n"),
      }))
      .filter(({ block }) => intersection(block, oneRow(from, block.row)));
  });
  const widest = Math.max(...runs.map(({ block }) => block.columns));
  const wide = runs.filter(({ block }) => block.columns === widest);
  return (wide.find(({ hasNumber }) => hasNumber) ?? wide.at(0))?.block;
}

/** More than a header, a title or a few lines such as "Year: 2026". */
const isTableSized = ({ rows, columns }: Area) => rows > (columns > 2 ? 2 : columns > 1 ? 8 : GLANCE);

/** The table at a region of the sheet; if the region is too small for one, the table under it or else the first. */
export async function extentNear(map: SheetMap, region?: Area, dataEnd?: number): Promise<Extent | undefined> {
  const start = region && intersection(region, map.used);
  const near = start && (isTableSized(start) ? start : await firstBlock(map, start));
  const block = near ?? (await firstBlock(map, map.used));
  const extent = block && (await extentOf(map, block, dataEnd));
  return extent && extent.area.rows > 1 ? extent : undefined;
}
