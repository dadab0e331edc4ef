// The pane on awkward sheets, and all that it does beside the plain path.
import { usePlayground } from "./harness";
import { expectLikeR, reference, Sheet, sheetOf, Wizard } from "./wizard";

const playground = usePlayground();
const wizard = new Wizard(playground);
const DRIVERS = ["Gender", "Department", "Experience"];

const selection = () => playground().withHost((host) => host.book.selection.areas[0]);

function expectCleanResult(report: Sheet) {
  expectLikeR(report.coefficient("Experience"), reference.plain.terms.Experience);
}

describe("a doubt becomes a question", () => {
  test("whose cell is selected, and whose button settles it without losing a choice", async () => {
    const pay = sheetOf("pay", "Staff");
    pay.rows.splice(50, 0, ["Person X", "Male", 1, "Sales", { error: "#DIV/0!" }, 51_000]);
    await wizard.open(pay);
    await wizard.ask("Salary", ...DRIVERS);
    await wizard.press("Something needs your answer");
    await wizard.sees("#DIV/0!");
    await playground().page.waitForFunction("playground.host.book.selection.areas[0].row === 50");
    expect(await selection()).toMatchObject({ row: 50, column: 4 });
    await wizard.press(/^Leave/);
    expectCleanResult(await wizard.createReport());
  });

  test("that can also be answered by mending the cell", async () => {
    const pay = sheetOf("pay", "Staff");
    const experience = pay.rows[9].splice(4, 1, "about 3");
    await wizard.open(pay);
    await wizard.sees("about 3");
    await wizard.ask("Salary", ...DRIVERS);
    await wizard.sees("about 3");
    expect(await wizard.control("button", "Create report").isDisabled()).toBe(true);
    await playground().write("Staff!E10", [experience]);
    await wizard.press("I have changed it");
    expectCleanResult(await wizard.createReport());
  });

  test("or by taking out the driver that it names", async () => {
    const pay = sheetOf("pay", "Staff");
    pay.rows = pay.rows.map((row, at) => [...row, at === 0 ? "Bonus" : at === 9 ? { error: "#REF!" } : at % 7]);
    await wizard.open(pay);
    await wizard.ask("Salary", ...DRIVERS, "Bonus");
    await wizard.press("Create report");
    await wizard.press("Take Bonus out of the model");
    expectCleanResult(await wizard.createReport());
  });

  test("when a comma could be either mark", async () => {
    const rows = [1, 2, 3, 4, 5, 6, 7, 8].map((step) => [`${step},250`, 2 * step + (step % 2) / 1e3]);
    await wizard.open({ name: "Export", rows: [["Weight", "Cost"], ...rows] });
    await wizard.press(/decimal comma/);
    await wizard.sees("1.25 to 8.25");
    await wizard.ask("Cost", "Weight");
    expect((await wizard.createReport()).coefficient("Weight")[0]).toBeCloseTo(2, 3);
  });
});

test("hidden rows and a totals row are left out and said to be, and a switch brings the hidden ones back", async () => {
  const pay = sheetOf("pay", "Staff");
  const total = (column) => pay.rows.slice(1).reduce((sum, row) => sum + row[column], 0);
  pay.rows.push(["Total", null, null, null, total(4), total(5)]);
  await wizard.open(pay);
  await wizard.sees("1 row of totals is left out.");
  await playground().hideRows(10, 40);
  await wizard.press("Use the selection");
  await wizard.sees("40 filtered or hidden rows are left out.");
  await wizard.ask("Salary", ...DRIVERS);
  await wizard.sees(/^200 rows/);
  await wizard.press("Data");
  await wizard.control("switch", "Include them").check();
  await wizard.press("Next");
  expectCleanResult(await wizard.createReport());
});

test("headers and levels that look like formulas, numbers or markup stay text", async () => {
  const headers = ["=1+1", "-x", "001", "1/2", '<img src=x onerror="alert(1)">', "a]b, [c]; d='e'", "__proto__"];
  const rows = Array.from({ length: 60 }, (_, row) => [
    ...[1, 2, 3, 4, 5].map((column) => Math.sin(row * column + column * column)),
    ["=A1", 'say "x", y', "+1 up"][row % 3],
    Math.cos(7.3 * row),
  ]);
  await wizard.open({ name: "Odd", rows: [headers, ...rows] });
  await wizard.ask(headers[0], ...headers.slice(1));
  await wizard.refine("Shape");
  await wizard.choose(`${headers[5]}: compare with (base level)`, 'say "x", y');
  expect(await wizard.preview()).toContain(headers[4]);
  expect(await wizard.pane.locator("img").count()).toBe(0);
  const report = await wizard.createReport();

  const terms = [...headers.slice(1, 5), `${headers[5]}: =A1`, headers[6]];
  const first = terms.map((term) => report.coefficient(term));
  await playground().saveAndReopen();
  await wizard.page("Saved models");
  await wizard.press("Rerun");
  const again = await wizard.written();
  expect(terms.map((term) => again.coefficient(term))).toEqual(first);
});

test("a remedy's button reruns the model and cures its line", async () => {
  const rows = Array.from({ length: 200 }, (_, row) => [row / 20, 5 + (row / 20 - 3) ** 2 + Math.sin(row * row)]);
  await wizard.open({ name: "Bend", rows: [["Dose", "Yield"], ...rows] });
  await wizard.ask("Yield", "Dose");
  await wizard.undo("Dose");
  await wizard.undo("percentages");
  await wizard.createReport();
  const remedy = wizard.pane
    .locator(".cards li", { hasText: /^(Look|Problem): .*(Curv|straight)/i })
    .getByRole("button");
  await remedy.first().click();
  await wizard.sees(/on the sheet “Yield.*2/);

  expect((await wizard.written()).coefficient("Dose^2")[0]).toBeCloseTo(1, 1);
  expect(await remedy.count()).toBe(0);
  await wizard.refine("Shape");
  expect(await wizard.chosen("Dose")).toBe("A curve (add the square)");
});

test("the formula and the controls stay in step, and the analyst's own tests reach the report", async () => {
  await wizard.open(sheetOf("pay", "Staff"));
  await wizard.ask("Salary", "Grade");
  await wizard.refine("The formula");
  const formula = wizard.control("textbox", "Formula");
  expect(await formula.inputValue()).toBe("ln(Salary) ~ Grade");
  await formula.fill("salary ~ gendre");
  await formula.press("Enter");
  await wizard.sees('Did you mean "Gender"?');
  await formula.fill("ln(salary) ~ gender + department + experience");
  await formula.press("Enter");
  await wizard.press("Question");
  for (const driver of DRIVERS) expect(await wizard.control("checkbox", driver).isChecked()).toBe(true);
  expect(await wizard.control("checkbox", "Grade").isChecked()).toBe(false);

  await wizard.refine("Questions");
  await wizard.tick("Department");
  await wizard.press("Add the question");
  const report = await wizard.createReport();
  expectCleanResult(report);
  const fs = report
    .from(/^F-tests/)
    .rows.flat()
    .filter((cell) => Math.abs(cell / reference.plain.departmentF - 1) < 1e-7);
  expect(fs).toHaveLength(2);
});

test("Cancel ends the worker at once, and leaves no sheet", async () => {
  await wizard.open(sheetOf("pay", "Staff"));
  await wizard.ask("Salary", ...DRIVERS);
  // The worker never hears of this one report, so to the pane it is a fit that takes for ever.
  await wizard.pane.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] !== "report") return postMessage.call(this, message, ...rest);
      Worker.prototype.postMessage = postMessage;
    };
  });
  await wizard.press("Create report");
  await wizard.sees("Fitting the model…");
  const worker = playground().page.workers().at(-1);
  await Promise.all([worker.waitForEvent("close"), wizard.press("Cancel")]);
  await wizard.sees("Add to the report");
  expect(await playground().sheetNames()).toEqual(["Staff"]);
  expectCleanResult(await wizard.createReport());
});

test("saved models outlive their reports, and those that cannot be read are explained and kept", async () => {
  await wizard.open(sheetOf("pay", "Staff"));
  await wizard.ask("Salary", ...DRIVERS);
  await wizard.createReport();
  await playground().deleteSheet(await playground().activeSheet());
  await playground().withHost(({ book: { settings } }) => {
    const [[key, text]] = [...settings];
    settings.set(`${key}1`, text.slice(0, 40)).set(`${key}2`, text.replace('"format":2', '"format":3'));
  });
  const stored = () => playground().withHost((host) => [...host.book.settings.values()]);
  const [, ...unreadable] = await stored();

  await wizard.page("Saved models");
  await wizard.sees("Its report has been deleted.");
  expect(await wizard.text()).toMatch(/1 model was saved by a later version[^]*1 saved model is damaged/);
  await wizard.press("Change");
  await wizard.sees("What might drive it?");
  expectCleanResult(await wizard.createReport());
  await wizard.page("Saved models");
  await wizard.sees("Its report has been deleted.");
  await wizard.control("button", "More").last().click();
  await wizard.press(/^Forget/);
  await wizard.pane.getByText("Its report has been deleted.").waitFor({ state: "detached" });
  expect(await stored()).toEqual([...unreadable, expect.stringContaining('"format":2')]);
});

test("a function is found by what it does, and its example goes on a new sheet", async () => {
  const pay = sheetOf("pay", "Staff");
  await wizard.open(pay);
  await wizard.page("Functions");
  await wizard.control("searchbox", "Search functions").fill("robust");
  await wizard.pane.getByText("OLS.ROBUSTSE", { exact: true }).click();
  await wizard.press("Insert an example on a new sheet");
  await wizard.sees("Added the sheet");
  expect(await playground().activeSheet()).toBe("OLS.ROBUSTSE example");
  const results = new Sheet(await playground().readSheet()).column(/^=OLS.ROBUSTSE/).filter((cell) => cell !== null);
  expect(results).toEqual([expect.any(Number), expect.any(Number), expect.any(Number)]);
  expect(await playground().readSheet("Staff")).toEqual(pay.rows);
});

test("an Excel that is too old gets a message in place of the wizard", async () => {
  await playground().withHost((host) => (host.switches.sets.ExcelApi = "1.7"));
  await playground().restartPane();
  expect(await wizard.pane.getByRole("alert").innerText()).toContain("too old");
  await playground().withHost((host) => (host.switches.sets.ExcelApi = "1.12"));
});
