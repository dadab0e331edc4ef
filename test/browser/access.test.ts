// The pane at its narrowest and shortest, for every kind of user.
import { readFileSync } from "node:fs";
import { usePlayground } from "./harness";
import { expectLikeR, reference, sheetOf, Wizard } from "./wizard";

declare const axe;

const playground = usePlayground();
const wizard = new Wizard(playground);
const AXE = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");

/** No violation of any of axe-core's rules, and nothing wider than the pane. */
async function audit(screen: string) {
  await playground().page.mouse.move(0, 0);
  const faults = await wizard.pane.evaluate(async () => {
    // Colours are judged once they have stopped changing.
    const finite = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime !== Infinity);
    await Promise.allSettled(finite.map(({ finished }) => finished));
    const { violations } = await axe.run(document);
    const wide = [...document.querySelectorAll("body, header, main, footer")].filter(
      (part) => part.scrollWidth > part.clientWidth,
    );
    return [
      ...violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
      ...wide.map(({ tagName }) => `${tagName} is too wide`),
    ];
  });
  expect({ screen, faults }).toEqual({ screen, faults: [] });
}

test.each(["light", "dark"] as const)("axe-core finds nothing on any screen, in %s at 320 pixels", async (theme) => {
  await playground().setTheme(theme);
  await playground().setPaneSize(320, 378);
  await playground().openSheets({ name: "Empty", rows: [] });
  await wizard.sees("Try sample data");
  await wizard.pane.evaluate(AXE);
  const background = await wizard.pane.locator(".pane").evaluate((pane) => getComputedStyle(pane).backgroundColor);
  expect(background === "rgb(255, 255, 255)").toBe(theme === "light");
  await audit("no data");

  await wizard.press(/^Store sales/);
  await wizard.sees(/^Your data$/);
  await audit("data");
  await wizard.press("Next");
  await audit("outcomes");
  await wizard.press("Did a change work?");
  await wizard.press("Sales");
  await wizard.choose("Who got it is shown in", "Group");
  await wizard.choose("Before and after are shown in", "Period");
  await wizard.tick("Price", "Week", "Store");
  await audit("question");
  for (const part of ["Shape", "Effects that differ", "Questions", "Margins", "Which rows", "The formula"]) {
    await wizard.refine(part);
    await audit(part);
  }
  await wizard.preview();
  await audit("preview");
  await wizard.press("Report");
  await audit("extra sheets");

  await playground().withHost((host) => (host.switches.protectedStructure = true));
  await wizard.press("Create report");
  await wizard.sees(/protected/);
  await audit("failure");
  await playground().withHost((host) => (host.switches.protectedStructure = false));
  await wizard.createReport();
  await audit("report");

  await wizard.page("Saved models");
  await wizard.sees("The data is as it was");
  await wizard.press("More");
  await audit("saved models");
  await wizard.page("Functions");
  await wizard.pane.getByText("OLS.COEF", { exact: true }).click();
  await audit("functions");
  await wizard.page("Help");
  await wizard.press("Check this Excel");
  await wizard.sees("Text to copy");
  await audit("self-check");
});

test("the whole wizard works by keyboard", async () => {
  const { keyboard } = playground().page;
  /** Tabs round the pane, never leaving it, until the control has the focus. */
  const reach = async (role, name) => {
    const control = wizard.control(role, name);
    const isAhead = await control.evaluate((node) => !(document.activeElement.compareDocumentPosition(node) & 2));
    for (let presses = 0; !(await control.evaluate((node) => node === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(25);
      await keyboard.press(isAhead ? "Tab" : "Shift+Tab");
    }
  };
  const use = async (role, name, key = "Enter") => {
    await reach(role, name);
    await keyboard.press(key);
    expect(await wizard.pane.evaluate(() => document.activeElement.tagName)).not.toBe("BODY");
  };

  await wizard.open(sheetOf("pay", "Staff"));
  await wizard.control("button", "Wizard").focus();
  await use("button", "Next");
  await use("button", "Salary");
  for (const driver of ["Gender", "Grade", "Department", "Experience"]) await use("checkbox", driver, "Space");
  await use("button", "Next: refine");
  await use("button", /^Shape/);
  await use("combobox", "Salary (the outcome)", "ArrowDown");
  await use("button", "Next: preview");
  await use("button", "Extra sheets");
  await use("checkbox", "A sheet with every row", "Space");
  await reach("button", "Create report");
  await keyboard.press("Enter");

  expectLikeR((await wizard.written()).coefficient("Gender: Female"), reference.review.gap);
  expect(await playground().sheetNames()).toHaveLength(4);
});

test("from a cell in a clean table to the report takes five clicks, the ribbon's included, and no typing", async () => {
  await wizard.open(sheetOf("pay", "Staff"));
  await playground().select("C40");
  const ribbonClicks = 1;
  await playground().restartPane();
  await wizard.sees(/^Your data$/);
  await wizard.pane.evaluate(() => {
    const counts = (window["counts"] = { pointerdown: 0, keydown: 0 });
    for (const type of Object.keys(counts)) addEventListener(type, () => counts[type]++, true);
  });
  await wizard.ask("Salary");
  await wizard.press("Tick all that suit");
  const report = await wizard.createReport();

  expect(report.text).toMatch(/Gender: Female[^]*Grade: 2[^]*Department: Finance[^]*Experience/);
  const { pointerdown, keydown } = await wizard.pane.evaluate(() => window["counts"]);
  expect({ clicks: ribbonClicks + pointerdown, keydown }).toEqual({ clicks: 5, keydown: 0 });
});

test("a table of 300 columns is searched, not scrolled", async () => {
  const names = Array.from({ length: 300 }, (_, at) => `Measure ${at + 1}`);
  const rowOf = (row) => names.map((_, at) => Math.sin((row + 1) * (at + 1.5)));
  const rows = Array.from({ length: 40 }, (_, row) =>
    rowOf(row).with(299, 3 + 2 * rowOf(row)[249] + rowOf(row)[7] / 1e3),
  );
  await wizard.open({ name: "Wide", rows: [names, ...rows] });
  await wizard.sees("Show more (275 left)");
  expect(await wizard.pane.getByRole("combobox").count()).toBeLessThan(30);

  await wizard.press("Next");
  await wizard.control("searchbox", "Search outcomes").fill("300");
  await wizard.press("Measure 300");
  await wizard.control("searchbox", "Search drivers").fill("measure 250");
  expect(await wizard.pane.getByRole("checkbox", { name: "Measure" }).count()).toBe(1);
  await wizard.tick("Measure 250");
  await wizard.control("searchbox", "Search drivers").fill("");
  expect(await wizard.control("checkbox", "Measure 250").isChecked()).toBe(true);
  expect((await wizard.createReport()).coefficient("Measure 250")[0]).toBeCloseTo(2, 2);
});
