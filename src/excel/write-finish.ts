import { qualified } from "../plan/address";
import type { SheetPlan } from "../plan/plan";
import type { Omission, WrittenSheet } from "../workbook/workbook";
import { oneCell } from "./areas";
import { rangeOf, together } from "./exchange";
import { askSheets, type NewSheet } from "./new-sheet";
import { Translation } from "./printed-formula";
import type { Saving } from "./saving";
import { freeSheetNames } from "./sheet-names";
import type { WorkbookEdit, Transaction } from "./transaction";
import { askGuessedSeries, chartStyling, dropGuessedSeries } from "./write-charts";

/** What filled sheets still need to be whole. */
export interface Completion {
  /** With the names that they will get. */
  written: WrittenSheet[];
  /** Removes the series that Excel added to the charts of its own accord, and then names the sheets. */
  apply: WorkbookEdit;
}

export function askCompletion(workbook: Excel.Workbook, sheets: NewSheet[]): () => Completion {
  const charts = sheets.flatMap((sheet) => sheet.plan.charts.map((chart, index) => ({ sheet, chart, index })));
  const guessed = together(charts.map(({ sheet, chart, index }) => askGuessedSeries(sheet.in(workbook), chart, index)));
  const all = askSheets(workbook);
  return () => {
    const others = all().filter(({ id }) => !sheets.some((sheet) => sheet.id === id));
    const names = freeSheetNames(
      sheets.map(({ plan }) => plan.name),
      others.map(({ name }) => name),
    );
    return {
      written: sheets.map(({ id }, at) => ({ id, name: names[at] })),
      apply(later) {
        guessed().forEach((count, at) => dropGuessedSeries(charts[at].sheet.in(later), charts[at].index, count));
        sheets.forEach((sheet, at) => (sheet.in(later).name = names[at]));
      },
    };
  };
}

function setUpPage(sheet: Excel.Worksheet, { printArea, isOnePage }: SheetPlan): void {
  if (!printArea) return;
  sheet.pageLayout.setPrintArea(rangeOf(sheet, printArea));
  // 0 is any number of pages tall.
  sheet.pageLayout.zoom = { horizontalFitToPages: 1, verticalFitToPages: isOnePage ? 1 : 0 };
  if (isOnePage) sheet.pageLayout.orientation = "Portrait";
}

/** A link does not follow a sheet that is renamed, so it waits for the names. */
function linkOn(sheet: Excel.Worksheet, { linkToNext: link }: SheetPlan, next?: WrittenSheet): void {
  if (!link || !next) return;
  const documentReference = qualified(next.name, oneCell(0, 0));
  rangeOf(sheet, oneCell(link.row, link.column)).hyperlink = { documentReference, textToDisplay: link.text };
}

function show(sheet: Excel.Worksheet): void {
  sheet.activate();
  rangeOf(sheet, oneCell(0, 0)).select();
}

/** What a report can do without, and some builds or moments refuse. */
const finishingTouches = (sheets: NewSheet[], written: () => WrittenSheet[]): WorkbookEdit[] =>
  sheets.flatMap((sheet, at) => {
    const { plan } = sheet;
    const touches = [
      ...plan.charts.flatMap(chartStyling),
      (target: Excel.Worksheet) => plan.frozenRows && target.freezePanes.freezeRows(plan.frozenRows),
      (target: Excel.Worksheet) => setUpPage(target, plan),
      (target: Excel.Worksheet) => linkOn(target, plan, written()[at + 1]),
      ...(at === 0 ? [show] : []),
    ];
    return touches.map((touch) => (workbook: Excel.Workbook) => touch(sheet.in(workbook)));
  });

/** One request as a rule. If it fails, the sheets are completed alone, and then the model and each touch are tried. */
export async function finish(
  transaction: Transaction,
  sheets: NewSheet[],
  completion: Completion,
  savingOf: (written: WrittenSheet[]) => Saving | undefined,
  onOmission: (omission: Omission) => void,
): Promise<WrittenSheet[]> {
  const tryTo = async (what: Omission["what"], changes: WorkbookEdit[]) => {
    const code = await transaction.attempt(changes);
    if (code) onOmission({ what, code });
    return !code;
  };
  const translations = sheets.flatMap((sheet) =>
    (sheet.plan.printedFormulas ?? []).map((printed) => new Translation(sheet, printed)),
  );
  let { written } = completion;
  const touches = [
    ...finishingTouches(sheets, () => written),
    ...translations.map((translation) => (workbook: Excel.Workbook) => translation.ask(workbook)),
  ];
  const saving = savingOf(written);
  if (saving) transaction.onUndo(saving.revert);
  if (await transaction.attempt([completion.apply, ...(saving ? [saving.apply] : []), ...touches])) {
    const rest = await transaction.send((workbook) => askCompletion(workbook, sheets));
    await transaction.make([rest.apply]);
    written = rest.written;
    const again = saving && savingOf(written);
    if (saving && !(again && (await tryTo("model", [again.apply])))) await transaction.attempt([saving.revert]);
    for (const touch of touches) await tryTo("styling", [touch]);
  }
  const rewrites = translations
    .filter(({ isDone }) => !isDone)
    .map((translation) => (workbook: Excel.Workbook) => translation.write(workbook));
  if (rewrites.length > 0) await tryTo("styling", rewrites);
  return written;
}
