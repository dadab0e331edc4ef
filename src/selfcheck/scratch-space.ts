import { refuse } from "../core/refusal";
import { listed, quote } from "../core/text";
import { removeSheets } from "../excel/scratch";
import { passingName } from "../excel/sheet-names";
import { within } from "../excel/waiting";
import type { SheetPlan } from "../plan/plan";
import {
  isRefusal,
  LEFT_BEHIND,
  type Omission,
  type Source,
  type Workbook,
  type WrittenSheet,
} from "../workbook/workbook";

/** How long the user is kept waiting for the removal, which goes on after that. */
const REMOVAL_TIME_LIMIT = 5_000;

/** All that the self-check puts into the workbook, under names that the pane knows for leftovers. */
export class ScratchSpace {
  private readonly stop = new AbortController();
  readonly signal = this.stop.signal;
  private readonly sheets: WrittenSheet[] = [];
  private readonly modelIds: string[] = [];
  /** For each write, what it failed with, if anything. */
  private readonly failures: Promise<unknown>[] = [];

  constructor(readonly workbook: Workbook) {}

  /** With a source, also saves a model whose text is that source. */
  async write(plans: SheetPlan[], source?: Source): Promise<{ sheets: WrittenSheet[]; omissions: Omission[] }> {
    const omissions: Omission[] = [];
    const id = crypto.randomUUID();
    if (source) this.modelIds.push(id);
    const renamed = plans.map((plan) => ({ ...plan, name: passingName("scratch") }));
    const writing = this.workbook.writeSheets(renamed, {
      signal: this.signal,
      onOmission: (omission) => omissions.push(omission),
      save: source && { source, model: () => ({ id, text: JSON.stringify(source) }) },
    });
    this.failures.push(
      writing.then(
        (sheets) => void this.sheets.push(...sheets),
        (error) => error,
      ),
    );
    return { sheets: await writing, omissions };
  }

  /** Stops the checks and removes what they made. Refuses, with the names of the sheets, if any may be left. */
  async clear(returnTo: string): Promise<void> {
    this.stop.abort();
    // A sheet that is still being written takes itself back.
    const leftBehind = (await Promise.all(this.failures)).find((error) => isRefusal(error, LEFT_BEHIND));
    const remove = async () => {
      for (const id of this.modelIds) await this.workbook.deleteModel(id);
      await removeSheets(this.sheets, returnTo);
    };
    if (this.sheets.length > 0) {
      await within(REMOVAL_TIME_LIMIT, remove().catch(remove)).catch(() =>
        refuse(
          LEFT_BEHIND,
          "Excel has not removed the scratch sheets.",
          `Delete ${listed(this.sheets.map(({ name }) => quote(name)))}, and any sheet named "OLS unfinished", if you see them.`,
        ),
      );
    }
    if (leftBehind) throw leftBehind;
  }
}
