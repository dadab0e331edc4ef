import { refuse } from "../core/refusal";
import { listed, quote } from "../core/text";
import type { SheetPlan } from "../plan/plan";
import type { Delivery, Source, StoredModel, WrittenSheet } from "../workbook/workbook";
import { exchange } from "./exchange";
import { codeOf } from "./failures";
import { NAME_TAKEN, NewSheet } from "./new-sheet";
import { addAnchor, anchorFormula, askModels, checkRoom, putModel, removeAnchor } from "./saved-models";
import { freeSheetNames } from "./sheet-names";
import { type WorkbookEdit, Transaction } from "./transaction";
import { unlessAborted } from "./waiting";
import { cellsIn, cellSteps, hidingSteps, type WriteStep } from "./write-cells";
import { chartStep } from "./write-charts";
import { askCleanUp, finish, type Saving } from "./write-finish";

/** Far below Excel's 5 MB. The first request takes a whole report; the page sends the many of a long sheet unnoticed. */
const FIRST_REQUEST_BYTES = 1_500_000;
const LATER_REQUEST_BYTES = 700_000;

/** The workbook before anything is written. */
interface Before {
  sheets: WrittenSheet[];
  models: StoredModel[];
  /** What the source's anchor refers to, if it exists. */
  anchor?: string;
}

export function askSheets({ worksheets }: Excel.Workbook): () => WrittenSheet[] {
  worksheets.load("items/id, items/name");
  return () => worksheets.items.map(({ id, name }) => ({ id, name }));
}

const anchorName = (source: Source | undefined) => (source && "name" in source.anchor ? source.anchor.name : undefined);

function checkWritable({ readOnly, protection }: Excel.Workbook): void {
  if (readOnly) refuse("read-only", "This workbook is read-only.", "Enable editing or save a copy, then try again.");
  if (!protection.protected) return;
  refuse(
    "protected",
    "This workbook is protected, so no sheet can be added.",
    "Turn off Review > Protect Workbook, then try again.",
  );
}

const lookFirst = (source: Source | undefined): Promise<Before> =>
  exchange((workbook) => {
    workbook.load("readOnly").protection.load("protected");
    const [sheets, models, name] = [askSheets(workbook), askModels(workbook), anchorName(source)];
    const anchor = name === undefined ? undefined : workbook.names.getItemOrNullObject(name).load("formula");
    return () => {
      checkWritable(workbook);
      return { sheets: sheets(), models: models(), anchor: anchor?.isNullObject ? undefined : anchor?.formula };
    };
  });

function* allSteps(sheets: NewSheet[]): Generator<[at: number, step: WriteStep]> {
  for (const [at, { plan }] of sheets.entries()) {
    for (const step of cellSteps(plan)) yield [at, step];
    for (const chart of plan.charts) yield [at, chartStep(chart)];
    for (const step of hidingSteps(plan)) yield [at, step];
  }
}

/** Adds the sheets with their cells and charts, in as few requests as their size allows. Resolves to their clean-up. */
async function fill(transaction: Transaction, sheets: NewSheet[], { onProgress }: Delivery): Promise<WorkbookEdit> {
  const steps = allSteps(sheets);
  const total = sheets.reduce((sum, { plan }) => sum + cellsIn(plan), 1);
  let [next, written] = [steps.next(), 0];
  for (let room = FIRST_REQUEST_BYTES; ; room = LATER_REQUEST_BYTES) {
    const cleanUp = await transaction.send<WorkbookEdit | undefined>(async (workbook) => {
      const targets = sheets.map((sheet) => sheet.in(workbook));
      for (let bytes = 0; !next.done && bytes < room; next = steps.next()) {
        const [at, step] = next.value;
        step.run(targets[at]);
        bytes += step.bytes;
        written += step.cells ?? 0;
        await transaction.breathe();
      }
      return next.done ? askCleanUp(workbook, sheets) : () => undefined;
    });
    onProgress?.(written / total);
    if (cleanUp) return cleanUp;
  }
}

function savingOf(model: StoredModel, source: Source, before: Before): Saving {
  checkRoom(model, before.models);
  const name = anchorName(source);
  const sheetName = before.sheets.find(({ id }) => id === source.sheetId)?.name ?? source.sheetName;
  return {
    apply(workbook) {
      if (name && before.anchor) removeAnchor(workbook, name);
      if (name) addAnchor(workbook, name, anchorFormula(source, sheetName));
      putModel(workbook, model.id, model.text);
    },
    revert(workbook) {
      putModel(workbook, model.id, before.models.find(({ id }) => id === model.id)?.text);
      if (name) removeAnchor(workbook, name);
      if (name && before.anchor && !before.anchor.includes("#REF!")) addAnchor(workbook, name, before.anchor);
    },
  };
}

async function writeOnce(plans: SheetPlan[], delivery: Delivery): Promise<WrittenSheet[]> {
  const { signal, save, onProgress } = delivery;
  const before = await unlessAborted(signal, () => lookFirst(save?.source));
  const names = freeSheetNames(
    plans.map(({ name }) => name),
    before.sheets.map(({ name }) => name),
  );
  const sheets = plans.map((plan, at) => new NewSheet(plan, names[at]));
  const transaction = new Transaction(signal);
  transaction.onUndo((workbook, lastFailure) => sheets.forEach((sheet) => sheet.remove(workbook, lastFailure)));
  try {
    const cleanUp = await fill(transaction, sheets, delivery);
    const written = sheets.map(({ id, name }) => ({ id, name }));
    const saving = save && savingOf(save.model(written), save.source, before);
    if (saving) transaction.onUndo(saving.revert);
    await finish(transaction, sheets, cleanUp, saving);
    onProgress?.(1);
    return written;
  } catch (error) {
    if (await transaction.undo()) throw error;
    refuse(
      "left-behind",
      "Excel stopped while writing, and would not remove the unfinished work.",
      `Delete ${listed(names.map(quote))} if you see such a sheet, then try again.`,
    );
  }
}

/** A co-author may take a name between the look and the writing, and then another is chosen. */
export const writeSheets = (plans: SheetPlan[], delivery: Delivery = {}): Promise<WrittenSheet[]> =>
  writeOnce(plans, delivery).catch((error) =>
    codeOf(error) === NAME_TAKEN ? writeOnce(plans, delivery) : Promise.reject(error),
  );
