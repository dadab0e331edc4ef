import type { Area } from "../plan/plan";
import type { RangeAnchor, Source, WrittenSheet } from "../workbook/workbook";
import { areaAddress, qualified } from "../plan/address";
import { oneCell, rowAfter, withRows } from "./areas";
import { askArea } from "./exchange";

export const ANCHOR_PREFIX = "_OLS_source_";

export const newAnchor = (): RangeAnchor => ({ name: ANCHOR_PREFIX + crypto.randomUUID().replaceAll("-", "") });

/** `nextRow` is where something else begins under the areas. */
export function rangeSource(sheet: WrittenSheet, areas: Area[], anchor: Source["anchor"], nextRow?: number): Source {
  const [first, ...others] = areas;
  return {
    sheetId: sheet.id,
    sheetName: sheet.name,
    areas,
    address: [qualified(sheet.name, first), ...others.map((area) => areaAddress(area))].join(", "),
    reference: others.length === 0 ? qualified(sheet.name, first, "$") : undefined,
    leftOutFrom: nextRow === undefined ? undefined : areaAddress(oneCell(nextRow, first.column)),
    anchor,
  };
}

/** Asks for an Excel table as a source: its header and body, without its totals row. */
export function askTable(table: Excel.Table): () => Source {
  table.load("id, name, showHeaders, showTotals");
  const sheet = table.worksheet.load("id, name");
  const whole = askArea(table.getRange());
  return () => {
    // With the header row switched off, people type their own above the table.
    const top = Math.max(0, whole().row - Number(!table.showHeaders));
    const area = withRows(whole(), top, rowAfter(whole()) - Number(table.showTotals));
    const source = rangeSource(sheet, [area], { tableId: table.id });
    // A structured reference follows the table as it grows. #All would take in a totals row.
    const rows = table.showTotals ? "[#Headers],[#Data]" : "#All";
    return table.showHeaders ? { ...source, reference: `${table.name}[${rows}]` } : source;
  };
}
