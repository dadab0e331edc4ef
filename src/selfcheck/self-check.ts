import { describeExcel, whenExcelIsReady } from "../excel/environment";
import { activeSheetId } from "../excel/scratch";
import { unlessAborted, within } from "../excel/waiting";
import { excelWorkbook } from "../excel/workbook";
import type { Progress } from "../workbook/workbook";
import { Bench, FORMULA_TIME_LIMIT } from "./bench";
import { HOST_CHECKS } from "./checks";
import { type HostFinding, omitted } from "./finding";
import { scratchPlan } from "./scratch-plan";
import { ScratchSpace } from "./scratch-space";

interface CheckItem {
  title: string;
  outcome: "pass" | "fail" | "not tried";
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
    return { title, outcome: holds === undefined ? "not tried" : holds ? "pass" : "fail", detail };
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
async function runChecks(space: ScratchSpace, onProgress: Progress["onProgress"]): Promise<CheckItem[]> {
  let bench: Bench | undefined;
  const added = await tried("A scratch sheet can be added", async () => {
    const { sheets, omissions } = await space.write([scratchPlan()]);
    bench = new Bench(space, sheets[0]);
    return omissions.length > 0
      ? omitted(omissions)
      : { holds: true, detail: "Added with its cells and each kind of chart." };
  });
  let done = 0;
  const results = HOST_CHECKS.map(({ title, run }) =>
    tried(title, async () =>
      bench ? run(bench) : { holds: undefined, detail: "It needs the scratch sheet." },
    ).finally(() => onProgress?.(++done / HOST_CHECKS.length)),
  );
  return [added, ...(await Promise.all(results))];
}

async function inScratchSpace({ signal, onProgress }: Progress): Promise<CheckItem[]> {
  const space = new ScratchSpace(excelWorkbook());
  let returnTo = "";
  const answers = await unlessAborted(signal, () =>
    tried("Excel answers", async () => {
      returnTo = await activeSheetId();
      return { holds: true, detail: "It named the active sheet." };
    }),
  );
  if (!returnTo) return [answers];
  const items = await unlessAborted(signal, () => runChecks(space, onProgress)).catch(async (cancelled) => {
    await space.clear(returnTo);
    throw cancelled;
  });
  const removal = await tried("The scratch sheets are removed", async () => {
    await space.clear(returnTo);
    return { holds: true, detail: "The workbook is as it was." };
  });
  return [answers, ...items, removal];
}

/** Tries in this Excel what the add-in assumes of all. Only Cancel makes it reject: whatever goes wrong is a failed item. */
export async function runSelfCheck(progress: Progress = {}): Promise<SelfCheck> {
  const items = [await tried("This Excel is new enough", isNewEnough), ...(await inScratchSpace(progress))];
  const passed = items.filter(({ outcome }) => outcome === "pass").length;
  const lines = items.map(({ title, outcome, detail }) => `${outcome.toUpperCase()}  ${title}. ${detail}`);
  const heading = [`OLS for Excel: ${passed} of ${items.length} checks passed`, describeExcel(), navigator.userAgent];
  return { items, text: [...heading, "", ...lines].join("\n") };
}
