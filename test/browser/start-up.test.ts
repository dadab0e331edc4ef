// The add-in under its own policy, from Microsoft's loader to a result, on the bridge of each platform.
import { useBridges } from "./bridged-excel";
import { Wizard } from "./wizard";

const startExcel = useBridges();

/** Made up: y = 2.8 + 0.6 x, by Cov(x, y) / Var(x) = 6 / 10, once the empty cell and the #N/A are left out. */
const ROWS = [
  ["x", "y"],
  [0, 2],
  [1, 4],
  [9, null],
  [2, 5],
  [3, 4],
  [4, 5],
  [7, { error: "#N/A" }],
];
const COEFFICIENTS = { cells: [[expect.closeTo(2.8, 12)], [expect.closeTo(0.6, 12)]] };

/** As Excel hands them over: an empty cell is 0, and an error is a data type in JSON. */
const NOT_AVAILABLE = { value: JSON.stringify({ type: "Error", errorType: "NotAvailable", basicValue: "#N/A" }) };
const column = (at: number) => ROWS.map((row) => [row[at] instanceof Object ? NOT_AVAILABLE : (row[at] ?? 0)]);
const coefficients = (excel, options = "") =>
  excel.call("COEF", [column(1), "Data!B1:B8"], [column(0), "Data!A1:A8"], [null], [[[options]]]);

const wizardOf = (excel) => new Wizard(() => excel);
const isChunk = (name: string) => /\.[\da-f]{16,}\.js$/.test(name);
const NOT_DOWNLOADED = /could not be downloaded\..*connection.*close.*workbook/s;

describe.each(["Windows", "Mac", "web"] as const)("on the bridge of %s", (platform) => {
  test("a formula is answered with the pane closed, and the wizard comes only when it is opened", async () => {
    const excel = await startExcel({ platform, rows: ROWS, startsHidden: true });
    expect(await coefficients(excel)).toEqual(COEFFICIENTS);
    expect(await coefficients(excel, "se=HC9")).toEqual({ message: expect.stringContaining("HC3") });
    expect(excel.downloads.join()).not.toContain("wizard");
    await excel.showPane();
    await wizardOf(excel).sees("Data!A1:B8");
    expect(excel.errors).toEqual([]);
  });

  test("the first screen says what the add-in is for, and the wizard writes a report", async () => {
    const excel = await startExcel({ platform, rows: ROWS });
    const wizard = wizardOf(excel);
    await wizard.sees(/^Your data$/);
    expect(await wizard.text()).toContain("what drives a number");
    await wizard.ask("y", "x");
    await wizard.press("Create report");
    await wizard.pane.locator(".notice.success").waitFor();
    const { sheets, settings } = excel.host.book.snapshot();
    expect(sheets.slice(1).flatMap(({ cells }) => cells.flat())).toContainEqual(expect.closeTo(0.6, 12));
    expect([settings.length, excel.errors]).toEqual([1, []]);
  });

  test("a pane that is opened before the add-in is listening shows the wizard", async () => {
    const beforeListening = (excel) => (excel.isPaneShown = true);
    await wizardOf(await startExcel({ platform, rows: ROWS, startsHidden: true, beforeListening })).sees("Data!A1:B8");
  });
});

test("a pane whose opening Excel never mentions has a button for the wizard", async () => {
  const wizard = wizardOf(await startExcel({ platform: "Windows", rows: ROWS, startsHidden: true }));
  await wizard.press("Start");
  await wizard.sees("Data!A1:B8");
});

test("behind a proxy on the web, office.js can ask whether to trust it", async () => {
  const excel = await startExcel({ platform: "web", rows: ROWS, webAddress: "https://excel.proxy.test/" });
  await wizardOf(excel).sees("Data!A1:B8");
  expect([excel.questions, excel.errors]).toEqual([[expect.stringContaining("excel.proxy.test")], []]);
});

test.each([
  ["cannot parse the script", (name, text) => (name === "taskpane.js" ? `${text} ?.` : text)],
  ["cannot reach office.js", (_, text) => text.replace("/office.js", "/absent.js")],
])("a pane that %s says what to do", async (_, serve) => {
  await wizardOf(await startExcel({ platform: "Windows", rows: ROWS, serve })).sees(/has not started.*update Office/s);
});

describe("a script that cannot be downloaded is explained, and fetched when it is next needed", () => {
  let isOffline: boolean;
  const serve = (name, text) => (isOffline && isChunk(name) ? undefined : text);
  const start = (offline: boolean, startsHidden = false) => {
    isOffline = offline;
    return startExcel({ platform: "Windows", rows: ROWS, serve, startsHidden });
  };
  const refusal = { message: expect.stringMatching(NOT_DOWNLOADED) };

  test("in a cell, be it the worker's or a model's", async () => {
    const excel = await start(true, true);
    expect(await coefficients(excel)).toEqual(refusal);
    isOffline = false;
    expect(await coefficients(excel)).toEqual(COEFFICIENTS);
    isOffline = true;
    expect(await coefficients(excel, "model=gamma")).toEqual(refusal);
    isOffline = false;
    expect(await coefficients(excel, "model=gamma")).toHaveProperty("cells");
  });

  test("in the pane, be it the wizard's, its worker's or the self-check's", async () => {
    const wizard = wizardOf(await start(true));
    await wizard.sees(NOT_DOWNLOADED);
    isOffline = false;
    await wizard.press("Start");
    await wizard.sees(/^Your data$/);
    isOffline = true;
    await wizard.press("Refresh");
    await wizard.sees("could not be downloaded");
    await wizard.page("Help");
    await wizard.press("Check this Excel");
    await wizard.sees("could not be downloaded");
    expect(await wizard.text()).toMatch(NOT_DOWNLOADED);
  });
});
