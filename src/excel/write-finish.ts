import type { SheetPlan } from "../plan/plan";
import { oneCell } from "./areas";
import { rangeOf, together } from "./exchange";
import { codeOf } from "./failures";
import type { NewSheet } from "./new-sheet";
import type { WorkbookEdit, Transaction } from "./transaction";
import { askGuessedSeries, chartStyling, dropGuessedSeries } from "./write-charts";

/** Saves a model. `revert` takes back as much of that as took place. */
export interface Saving {
  apply: WorkbookEdit;
  revert: WorkbookEdit;
}

/** Asks which series Excel added to the charts of its own accord, and answers with what removes them. */
export function askCleanUp(workbook: Excel.Workbook, sheets: NewSheet[]): () => WorkbookEdit {
  const charts = sheets.flatMap((sheet) => sheet.plan.charts.map((chart, index) => ({ sheet, chart, index })));
  const guessed = together(charts.map(({ sheet, chart, index }) => askGuessedSeries(sheet.in(workbook), chart, index)));
  return () => (later) =>
    guessed().forEach((count, at) => dropGuessedSeries(charts[at].sheet.in(later), charts[at].index, count));
}

function setUpPage(sheet: Excel.Worksheet, { printArea }: SheetPlan): void {
  if (!printArea) return;
  sheet.pageLayout.setPrintArea(rangeOf(sheet, printArea));
  // Any number of pages tall.
  sheet.pageLayout.zoom = { horizontalFitToPages: 1, verticalFitToPages: 0 };
}

function show(sheet: Excel.Worksheet): void {
  sheet.activate();
  rangeOf(sheet, oneCell(0, 0)).select();
}

/** What a report can do without, and some builds or moments refuse. */
const finishingTouches = (sheets: NewSheet[]): WorkbookEdit[] =>
  sheets.flatMap((sheet, at) => {
    const { plan } = sheet;
    const touches = [
      ...plan.charts.flatMap(chartStyling),
      (target: Excel.Worksheet) => plan.frozenRows && target.freezePanes.freezeRows(plan.frozenRows),
      (target: Excel.Worksheet) => setUpPage(target, plan),
      ...(at === 0 ? [show] : []),
    ];
    return touches.map((touch) => (workbook: Excel.Workbook) => touch(sheet.in(workbook)));
  });

/** One request as a rule. If it fails, what is essential is sent again, and then each touch in a guarded batch. */
export async function finish(
  transaction: Transaction,
  sheets: NewSheet[],
  cleanUp: WorkbookEdit,
  saving?: Saving,
): Promise<void> {
  const guarded = (changes: WorkbookEdit[]) =>
    transaction.make(changes).then(
      () => true,
      (error) => (codeOf(error) === undefined ? Promise.reject(error) : false),
    );
  const touches = finishingTouches(sheets);
  if (await guarded([cleanUp, ...(saving ? [saving.apply] : []), ...touches])) return;

  const restOfCleanUp = await transaction.send((workbook) => askCleanUp(workbook, sheets));
  await transaction.make([restOfCleanUp, ...(saving ? [saving.revert, saving.apply] : [])]);
  for (const touch of touches) await guarded([touch]);
}
