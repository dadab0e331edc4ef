import type { SheetPlan } from "./plan";

export const emptyPlan = (name: string): SheetPlan => ({
  name,
  blocks: [],
  longColumns: [],
  styles: [],
  columnWidths: [],
  rowHeights: [],
  merges: [],
  hiddenColumns: [],
  collapsedRows: [],
  dropDowns: [],
  links: [],
  charts: [],
});
