// What analysts come for, each done by clicking alone. R's answers are from test/reference/wizard.R.
import { usePlayground } from "./harness";
import { expectLikeR, reference, Sheet, sheetOf, Wizard } from "./wizard";

const playground = usePlayground();
const wizard = new Wizard(playground);
const LOG = "In percentages (log)";

function expectTerms(report: Sheet, terms: Record<string, number[]>) {
  for (const [term, expected] of Object.entries(terms)) expectLikeR(report.coefficient(term), expected);
}

test("every step in turn gives a report with R's numbers, and leaves the data alone", async () => {
  const pay = sheetOf("pay", "Staff");
  await wizard.open(pay);
  await wizard.ask("Salary", "Gender", "Department", "Experience");
  await wizard.press("Next: refine");
  await wizard.press("Next: preview");
  await wizard.sees("What this says");
  const report = await wizard.createReport();

  expect(await playground().activeSheet()).toMatch(/^Salary/);
  expectTerms(report, reference.plain.terms);
  expectLikeR(report.numbers(/R²/).slice(0, 1), [reference.plain.r2]);
  expectLikeR(
    report
      .from(/^F-tests/)
      .numbers("Department")
      .slice(0, 1),
    [reference.plain.departmentF],
  );
  const answer = await wizard.answer();
  for (const [driver, share] of Object.entries(reference.plain.shares))
    expectLikeR(answer.numbers(driver).slice(0, 1), [share]);
  expect((await playground().layout()).charts).toHaveLength(1);
  expect(await playground().readSheet("Staff")).toEqual(pay.rows);
});

test("price elasticity and promotion lift, with seasons, store effects and a forecast", async () => {
  await wizard.open(sheetOf("stores", "Weekly"));
  await wizard.press("Next");
  await wizard.press("Units");
  await wizard.tick("Price", "Promotion", "Week", "Store");
  await wizard.refine("Shape");
  await wizard.choose("Units (the outcome)", LOG);
  await wizard.choose("Price", LOG);
  await wizard.tick("Quarter");
  await wizard.control("checkbox", "Trend").uncheck();
  expect(await wizard.preview()).toContain("Clustered by Store (12 groups)");
  await wizard.press("Extra sheets");
  await wizard.tick("A sheet with every row");
  const report = await wizard.createReport();

  expectTerms(report, reference.elasticity.terms);
  const byRow = await wizard.sheetLike(/by row/i);
  const [actual, expected] = [byRow.column(/^Actual/), byRow.column(/^Expected/)];
  expectLikeR(
    expected.filter((value, row) => value !== null && actual[row] === null),
    reference.elasticity.forecasts,
  );
});

test("a pay review: the gap, who is furthest below expectation, and whether experience pays the same", async () => {
  const { gap, percent, lowest, expected, differs, raw, budgets } = reference.review;
  await wizard.open(sheetOf("pay", "Staff"));
  await wizard.press("Next");
  await wizard.press("Is there a gap between groups?");
  await wizard.press("Salary");
  await wizard.choose("The groups are in", "Gender");
  await wizard.tick("Grade", "Department", "Experience");
  await wizard.refine("Shape");
  await wizard.choose("Salary (the outcome)", LOG);
  const report = await wizard.createReport();

  expectLikeR(report.coefficient("Gender: Female"), gap);
  const [size, most, least] = percent.map((value) => `${(-value).toFixed(1)}%`);
  const answer = await wizard.answer();
  expect(answer.text).toMatch(new RegExp(`${size} lower.*${least.slice(0, -1)} to ${most}`));
  expectLikeR(
    answer
      .from("Gap")
      .numbers(/Female vs Male, as it stands/)
      .slice(0, 1),
    [raw],
  );
  const shortfalls = await wizard.sheetLike(/shortfalls/);
  expect(shortfalls.column("Name")[0]).toBe(lowest);
  expectLikeR(shortfalls.column(/^At the rate/).slice(0, 1), [expected]);
  const budget = async () => (await wizard.answer()).figure(/would bring/);
  const allowing = await budget();
  await wizard.enter("Allowed shortfall", 0);
  expectLikeR([allowing, await budget()], budgets);

  await wizard.refine("Effects that differ");
  await wizard.choose("Does the effect of", "Experience");
  await wizard.choose("differ by", "Gender");
  await wizard.press("Add to the model");
  expectLikeR((await wizard.createReport()).coefficient(/Female × Experience|Experience × Gender: Female/), differs);
});

test("a cost line from 18 months has every figure of the ToolPak's output", async () => {
  await wizard.open(sheetOf("costs", "Ledger"));
  await wizard.ask("Cost", "Volume");
  await wizard.undo("carrying over");
  await wizard.undo("The trend");
  const report = await wizard.createReport();

  expect(report.text).toMatch(/Newey-West|HAC/);
  const toolPak = report.from(/^As the ToolPak/);
  for (const [label, figures] of Object.entries(reference.toolPak))
    expectLikeR(toolPak.numbers(label), [figures].flat());
});

test("a pilot's lift has the right sign, although Trial and After come first in the alphabet", async () => {
  await wizard.open(sheetOf("stores", "Weekly"));
  await wizard.press("Next");
  await wizard.press("Did a change work?");
  await wizard.press("Units");
  await wizard.choose("Who got it is shown in", "Arm");
  await wizard.choose("Before and after are shown in", "Phase");
  await wizard.sees("Say which group did not get the change.");
  await wizard.choose("The control group, which did not get it, is", "Usual");
  expect(await wizard.chosen("The value that means before is")).toBe("Before");
  await wizard.tick("Price", "Promotion");
  await wizard.refine("Shape");
  await wizard.choose("Units (the outcome)", LOG);
  const report = await wizard.createReport();

  expectLikeR(report.coefficient("Arm: Trial × Phase: After"), reference.pilot);
  expect(report.text).toContain(`a lift of ${(100 * Math.expm1(reference.pilot[0])).toFixed(1)}%`);
});

test("one model for each of 200 products", async () => {
  await wizard.open(sheetOf("products", "Range"));
  await wizard.ask("Sold", "Price");
  await wizard.press("Report");
  await wizard.choose("A sheet with one model for each", "Product");
  await wizard.createReport();

  const groups = await wizard.sheetLike(/by Product/);
  expect(groups.column("Product").filter((name) => /^P\d+$/.test(name))).toEqual(Object.keys(reference.slopes));
  expectLikeR(
    groups.column("Price").filter((cell) => typeof cell === "number"),
    Object.values(reference.slopes),
  );
});

test("three specifications side by side, and again after new rows, a new name and reopening", async () => {
  const { rows, ...pay } = sheetOf("pay", "Staff");
  const cards = (hasText: string) => wizard.pane.locator("li > [role=group]", { hasText });
  const compareAll = async ({ experience: expected, gender }) => {
    await wizard.page("Saved models");
    await wizard.sees(/The data is as it was/);
    for (const box of await cards("The data is as it was").getByRole("checkbox").all()) await box.check();
    await wizard.press("Compare side by side");
    await wizard.sees("Added the sheet");
    const table = new Sheet(await playground().readSheet());
    for (const [estimate] of expected) expect(table.numbers("Experience")).toContainEqual(expect.closeTo(estimate, 6));
    const nested = table.numbers(/\) against /);
    expectLikeR(nested.slice(0, 1), [(gender[0] / gender[1]) ** 2]);
  };

  await wizard.open({ ...pay, rows: rows.slice(0, 201) });
  await wizard.ask("Salary", "Experience");
  await wizard.refine("Shape");
  await wizard.choose("Salary (the outcome)", "In its own units");
  await wizard.createReport();
  for (const driver of ["Gender", "Department"]) {
    await wizard.press("Change model");
    await wizard.tick(driver);
    await wizard.createReport();
  }
  await compareAll(reference.specifications.first200);

  await playground().write("Staff!A202", rows.slice(201));
  await playground().renameSheet("Staff", "People '26");
  await playground().insertColumns(2, 1, "People '26");
  await playground().saveAndReopen();
  for (const [at, expected] of reference.specifications.all.experience.entries()) {
    await wizard.page("Saved models");
    await cards("The data has changed").nth(at).getByRole("button", { name: "Rerun" }).click();
    expectLikeR((await wizard.written()).coefficient("Experience"), expected);
  }
  await compareAll(reference.specifications.all);
});

test("the drivers of churn, and a score for each customer on another sheet", async () => {
  await wizard.open(sheetOf("churn", "Customers"), sheetOf("prospects", "Prospects"));
  await wizard.ask("Status");
  await wizard.press("Tick all that suit");
  await wizard.sees("Say which value is the event.");
  await wizard.control("radio", "Left").check();
  expect(await wizard.chosen("Kind of model")).toBe("A yes or no (logit)");
  const report = await wizard.createReport();
  expectTerms(report, reference.leaving.terms);
  expect(report.text).toContain("percentage points");

  await wizard.press("Score another table");
  await wizard.press(/^Prospects/);
  await wizard.sees("Added the sheet");
  const scores = new Sheet(await playground().readSheet());
  expect(scores.column("Customer")).toEqual(reference.tables.prospects.Customer);
  expectLikeR(scores.column(/^Chance/), reference.leaving.scores);
});

test("whom to call: the gains on unseen rows, a cut-off to change, and the ranked list", async () => {
  const { gains, likeliest, highest, fromThirty } = reference.leaving;
  await wizard.open(sheetOf("churn", "Customers"));
  for (const button of ["Next", /^Who is likely to/, "Status", "Tick all that suit"]) await wizard.press(button);
  await wizard.control("radio", "Left").check();
  await wizard.undo("Tenure");
  await wizard.createReport();

  expect((await wizard.answer()).column("Cases").slice(0, 10)).toEqual(gains);
  await wizard.enter("Act from a chance of", 0.3);
  const answer = await wizard.answer();
  const [called, cases] = fromThirty;
  expect([/above the cut-off/, /are cases/, /benefit less/].map((caption) => answer.figure(caption))).toEqual([
    called,
    cases,
    20 * cases - 10 * called,
  ]);
  const ranked = await wizard.sheetLike(/ranked/);
  expect(ranked.column("Customer")[0]).toBe(likeliest);
  expectLikeR(ranked.column(/^Chance/).slice(0, 1), [highest]);
});

test("what each is worth: every row's value, the highest first", async () => {
  await wizard.open(sheetOf("pay", "Staff"));
  for (const button of ["Next", /^Who is likely to/, "Salary"]) await wizard.press(button);
  await wizard.tick("Grade", "Department", "Experience");
  await wizard.createReport();

  const ranked = await wizard.sheetLike(/ranked/);
  expect(ranked.column("Name")).toHaveLength(240);
  expect(ranked.column("Name").slice(0, 20)).toEqual(reference.worth.names);
  expectLikeR(ranked.column("Predicted Salary").slice(0, 20), reference.worth.values);
});

test("what the spending brought in: ranges that hold the truth, and R's figures at the true shapes", async () => {
  const { truth, atTrueShapes } = reference.spending;
  const { rows, ...sheet } = sheetOf("adverts", "Weekly");
  await wizard.open({ ...sheet, rows: rows.map((row) => row.map((cell) => cell || null)) });
  for (const button of ["Next", "What did the spending bring in?", "Sales"]) await wizard.press(button);
  expect((await wizard.createReport()).text).toContain("104 used");
  const channels = async () => (await wizard.answer()).from("Channel").rows.map((row) => row.filter(Boolean));
  const amountOf = (text: string) => Number(text.replaceAll(",", ""));
  for (const [channel, amount] of Object.entries(truth)) {
    const likely = (await channels()).find(([name]) => name === channel)[3];
    expect(likely.split(" to ").map((end) => amountOf(end) < amount)).toEqual([true, false]);
  }

  await wizard.refine("The formula");
  const formula = wizard.control("textbox", "Formula");
  await formula.fill("Sales ~ saturate(carry(TV, 0.5), 200) + saturate(carry(Search, 0.2), 60)");
  await formula.press("Enter");
  await wizard.press("Question");
  await wizard.undo("carrying over");
  await wizard.createReport();
  for (const [channel, amount] of Object.entries(atTrueShapes))
    expect(amountOf((await channels()).find(([name]) => name === channel)[2])).toBe(Math.round(amount));
});
