import { refuse } from "../core/refusal";
import { listed, quote } from "../core/text";
import type { SheetPlan } from "../plan/plan";
import { type Delivery, LEFT_BEHIND, NO_ROOM, type Source, type WrittenSheet } from "../workbook/workbook";
import { exchange } from "./exchange";
import { codeOf } from "./failures";
import { askSheets, NewSheet } from "./new-sheet";
import { followingSource } from "./renamed";
import { askSaving } from "./saving";
import { Transaction } from "./transaction";
import { unlessAborted } from "./waiting";
import { cellsIn, cellSteps, hidingSteps, longColumnSteps, type WriteStep } from "./write-cells";
import { chartStep } from "./write-charts";
import { askCompletion, type Completion, finish } from "./write-finish";

/** Far below Excel's 5 MB. The first request takes a whole report; the page sends the many of a long sheet unnoticed. */
const FIRST_REQUEST_BYTES = 1_500_000;
const LATER_REQUEST_BYTES = 700_000;

function checkWritable({ readOnly, protection }: Excel.Workbook): void {
  if (readOnly) refuse("read-only", "This workbook is read-only.", "Enable editing or save a copy, then try again.");
  if (!protection.protected) return;
  refuse(
    "protected",
    "This workbook is protected, so no sheet can be added.",
    "Turn off Review > Protect Workbook, then try again.",
  );
}

const lookFirst = (source: Source | undefined) =>
  exchange((workbook) => {
    workbook.load("readOnly").protection.load("protected");
    const [sheets, saving] = [askSheets(workbook), source && askSaving(workbook, source)];
    return () => {
      checkWritable(workbook);
      return { sheets: sheets(), savingOf: saving?.() };
    };
  });

/** The long columns come first, so that no heading stands over half of its rows. */
function* allSteps(sheets: NewSheet[]): Generator<[at: number, step: WriteStep]> {
  for (const [at, { plan }] of sheets.entries()) for (const step of longColumnSteps(plan.longColumns)) yield [at, step];
  for (const [at, { plan }] of sheets.entries()) {
    for (const step of cellSteps(plan)) yield [at, step];
    for (const chart of plan.charts) yield [at, chartStep(chart)];
    for (const step of hidingSteps(plan)) yield [at, step];
  }
}

/** Adds the sheets with their cells and charts, in as few requests as their size allows. */
async function fill(transaction: Transaction, sheets: NewSheet[], { onProgress }: Delivery): Promise<Completion> {
  const steps = allSteps(sheets);
  const total = sheets.reduce((sum, { plan }) => sum + cellsIn(plan), 1);
  let [next, written] = [steps.next(), 0];
  for (let room = FIRST_REQUEST_BYTES; ; room = LATER_REQUEST_BYTES) {
    const completion = await transaction.send<Completion | undefined>(async (workbook) => {
      const targets = sheets.map((sheet) => sheet.in(workbook));
      for (let bytes = 0; !next.done && bytes < room; next = steps.next()) {
        const [at, step] = next.value;
        step.run(targets[at]);
        bytes += step.bytes;
        written += step.cells ?? 0;
        await transaction.breathe();
      }
      return next.done ? askCompletion(workbook, sheets) : () => undefined;
    });
    onProgress?.(written / total);
    if (completion) return completion;
  }
}

async function writeOnce(plans: SheetPlan[], delivery: Delivery): Promise<WrittenSheet[]> {
  const { signal, save, onProgress, onOmission = () => undefined } = delivery;
  const before = await unlessAborted(signal, () => lookFirst(save?.source));
  const sheets = plans.map((plan) => new NewSheet(save ? followingSource(plan, save.source, before.sheets) : plan));
  const savingOf = (written: WrittenSheet[]) => {
    const saving = save && before.savingOf?.(save.model(written));
    if (save && !saving) onOmission({ what: "model", code: NO_ROOM });
    return saving;
  };
  const transaction = new Transaction(signal);
  transaction.onUndo((workbook) => sheets.forEach((sheet) => sheet.remove(workbook)));
  try {
    const written = await finish(transaction, sheets, await fill(transaction, sheets, delivery), savingOf, onOmission);
    onProgress?.(1);
    return written;
  } catch (error) {
    if (await transaction.undo()) throw error;
    refuse(
      LEFT_BEHIND,
      "The writing was stopped, and Excel has not removed the unfinished work.",
      `Delete ${listed(sheets.map(({ workingName }) => quote(workingName)))} if you see such a sheet, then try again.`,
    );
  }
}

/** The data's sheet may be renamed even between the look and the writing, and then a second look finds it. */
export const writeSheets = (plans: SheetPlan[], delivery: Delivery = {}): Promise<WrittenSheet[]> =>
  writeOnce(plans, delivery).catch((error) =>
    delivery.save && codeOf(error) === "ItemNotFound" ? writeOnce(plans, delivery) : Promise.reject(error),
  );
