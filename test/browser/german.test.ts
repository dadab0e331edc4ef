// The wizard and the self-check in a German Excel that calculates only when it is told to.
import { usePlayground } from "./harness";
import { Wizard } from "./wizard";

const playground = usePlayground();
const wizard = new Wizard(playground);

/** Made up. The last row shows as #NV. */
const ROWS = [
  ["Preis", "Umsatz"],
  ...Array.from({ length: 30 }, (_, at) => [at + 0.5, 10 + 2 * (at + 0.5) + Math.sin(at) / 100]),
  [31, { error: "#N/A" }],
];

beforeEach(async () => {
  await playground().withHost(
    ({ switches }) => void Object.assign(switches, { language: "de-DE", manualCalculation: true }),
  );
  await wizard.open({ name: "Daten", rows: ROWS });
});

test("a report has a working what-if and a formula with semicolons", async () => {
  await wizard.ask("Umsatz", "Preis");
  await wizard.createReport();
  const cells: any[] = await playground().withHost(({ book }) =>
    book.sheets.slice(1).flatMap((sheet) => sheet.snapshot().cells.flat()),
  );
  expect(cells).toContainEqual(expect.stringMatching(/^=OLS\.\w+\("Umsatz ~ Preis"; Daten!\$A\$1:\$B\$32[;)]/));
  // The prediction at the usual price, which is about 15.
  const results = cells.filter((cell) => cell?.formula).map(({ value }) => value);
  expect(results.filter((value) => Math.abs(value - 40) < 2)).not.toEqual([]);
  expect(results.filter((value) => value?.error)).toEqual([]);
  expect((await playground().sheetNames()).join()).not.toContain("unfinished");
});

test("the self-check fails nothing and leaves nothing, and what it could not try is no success", async () => {
  await wizard.page("Help");
  await wizard.press("Check this Excel");
  await wizard.sees("Text to copy");
  expect(await wizard.text()).toMatch(
    /Not tried: A data type.*Pass: The error #N\/A.*Pass: A known regression, in a report/s,
  );
  expect(await wizard.text()).not.toContain("Fail:");
  expect(await wizard.pane.locator(".notice.success").count()).toBe(0);
  expect(await playground().sheetNames()).toEqual(["Daten"]);
});

test("Cancel stops the self-check", async () => {
  await playground().withHost(({ switches }) => (switches.syncDelayMs = 300));
  await wizard.page("Help");
  await wizard.press("Check this Excel");
  await playground().page.waitForFunction("playground.host.book.sheets.length > 1");
  await wizard.press("Cancel");
  await wizard.control("button", "Check this Excel").waitFor();
  expect(await wizard.text()).not.toContain("Text to copy");
  expect(await playground().sheetNames()).toEqual(["Daten"]);
});
