import { refuse } from "../core/refusal";

/** Excel's code for a failure; undefined if the failure is not Excel's. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof OfficeExtension.Error ? error.code : undefined;

/** Rethrows any failure but that of something not being there. */
export function unlessGone(error: unknown): undefined {
  if (codeOf(error) !== "ItemNotFound") throw error;
  return undefined;
}

const tooLarge = [
  "too-large",
  "This is more than Excel will pass to an add-in at once.",
  "Choose fewer columns.",
] as const;

const EXPLANATIONS: Record<string, readonly [code: string, cause: string, cure: string]> = {
  InvalidOperationInCellEditMode: [
    "editing-cell",
    "A cell is being edited.",
    "Press Enter or Esc in the sheet, then try again.",
  ],
  ItemNotFound: ["sheet-gone", "The sheet is no longer in this workbook.", "Select a cell in your data and try again."],
  InvalidSelection: [
    "no-cell-selected",
    "What is selected is not a cell.",
    "Select a cell in your data and try again.",
  ],
  AccessDenied: [
    "access-denied",
    "Excel does not allow changes to this workbook.",
    "Remove its protection, or work in a copy.",
  ],
  InactiveWorkbook: ["inactive-workbook", "Another workbook is in front.", "Click in this one, then try again."],
  RequestPayloadSizeLimitExceeded: tooLarge,
  ResponsePayloadSizeLimitExceeded: tooLarge,
};

/** Runs `work`, turning Excel's failures into plain words. `doing` completes "Excel could not …". */
export async function explained<T>(doing: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    if (code in EXPLANATIONS) refuse(...EXPLANATIONS[code]);
    refuse(
      "excel-failed",
      `Excel could not ${doing} (${code}). Your own cells are as they were.`,
      "Make sure that no cell is being edited and no dialog is open, then try again.",
    );
  }
}
