import fc from "fast-check";
import { attempt } from "../../src/core/refusal";
import { buildReport } from "../../src/report/build";
import { buildScores } from "../../src/report/scoring";
import { onSheet } from "../support/cells";
import { startExcel } from "../support/excel";
import {
  CONTEXT,
  expectOnePage,
  listOf,
  madeUp,
  paneTable,
  report,
  requestOf,
  rowAfter,
  rowsOf,
  sampleTable,
  sectionOf,
} from "./support";

const churn = sampleTable("Churn");
const stores = sampleTable("Store sales");
const PANEL = "cluster=Store; time=Week; panel=Store; absorb=Store";

const headingsOf = (plan) =>
  plan.styles.filter(({ style }) => style.fontSize === 13).map(({ area }) => rowsOf(plan)[area.row][0]);

const formatAt = (plan, row, column) =>
  plan.styles.findLast(
    ({ area, style }) =>
      style.numberFormat &&
      row >= area.row &&
      row < area.row + area.rows &&
      column >= area.column &&
      column < area.column + area.columns,
  )?.style.numberFormat;

/** What no sheet may hold, whatever the data. */
function expectSound(plan) {
  const cells = plan.blocks.flatMap((block) => block.cells.flat());
  const texts = [
    ...cells.map((cell) => cell?.formula ?? cell),
    ...plan.charts.flatMap((chart) => [chart.title, ...chart.series.map(({ name }) => name)]),
  ];
  expect(texts.filter((cell) => /NaN|undefined|Infinity|∞|\[object/i.test(String(cell)))).toEqual([]);
  for (const { min, max } of plan.charts.flatMap(({ kind, xAxis, yAxis }) => (kind ? [yAxis] : [xAxis, yAxis])))
    expect(max - min).toBeGreaterThan(0);
  for (const { values } of plan.longColumns) expect(values.some((value) => Math.abs(value) === Infinity)).toBe(false);
}

test("a report has its parts in order, with nothing but built-in formulas", () => {
  const progress = [];
  const [, plan] = buildReport(sampleTable("Pay"), requestOf("Salary ~ Experience + Gender"), CONTEXT, (share) =>
    progress.push(share),
  ).sheets;
  expect(plan.name).toBe("Salary details");
  expect(headingsOf(plan)).toEqual([
    "What this says",
    "Can I trust it?",
    "Shares",
    "Coefficients",
    "F-tests",
    "Charts",
    "What if",
    "Unusual rows",
    "As the ToolPak shows it",
    "Reproduce",
  ]);
  expect(rowAfter(sectionOf(plan, "Coefficients"), "Gender: Female")).toEqual(["base"]);
  const called = plan.blocks
    .flatMap(({ cells }) => cells.flat())
    .flatMap((cell) => cell?.formula?.match(/[A-Z][A-Z.\d]*(?=\()/g) ?? []);
  expect([...new Set(called)].sort().join(" ")).toBe(
    "EXACT EXP IF IFERROR ISNUMBER MAX MIN MMULT NA OR SQRT SUMPRODUCT",
  );
  expect(progress).toEqual(progress.toSorted());
  expect(progress.at(-1)).toBe(1);
});

test.each([
  ["Churned ~ Tenure + Contract", "model=logit", "How often it is right"],
  ["Churned ~ Tenure", "model=probit", "How often it is right"],
  ["Plan ~ Household*Autopay", "model=multinomial", "How often it is right"],
  ["[Support calls] ~ Tenure + Autopay", "model=poisson", "Effects"],
  ["[Support calls] ~ Tenure + Autopay", "model=poisson; absorb=Plan", "Effects"],
  ["[Support calls] ~ Tenure + Autopay", "model=negbin", "Effects"],
  ["[Monthly fee] ~ Tenure + Plan", "model=gamma", "Effects"],
  ["Household ~ Tenure + Autopay", "model=ordered", "How often it is right"],
  ["Tenure / 100 ~ Plan", "model=logit", "Effects"],
  ["Churned ~ Tenure", "model=logit; counts=Household", "How often it is right"],
  ["Tenure / 100 ~ Plan", "model=logit; trials=Household", "How often it is right"],
  ["Extras ~ Tenure + Plan", "model=tobit", "Effects"],
  ["[Monthly fee] ~ Tenure + Plan", "model=truncated", "Tests"],
  ["Extras ~ [Monthly fee]", "endogenous=Monthly fee; instruments=Plan", "First stage"],
  ["[Monthly fee] ~ Tenure + Plan", "model=quantile; quantile=0.9", "F-tests"],
  ["Extras ~ Tenure + Plan", "model=ridge", "F-tests"],
  ["Extras ~ Tenure + Plan", "model=fgls", "F-tests"],
  ["Extras ~ Tenure + Plan", "model=cochrane", "F-tests"],
  ["Extras ~ Tenure + Plan", "model=prais", "F-tests"],
])("%s with %s is whole, and Excel takes it", async (formula, options, section) => {
  const { answer, sheets } = report(churn, formula, options, { identifier: "Customer", extras: { byRow: true } });
  expectOnePage(answer);
  [answer, ...sheets].forEach(expectSound);
  expect(headingsOf(sheets[0])).toEqual(expect.arrayContaining([section, "What if", "Unusual rows", "Reproduce"]));
  expect(rowsOf(sheets[0]).flat().join(" ")).not.toMatch(/could not be|Not made/);
  expect(await startExcel({ Data: [] }).workbook.writeSheets(sheets.slice(0, 1))).toHaveLength(1);
});

test("no number is shown as zero when it is not, whatever the units", () => {
  const grid = madeUp(80, (random) => {
    const [big, tiny] = [random.normal(5e9, 1e9), random.normal(0, 1e-7)];
    return { big, tiny, plain: random.normal(), y: 3e-9 * big + 2e7 * tiny + random.normal() };
  });
  const [plan] = report(grid, "y ~ big + tiny + plain").sheets;
  const hidden = plan.blocks[0].cells.flatMap((cells, row) =>
    cells.filter((cell, at) => {
      const decimals = /^#,##0\.?(0*)$/.exec(formatAt(plan, row, at + 1))?.[1].length;
      return typeof cell === "number" && cell !== 0 && decimals !== undefined && Number(cell.toFixed(decimals)) === 0;
    }),
  );
  expect(hidden).toEqual([]);
});

test("a chart of many rows is thinned, keeps the extremes, and says so", () => {
  const grid = madeUp(20_000, (random, at) => ({
    x: random.normal(),
    z: random.normal(),
    y: at === 12_345 ? 77 : random.normal(),
  }));
  const [plan] = report(grid, "y ~ x + z").sheets;
  const [{ y }] = plan.charts.find(({ title }) => title.startsWith("Actual")).series;
  expect(y.rows).toBeLessThan(1100);
  expect(plan.blocks.find(({ column }) => column === y.column).cells.flat()).toContain(77);
  expect(sectionOf(plan, "Charts").flat().join(" ")).toContain("of the 20,000 rows, the extremes among them");
});

test("blank outcomes are forecast on the report, and all of them on the sheet by row", () => {
  const { sheets } = report(stores, "ln(Sales) ~ ln(Price) + Promotion", PANEL, { extras: { byRow: true } });
  const [name, row, ...figures] = sectionOf(sheets[0], "Rows left blank")[1];
  const list = listOf(sheets[1]);
  const at = list.Status.indexOf("Forecast");
  expect([name, row]).toEqual(["Store 101, 2026-07-06", list["Sheet row"][at]]);
  expect(figures).toEqual(["Expected Sales", "Lower 95%", "Upper 95%"].map((heading) => list[heading][at]));
  expect(list.Status.filter((status) => status === "Forecast")).toHaveLength(128);
});

test("200 products each get a model, though each is one cluster, and one with too few rows says so", () => {
  const grid = madeUp(199 * 12 + 1, (random, at) => {
    const [product, Price] = [Math.floor(at / 12), 1 + random.uniform()];
    return {
      Product: `P${product + 100}`,
      Week: at % 12,
      Price,
      Units: Price ** -(1 + product / 100) * Math.exp(random.normal(0, 1e-6)),
    };
  });
  const options = "cluster=Product; absorb=Product; panel=Product; time=Week";
  const [, plan] = report(grid, "ln(Units) ~ ln(Price)", options, { extras: { byGroup: "Product" } }).sheets;
  const list = listOf(plan);
  expect(list["ln(Price)"]).toEqual([
    ...Array.from({ length: 199 }, (_, at) => expect.closeTo(-1 - at / 100, 4)),
    null,
  ]);
  expect(list.Note.at(-1)).toContain("only 1 usable row");
  expect(plan.blocks[1].cells[0][0]).toContain("Newey-West");
});

test("another table is scored by its headers, and a row that cannot be says why", () => {
  const request = requestOf("Churned ~ Tenure + Contract", "model=logit", { identifier: "Customer" });
  const cells = onSheet([
    ["Contract", "Account", "tenure"],
    ["Two years", "A", 60],
    ["monthly", "B", 2],
    ["Lifetime", "C", 5],
    ["Monthly", "D", 200],
  ]);
  const list = listOf(buildScores(churn, request, cells, CONTEXT));
  expect(list).toMatchObject({ Account: ["A", "B", "C", "D"], Rank: [2, 1, null, 3] });
  expect(list.Note).toEqual([
    null,
    null,
    expect.stringContaining('"Lifetime"'),
    expect.stringContaining("outside the range"),
  ]);
});

test("with filtered rows there is no formula to repeat the model, and no live sheet", () => {
  const table = { ...churn, skipped: [{ reason: "hidden", rows: Int32Array.of(3, 4) }] };
  const { sheets } = report(table, "Extras ~ Tenure", "", { extras: { live: true } });
  expect(sheets).toHaveLength(1);
  expect(rowAfter(rowsOf(sheets[0]), "Live tables")).toEqual([expect.stringContaining("filtered")]);
  expect(sectionOf(sheets[0], "Reproduce").flat().join(" ")).not.toMatch(/=OLS|lm\(/);
});

test("a part that cannot be made says why, and the rest stand", () => {
  const [plan] = report(stores, "Sales ~ Price", "", {
    goal: { kind: "change", group: "Group", control: "Control", period: "Period", before: { level: "Before" } },
  }).sheets;
  expect(sectionOf(plan, "Before and after")).toEqual([
    [expect.stringContaining("could not be made. The lift cannot be measured")],
  ]);
  expect(rowAfter(sectionOf(plan, "Coefficients"), "Price")[0]).toBeLessThan(0);
});

test("any small, degenerate table ends in a refusal or a sound report", () => {
  const number = fc.oneof(fc.integer({ min: 0, max: 3 }), fc.integer({ min: 1, max: 40 }));
  const row = fc.tuple(
    fc.option(number, { freq: 12 }),
    number,
    fc.integer({ min: 0, max: 1 }),
    fc.constantFrom("a", "b", "c"),
    fc.constantFrom("No", "Yes"),
  );
  const formula = fc.tuple(
    fc.constantFrom("y", "y", "ln(y)", "h", "diff(y)"),
    fc.constantFrom(
      "1",
      "x",
      "x - 1",
      "x + x^2",
      "g*x",
      "g*z",
      "g + I(0*x)",
      "x + I(2*x)",
      "lag(x) + z",
      "poly(x, 3)",
      "g:z",
      "sqrt(x)*z",
      "bin(x, 2, 9)*z",
    ),
  );
  const options = fc.constantFrom(
    ...[
      "",
      "se=robust",
      "se=HAC",
      "cluster=g",
      "absorb=h",
      "absorb=g; se=robust",
      "weights=x",
      "panel=g",
      "endogenous=x; instruments=h",
    ],
    ...["logit", "multinomial", "poisson", "tobit", "quantile", "ridge", "fgls", "cochrane"].map(
      (model) => `model=${model}`,
    ),
  );
  const goal = fc.constantFrom(
    { kind: "drivers" },
    { kind: "gap", group: "g" },
    { kind: "change", group: "g", control: "b", period: "z", before: { level: "1" } },
  );
  let made = 0;
  fc.assert(
    fc.property(
      fc.array(row, { minLength: 2, maxLength: 25, size: "max" }),
      formula,
      options,
      goal,
      (rows, sides, chosen, aim) => {
        const more = {
          goal: aim,
          identifier: "g",
          tests: [{ kind: "evenlySpaced", variable: "g" }],
          extras: { byRow: true, byGroup: "g", live: true },
        };
        const { value } = attempt(() =>
          report(paneTable([["y", "x", "z", "g", "h"], ...rows]), sides.join(" ~ "), `invalid=drop; ${chosen}`, more),
        );
        if (value) [value.answer, ...value.sheets].forEach(expectSound);
        if (value) expectOnePage(value.answer);
        made += value ? 1 : 0;
      },
    ),
    { numRuns: 200, seed: 5 },
  );
  expect(made).toBeGreaterThan(80);
});

test("what-if calls a prediction over an exposure a total, and takes TRUE or FALSE", () => {
  const grid = madeUp(90, (random, at) => ({
    Years: 1 + (at % 4),
    Member: at % 3 > 0,
    Claims: random.count(1 + (at % 4)),
  }));
  const rows = sectionOf(report(grid, "Claims ~ Member", "model=poisson; exposure=Years").sheets[0], "What if");
  expect(rows.map(([label]) => label)).toContain("Predicted Claims");
  expect(rowAfter(rows, "Member").slice(0, 2)).toEqual([true, "FALSE or TRUE"]);
});
