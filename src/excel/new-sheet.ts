import type { SheetPlan } from "../plan/plan";
import type { WrittenSheet } from "../workbook/workbook";
import { passingName } from "./sheet-names";

/** A sheet that is being written, from batch to batch. */
export class NewSheet {
  /** Its name until it is whole. No one else's sheet has it. */
  readonly workingName = passingName("unfinished");
  private added?: Excel.Worksheet;

  constructor(readonly plan: SheetPlan) {}

  /** Empty until Excel has added the sheet; known from then on, even if that batch failed further down. */
  get id(): string {
    return this.added?.toJSON().id ?? "";
  }

  /** The sheet in this batch. The first call adds it. */
  in({ worksheets }: Excel.Workbook): Excel.Worksheet {
    if (this.added) return worksheets.getItem(this.id || this.workingName);
    return (this.added = worksheets.add(this.workingName).load("id"));
  }

  remove({ worksheets }: Excel.Workbook): void {
    worksheets.getItemOrNullObject(this.id || this.workingName).delete();
  }
}

export function askSheets({ worksheets }: Excel.Workbook): () => WrittenSheet[] {
  worksheets.load("items/id, items/name");
  return () => worksheets.items.map(({ id, name }) => ({ id, name }));
}
