/** The requirement sets that every call in this folder keeps within. */
export const BASELINE = { ExcelApi: "1.12", CustomFunctionsRuntime: "1.3", SharedRuntime: "1.1" } as const;

/** The smallest module with a SIMD instruction: one function that returns `i8x16.splat(0)`. */
const SIMD_MODULE = [
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 5, 1, 96, 0, 1, 123],
  ...[3, 2, 1, 0],
  ...[10, 8, 1, 6, 0, 65, 0, 253, 15, 11],
];

const hasSimd = (): boolean => typeof WebAssembly === "object" && WebAssembly.validate(Uint8Array.from(SIMD_MODULE));

const missingSets = (): string[] =>
  Object.entries(BASELINE)
    .filter(([name, version]) => !Office.context.requirements.isSetSupported(name, version))
    .map((set) => set.join(" "));

function whyTooOld(): string | undefined {
  const missing = missingSets();
  if (missing.length > 0) {
    return (
      "This Excel is too old for OLS. Update Office, or open the workbook in Excel on the web. OLS needs Microsoft 365 " +
      `or Excel 2021 or later, on Windows, a Mac or the web. (Missing here: ${missing.join(", ")}.)`
    );
  }
  if (hasSimd()) return undefined;
  return (
    "The web engine that this Excel uses is too old for OLS. On a Mac, update macOS and Safari (16.4 or later). On " +
    "Windows, update Microsoft Edge WebView2. On the web, update your browser. (Missing here: WebAssembly SIMD.)"
  );
}

/** Resolves once Excel can be asked things, with a message for the user if the add-in cannot work here. */
export async function whenExcelIsReady(): Promise<{ tooOld?: string }> {
  const { host } = await Office.onReady();
  if (!host) return { tooOld: "This page is the task pane of an Excel add-in. Open it from Excel's Home tab." };
  return { tooOld: whyTooOld() };
}

/** Whether the pane is on screen now. Only a private member of office.js tells, so no answer is counted on. */
async function isPaneShown(): Promise<boolean> {
  const addin: Office.Addin & { _getState?(): Promise<string> } = Office.addin;
  return (await addin._getState?.().catch(() => undefined)) === "Visible";
}

/** Calls `listener` now if the pane is on screen, and whenever it is shown. Excel also loads the page hidden. */
export async function onPaneShown(listener: () => void): Promise<void> {
  // The starting mode is not in the typings. Where it is absent the pane counts as shown, which costs only a download.
  const info: { host: unknown; addin?: { visibilityMode?: string } | null } = await Office.onReady();
  const startsHidden = info.addin?.visibilityMode === "Hidden";
  if (!startsHidden) listener();
  if (!info.addin) return;
  await Office.addin.onVisibilityModeChanged(({ visibilityMode }) => visibilityMode === "Taskpane" && listener());
  // Listening took a round trip, and Excel does not repeat what happened meanwhile.
  if (startsHidden && (await isPaneShown())) listener();
}

/** On Windows the property asks Excel each time, and throws if it cannot. */
function themeBackground(): string | undefined {
  try {
    return Office.context.officeTheme?.bodyBackgroundColor;
  } catch {
    return undefined;
  }
}

/** Undefined where Excel does not say, as on the web: follow `prefers-color-scheme` then. */
export function officeTheme(): "light" | "dark" | undefined {
  const channels = themeBackground()?.match(/[0-9a-f]{2}/gi);
  if (!channels) return undefined;
  const brightness = channels.reduce((sum, channel) => sum + parseInt(channel, 16), 0) / channels.length;
  return brightness < 128 ? "dark" : "light";
}

/** Which Excel this is, for a bug report. */
export function describeExcel(): string {
  const { platform, version } = Office.context.diagnostics;
  return `Excel ${version} on ${platform}, ${Office.context.displayLanguage}`;
}
