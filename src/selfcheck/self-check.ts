import { describeExcel, whenExcelIsReady } from "../excel/environment";
import { activeSheetId, removeSheets } from "../excel/scratch";
import { within } from "../excel/waiting";
import { excelWorkbook } from "../excel/workbook";
import type { SheetPlan } from "../plan/plan";
import { Bench, FORMULA_TIME_LIMIT } from "./bench";
import { HOST_CHECKS, type HostFinding } from "./checks";
import { scratchPlan } from "./scratch-plan";

interface CheckItem {
  title: string;
  outcome: "pass" | "fail";
  detail: string;
}

interface SelfCheck {
  items: CheckItem[];
  /** For a bug report. It holds nothing from the user's sheets. */
  text: string;
}

const STEP_TIME_LIMIT = FORMULA_TIME_LIMIT + 2_000;

async function tried(title: string, work: () => Promise<HostFinding>): Promise<CheckItem> {
  try {
    const { holds, detail } = await within(STEP_TIME_LIMIT, work());
    return { title, outcome: holds ? "pass" : "fail", detail };
  } catch (error) {
    const { code, message } = error as { code?: string; message: string };
    return { title, outcome: "fail", detail: code ? `${message} (${code})` : message };
  }
}

async function isNewEnough(): Promise<HostFinding> {
  const { tooOld } = await whenExcelIsReady();
  return { holds: !tooOld, detail: tooOld ?? "It has all that the add-in needs." };
}

/** The checks run side by side, so that formulas that never calculate cost their time limit only once. */
async function onScratchSheet(onProgress?: (share: number) => void): Promise<CheckItem[]> {
  const workbook = excelWorkbook();
  const added: string[] = [];
  const finished = new AbortController();
  const write = async (plans: SheetPlan[]) => {
    const sheets = await workbook.writeSheets(plans, { signal: finished.signal });
    added.push(...sheets.map(({ id }) => id));
    return sheets;
  };

  let start: { bench: Bench; returnTo: string } | undefined;
  const items = [
    await tried("A scratch sheet can be added", async () => {
      const returnTo = await activeSheetId();
      const [sheet] = await write([scratchPlan()]);
      start = { bench: new Bench(workbook, sheet, write), returnTo };
      return { holds: true, detail: "Added with its cells and a chart." };
    }),
  ];
  if (!start) {
    finished.abort();
    return items;
  }

  const { bench, returnTo } = start;
  let done = 0;
  const results = HOST_CHECKS.map(({ title, run }) =>
    tried(title, () => run(bench)).finally(() => onProgress?.(++done / HOST_CHECKS.length)),
  );
  items.push(...(await Promise.all(results)));
  // A sheet that is still being written takes itself back.
  finished.abort();
  const removal = await tried("The scratch sheets are removed", async () => {
    await removeSheets(added, returnTo).catch(() => removeSheets(added, returnTo));
    return { holds: true, detail: "The workbook is as it was." };
  });
  return [...items, removal];
}

/** Tries in this Excel what the add-in assumes of all. It never rejects: whatever goes wrong is a failed item. */
export async function runSelfCheck(onProgress?: (share: number) => void): Promise<SelfCheck> {
  const items = [await tried("This Excel is new enough", isNewEnough), ...(await onScratchSheet(onProgress))];
  const passed = items.filter(({ outcome }) => outcome === "pass").length;
  const lines = items.map(({ title, outcome, detail }) => `${outcome.toUpperCase()}  ${title}. ${detail}`);
  const heading = [`OLS for Excel: ${passed} of ${items.length} checks passed`, describeExcel(), navigator.userAgent];
  return { items, text: [...heading, "", ...lines].join("\n") };
}
