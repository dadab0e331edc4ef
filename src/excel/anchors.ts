import { parseAddresses } from "../plan/address";
import type { Area } from "../plan/plan";
import { rangeOf } from "./exchange";

/**
 * An anchor is a hidden name for each area, which Excel keeps on the cells as they move. One name for several areas
 * cannot be made where the list separator is `;`, but older models have such names, and they are read.
 */
const namesOf = (anchor: string, count: number): string[] =>
  Array.from({ length: count }, (_, at) => (at === 0 ? anchor : `${anchor}_${at + 1}`));

/** Where the `count` areas of an anchor lie now, without those whose cells have all been deleted. */
export function askAnchor({ names }: Excel.Workbook, anchor: string, count: number) {
  const items = namesOf(anchor, count).map((name) => names.getItemOrNullObject(name).load("formula"));
  return (): { sheetName?: string; area: Area }[] =>
    items.flatMap((item) => (item.isNullObject ? [] : (parseAddresses(String(item.formula).slice(1)) ?? [])));
}

export function removeAnchor({ names }: Excel.Workbook, anchor: string, count: number): void {
  for (const name of namesOf(anchor, count)) names.getItemOrNullObject(name).delete();
}

export function addAnchor({ names, worksheets }: Excel.Workbook, anchor: string, sheetId: string, areas: Area[]): void {
  namesOf(anchor, areas.length).forEach((name, at) => {
    names.add(name, rangeOf(worksheets.getItem(sheetId), areas[at])).visible = false;
  });
}
