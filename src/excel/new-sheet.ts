import type { SheetPlan } from "../plan/plan";
import type { WrittenSheet } from "../workbook/workbook";

export const NAME_TAKEN = "ItemAlreadyExists";

/** A sheet that is being written, from batch to batch. */
export class NewSheet implements WrittenSheet {
  private added?: Excel.Worksheet;

  constructor(
    readonly plan: SheetPlan,
    readonly name: string,
  ) {}

  /** Empty until Excel has added the sheet; known from then on, even if that batch failed further down. */
  get id(): string {
    return this.added?.toJSON().id ?? "";
  }

  /** The sheet in this batch. The first call adds it. */
  in({ worksheets }: Excel.Workbook): Excel.Worksheet {
    if (this.added) return worksheets.getItem(this.id || this.name);
    return (this.added = worksheets.add(this.name).load("id"));
  }

  /** Without its id the sheet is found by its name, unless Excel has said that someone else just took that. */
  remove({ worksheets }: Excel.Workbook, lastFailure: string | undefined): void {
    const mayExist = this.id || (this.added && lastFailure !== NAME_TAKEN);
    if (mayExist) worksheets.getItemOrNullObject(this.id || this.name).delete();
  }
}
