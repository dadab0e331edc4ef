import { officeTheme, onPaneShown, whenExcelIsReady } from "../../src/excel/environment";
import { startExcel } from "../support/excel";

afterEach(() => jest.restoreAllMocks());

test("an Excel at the baseline is new enough", async () => {
  startExcel();
  expect((await whenExcelIsReady()).tooOld).toBeUndefined();
});

test.each([
  ["ExcelApi", "1.9", "ExcelApi 1.12"],
  ["CustomFunctionsRuntime", "1.2", "CustomFunctionsRuntime 1.3"],
  ["SharedRuntime", undefined, "SharedRuntime 1.1"],
])("with %s %s the user is told what to do", async (set, version, missing) => {
  startExcel().host.switches.sets[set] = version;
  expect((await whenExcelIsReady()).tooOld).toMatch(new RegExp(`too old.*Update Office.*here: ${missing}\\.\\)`));
});

test("so they are in a web engine without WebAssembly SIMD", async () => {
  startExcel();
  jest.spyOn(WebAssembly, "validate").mockReturnValue(false);
  expect((await whenExcelIsReady()).tooOld).toMatch(/web engine.*Safari \(16\.4/);
});

test.each(["light", "dark", undefined])("Office's theme is %s", (theme) => {
  startExcel(undefined, { theme });
  expect(officeTheme()).toBe(theme);
});

test.each([
  [false, 1],
  [true, 0],
])(
  "if the page starts hidden (%s), the pane has been shown %i times, and once more when opened",
  async (startsHidden, times) => {
    const { host } = startExcel(undefined, { startsHidden });
    const listener = jest.fn();
    await onPaneShown(listener);
    expect(listener).toHaveBeenCalledTimes(times);
    host.showPane();
    expect(listener).toHaveBeenCalledTimes(times + 1);
  },
);
