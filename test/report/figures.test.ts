// The figures that only a report shows, against R's.
import { fitModel } from "../../src/core/model/model";
import { buildComparison } from "../../src/report/comparison";
import { rankingOf } from "../../src/tables/ranking";
import { classificationTable } from "../../src/tables/classification";
import { unseenScores } from "../../src/tables/unseen/predictions";
import { moversOf } from "../../src/tables/movers";
import { overlapTable } from "../../src/tables/overlap";
import R from "../reference/report.json";
import { CONTEXT, listOf, madeUp, paneTable, preview, report, requestOf, rowAfter, sectionOf } from "./support";

const table = paneTable(R.data);
const sectionIn = (title, ...request) => sectionOf(report(table, ...request).sheets[0], title);

/** Equal to seven significant digits. */
const near = (values) =>
  values.map((value) =>
    typeof value === "number" ? expect.closeTo(value, 7 - Math.ceil(Math.log10(Math.abs(value)))) : value,
  );

const PAY = "ln(Pay) ~ Years + Rating + Team";

test("the ToolPak's figures are all there, classical whatever the report's errors, and folded away", () => {
  const [plan] = report(table, "Pay ~ Years", "se=HC3; level=0.9").sheets;
  const rows = sectionOf(plan, "As the ToolPak shows it");
  const statistics = ["Multiple R", "R Square", "Adjusted R Square", "Standard Error", "Observations"];
  expect(statistics.flatMap((label) => rowAfter(rows, label))).toEqual(near(R.toolPak.statistics));
  expect(rowAfter(rows, "ANOVA")).toEqual(["df", "SS", "MS", "F", "Significance F"]);
  expect(rowAfter(rows, "Regression").slice(0, 4)).toEqual(near(R.toolPak.regression.slice(0, 4)));
  expect(rowAfter(rows, "Regression")[4] / R.toolPak.regression[4]).toBeCloseTo(1, 5);
  expect(rowAfter(rows, "").slice(4)).toEqual(["Lower 95%", "Upper 95%", "Lower 90.0%", "Upper 90.0%"]);
  expect(rowAfter(rows, "Years").toSpliced(3, 1)).toEqual(near(R.toolPak.years.toSpliced(3, 1)));
  const [{ first, count }] = plan.collapsedRows;
  expect(plan.blocks[0].cells.slice(first, first + count).map(([label]) => label)).toEqual(
    expect.arrayContaining(["SUMMARY OUTPUT", "Years"]),
  );
});

test("those paid furthest below expectation are named, and linked to their cells", () => {
  const [plan] = report(table, PAY, "", { identifier: "Name" }).sheets;
  expect(sectionOf(plan, "Unusual rows").slice(1, 6)).toEqual(R.furthestBelow.map(near));
  expect(plan.links[0].target).toEqual({
    sheetName: "Data",
    row: R.furthestBelow[0][1] - 1,
    column: R.data[0].indexOf("Pay"),
  });
});

test("the sheet by row has the same figures, and the indicator columns", () => {
  const list = listOf(report(table, PAY, "", { identifier: "Name", extras: { byRow: true } }).sheets[1]);
  const at = list.Name.indexOf(R.furthestBelow[0][0]);
  const headings = [
    "Name",
    "Sheet row",
    "Actual Pay",
    "Expected Pay",
    "Gap",
    "Gap %",
    "Surprise (studentized residual)",
    "Influence (Cook's distance)",
  ];
  expect(headings.map((heading) => list[heading][at])).toEqual(near(R.furthestBelow[0]));
  expect(list["Team: B"]).toEqual(R.data.slice(1).map(([, team]) => Number(team === "B")));
});

test("the analyst's own tests are made, and one that cannot be leaves the rest", () => {
  const tests = [
    { kind: "joint", variables: ["Rating", "Team"] },
    { kind: "equal", terms: ["Years", "Gone"], variables: ["Years"] },
    { kind: "evenlySpaced", variable: "Rating" },
  ];
  const rows = sectionIn("F-tests", PAY, "", { tests });
  expect(rowAfter(rows, "Do Rating and Team matter together?").slice(0, 2)).toEqual(near([R.joint, 3]));
  expect(rowAfter(rows, "Is each step of Rating worth the same?").slice(0, 2)).toEqual(near([R.evenlySpaced, 2]));
  expect(rowAfter(rows, "Is the effect of Years the same as that of Gone?")).toEqual([
    expect.stringMatching(/^Not tested.*"Gone"/),
  ]);
});

test("overlap is among the variables, whatever curves and interactions they have", () => {
  const model = fitModel(table, "Pay ~ Years + Years^2 + Age*Rating", {});
  const overlaps = overlapTable(model, moversOf(model));
  expect(overlaps.map(({ vif }) => vif)).toEqual(near(R.vif));
  expect(overlaps[0].partners().map(({ expression }) => expression.name)).toEqual(["Age"]);
});

describe("a yes/no model", () => {
  const request = ["Left ~ Rating + Team", "model=logit"];

  test("gives percentage points first and odds ratios second", () => {
    const rows = sectionIn("Effects", ...request);
    expect(rowAfter(rows, "Driver").filter((heading) => /points|ratio/.test(heading))).toEqual([
      "Percentage points",
      "Odds ratio",
    ]);
    expect(rowAfter(rows, "Rating, up 1").slice(4, 7)).toEqual(near(R.oddsRatio));
  });

  test("is classified on unseen rows, beside the rate from guessing", () => {
    const rows = sectionIn("How often it is right", ...request);
    const model = fitModel(table, request[0], { model: "logit" });
    expect(classificationTable(model)).toEqual(R.classification);
    expect(["No", "Yes"].map((level) => rowAfter(rows, level).slice(0, 2))).toEqual(
      classificationTable(model, unseenScores(model).predicted),
    );
    const commoner = Math.max(...R.classification.map(([a, b]) => a + b));
    expect(rows.find(([label]) => label.startsWith("Right by always guessing"))[1]).toBe(commoner / 120);
  });

  test("has the area under its ROC curve, ties counting half, and calibration groups in order", () => {
    const { area, calibration, hits, falseAlarms } = rankingOf(fitModel(table, request[0], { model: "logit" }));
    expect([area]).toEqual(near([R.rocArea]));
    expect([hits.at(-1), falseAlarms.at(-1)]).toEqual([1, 1]);
    const chances = calibration.map(({ predicted }) => predicted);
    expect(chances).toEqual(chances.toSorted((a, b) => b - a));
  });
});

test("the first stage has the model's own kind of standard error", () => {
  const rows = sectionIn("First stage", "Pay ~ Age + Rating", "endogenous=Age; instruments=Offer; se=HC1");
  expect(rowAfter(rows, "Offer").slice(0, 2)).toEqual(near(R.firstStage));
});

test("each group has its own model", () => {
  const [, plan] = report(table, "Pay ~ Years", "", { extras: { byGroup: "Team" } }).sheets;
  const years = plan.blocks.at(-1).cells[0].indexOf("Years");
  expect([years, years + 1].map((column) => plan.longColumns[column].values[1])).toEqual(near(R.teamB));
});

describe("a comparison", () => {
  const compare = (data, ...formulas) =>
    buildComparison(
      data,
      formulas.map((formula, at) => ({ name: `Model ${at + 1}`, request: requestOf(formula, "") })),
      CONTEXT,
    );

  test("tests nested models, and prefers the lower AIC", () => {
    const plan = compare(table, "ln(Pay) ~ Years", PAY);
    expect(rowAfter(sectionOf(plan, "Coefficients"), "AIC")).toEqual(near(R.aic));
    expect(
      rowAfter(sectionOf(plan, "Does the larger model do better?"), "Model 2 against Model 1").slice(0, 2),
    ).toEqual(near([R.joint, 3]));
    expect(sectionOf(plan, "What this says")[0][0]).toMatch(/^“Model 2” strikes the best balance/);
  });

  test.each([
    [0.95, "There is clear evidence", true],
    [0.99, "There is no clear evidence", false],
  ])("judges at the models' level of %d, as their own report does", (level, verdict, isClear) => {
    // The noise is ±1 and at right angles to x, so t = 0.35 √38 and p = 0.037.
    const data = paneTable(
      madeUp(40, (_, at) => ({ x: at & 1 ? 1 : -1, y: (at & 1 ? 0.35 : -0.35) + (at & 2 ? 1 : -1) })),
    );
    const requests = ["y ~ 1", "y ~ x"].map((formula) => ({ name: formula, request: requestOf(formula, { level }) }));
    const plan = buildComparison(data, requests, CONTEXT);
    expect(sectionOf(plan, "What this says")[1][0]).toContain(`${verdict} that it does better (p = 0.037).`);
    const row = plan.blocks[0].cells.findIndex(([label]) => label === "x");
    expect(plan.styles.some(({ area, style }) => style.bold && area.row <= row && row < area.row + area.rows)).toBe(
      isClear,
    );
    expect(preview(data, "y ~ x", { level }).coefficients[1].evidence === "clear").toBe(isClear);
  });

  test("uses the rows that all can use, and gives no AIC across different outcomes", () => {
    const gaps = R.data.map((row, at) => (at % 10 === 1 ? row.with(2, null) : row));
    const plan = compare(paneTable(gaps), "Pay ~ Years", PAY);
    const rows = sectionOf(plan, "Coefficients");
    expect([rowAfter(rows, "Rows used"), rowAfter(rows, "AIC")]).toEqual([[108, 108], undefined]);
    expect(sectionOf(plan, "Does the larger model do better?")).toEqual([[expect.stringContaining("no F-test")]]);
  });
});
