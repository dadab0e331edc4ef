import { refuse } from "../core/refusal";
import { listed, quote } from "../core/text";
import type { SheetPlan } from "../report/plan";
import type { Delivery, StoredModel, WrittenSheet } from "../workbook/workbook";
import { cellAt } from "./areas";
import { exchange, rangeOf, together } from "./exchange";
import { codeOf } from "./failures";
import { anchorFormula, askModels, checkRoom, putAnchor, putModel } from "./saved-models";
import { freeSheetNames } from "./sheet-names";
import { Transaction } from "./transaction";
import { unlessAborted } from "./waiting";
import { cellsIn, cellSteps, type Step } from "./write-cells";
import { askGuessedSeries, chartStep, chartStyling, dropGuessedSeries } from "./write-charts";

/** Far below Excel's 5 MB, and small enough for the page to send without a stall. */
const BYTES_PER_REQUEST = 1_500_000;

const NAME_TAKEN = "ItemAlreadyExists";

/** The workbook before anything is written. */
interface Before {
  sheets: WrittenSheet[];
  models: StoredModel[];
  /** What the source's anchor refers to, if it exists. */
  anchor?: string;
}

interface NewSheet {
  plan: SheetPlan;
  name: string;
  /** Once it has been asked for. */
  added?: Excel.Worksheet;
}

type Change = (workbook: Excel.Workbook) => void;

export function askSheets({ worksheets }: Excel.Workbook): () => WrittenSheet[] {
  worksheets.load("items/id, items/name");
  return () => worksheets.items.map(({ id, name }) => ({ id, name }));
}

const lookFirst = ({ save }: Delivery): Promise<Before> =>
  exchange((workbook) => {
    const { protection } = workbook.load("readOnly");
    protection.load("protected");
    const [sheets, models] = [askSheets(workbook), askModels(workbook)];
    const anchor = save?.source.anchor;
    const name =
      anchor && "name" in anchor ? workbook.names.getItemOrNullObject(anchor.name).load("formula") : undefined;
    return () => {
      if (workbook.readOnly)
        refuse("read-only", "This workbook is read-only.", "Enable editing or save a copy, then try again.");
      if (protection.protected) {
        refuse(
          "protected",
          "This workbook is protected, so no sheet can be added.",
          "Turn off Review > Protect Workbook, then try again.",
        );
      }
      return { sheets: sheets(), models: models(), anchor: name?.isNullObject ? undefined : name?.formula };
    };
  });

/** Known once Excel has added the sheet, even if the batch failed later on. */
const idOf = ({ added }: NewSheet) => added?.toJSON().id;

const sheetOf = ({ worksheets }: Excel.Workbook, sheet: NewSheet) => worksheets.getItem(idOf(sheet) ?? sheet.name);

/** Without its id a sheet is found by its name, unless Excel says that someone else has just taken that. */
function remove({ worksheets }: Excel.Workbook, sheet: NewSheet, lastFailure: string | undefined): void {
  const key = idOf(sheet) ?? (sheet.added && lastFailure !== NAME_TAKEN ? sheet.name : undefined);
  if (key) worksheets.getItemOrNullObject(key).delete();
}

function* allSteps(sheets: NewSheet[]): Generator<[at: number, step: Step]> {
  for (const [at, { plan }] of sheets.entries()) {
    for (const step of cellSteps(plan)) yield [at, step];
    for (const chart of plan.charts) yield [at, chartStep(chart)];
  }
}

/** For each sheet and chart, how many series Excel added of its own accord. */
const askGuesses = (workbook: Excel.Workbook, sheets: NewSheet[]): (() => number[][]) =>
  together(
    sheets.map((sheet) =>
      together(sheet.plan.charts.map((chart, at) => askGuessedSeries(sheetOf(workbook, sheet), chart, at))),
    ),
  );

/** Adds the sheets with their cells and charts, in as few requests as their size allows. */
async function fill(transaction: Transaction, sheets: NewSheet[], { onProgress }: Delivery): Promise<number[][]> {
  const steps = allSteps(sheets);
  const total = sheets.reduce((sum, { plan }) => sum + cellsIn(plan), 1);
  let [next, written] = [steps.next(), 0];
  let guesses: number[][] | undefined;
  while (!guesses) {
    guesses = await transaction.send(async (workbook) => {
      const targets = sheets.map((sheet) =>
        sheet.added ? sheetOf(workbook, sheet) : (sheet.added = workbook.worksheets.add(sheet.name).load("id")),
      );
      for (let bytes = 0; !next.done && bytes < BYTES_PER_REQUEST; next = steps.next()) {
        const [at, step] = next.value;
        step.run(targets[at]);
        bytes += step.bytes;
        written += step.cells ?? 0;
        await transaction.breathe();
      }
      return next.done ? askGuesses(workbook, sheets) : () => undefined;
    });
    onProgress?.(written / total);
  }
  return guesses;
}

/** What saves the model and its anchor. The transaction learns how to put back those that they replace. */
function saving(transaction: Transaction, written: WrittenSheet[], before: Before, { save }: Delivery): Change {
  if (!save) return () => undefined;
  const { source } = save;
  const model = save.model(written);
  checkRoom(model, before.models);
  const put =
    (text: string | undefined, formula: string | undefined): Change =>
    (workbook) => {
      if ("name" in source.anchor) putAnchor(workbook, source.anchor.name, formula);
      putModel(workbook, model.id, text);
    };
  transaction.onUndo(put(before.models.find(({ id }) => id === model.id)?.text, before.anchor));
  const sheetName = before.sheets.find(({ id }) => id === source.sheetId)?.name ?? source.sheetName;
  return put(model.text, anchorFormula(source, sheetName));
}

function setUpPage(sheet: Excel.Worksheet, { printArea }: SheetPlan): void {
  if (!printArea) return;
  sheet.pageLayout.setPrintArea(rangeOf(sheet, printArea));
  // Any number of pages tall.
  sheet.pageLayout.zoom = { horizontalFitToPages: 1, verticalFitToPages: 0 };
}

/** What a report can do without, and some builds or moments refuse: a page set-up needs a printer, for one. */
function finishingTouches(sheets: NewSheet[]): Change[] {
  const show = (sheet: Excel.Worksheet) => {
    sheet.activate();
    rangeOf(sheet, cellAt(0, 0)).select();
  };
  return sheets.flatMap((sheet, at) => {
    const { plan } = sheet;
    const touches = [
      ...plan.charts.flatMap(chartStyling),
      (target: Excel.Worksheet) => plan.frozenRows && target.freezePanes.freezeRows(plan.frozenRows),
      (target: Excel.Worksheet) => setUpPage(target, plan),
      ...(at === 0 ? [show] : []),
    ];
    return touches.map((touch) => (workbook: Excel.Workbook) => touch(sheetOf(workbook, sheet)));
  });
}

/** One request as a rule. If it fails, what is essential is sent again, and then each touch in a guarded batch. */
async function finish(transaction: Transaction, sheets: NewSheet[], guesses: number[][], save: Change): Promise<void> {
  const send = (changes: Change[]) =>
    transaction.send(async (workbook) => {
      for (const change of changes) {
        change(workbook);
        await transaction.breathe();
      }
      return () => true;
    });
  const guarded = (changes: Change[]) =>
    send(changes).catch((error) => (codeOf(error) === undefined ? Promise.reject(error) : false));
  const dropGuesses =
    (counts: number[][]): Change =>
    (workbook) =>
      sheets.forEach((sheet, at) =>
        counts[at].forEach((count, chart) => dropGuessedSeries(sheetOf(workbook, sheet), chart, count)),
      );

  const touches = finishingTouches(sheets);
  if (await guarded([dropGuesses(guesses), save, ...touches])) return;
  await send([dropGuesses(await transaction.send((workbook) => askGuesses(workbook, sheets))), save]);
  for (const touch of touches) await guarded([touch]);
}

async function attempt(plans: SheetPlan[], delivery: Delivery): Promise<WrittenSheet[]> {
  const before = await unlessAborted(delivery.signal, () => lookFirst(delivery));
  const names = freeSheetNames(
    plans.map(({ name }) => name),
    before.sheets.map(({ name }) => name),
  );
  const sheets = plans.map((plan, at): NewSheet => ({ plan, name: names[at] }));
  const transaction = new Transaction(delivery.signal);
  transaction.onUndo((workbook, lastFailure) => sheets.forEach((sheet) => remove(workbook, sheet, lastFailure)));
  try {
    const guesses = await fill(transaction, sheets, delivery);
    const written = sheets.map((sheet) => ({ id: idOf(sheet) ?? "", name: sheet.name }));
    await finish(transaction, sheets, guesses, saving(transaction, written, before, delivery));
    delivery.onProgress?.(1);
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

export const writeSheets = (plans: SheetPlan[], delivery: Delivery = {}): Promise<WrittenSheet[]> =>
  attempt(plans, delivery).catch((error) =>
    codeOf(error) === NAME_TAKEN ? attempt(plans, delivery) : Promise.reject(error),
  );
