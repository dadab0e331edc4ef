import fc from "fast-check";
import { sum } from "../../src/core/numeric/vectors";
import { waterfallChart } from "../../src/sheet/charts/bars";
import { timeChart } from "../../src/sheet/charts/lines";
import { axisFor } from "../../src/sheet/charts/scale";
import { answerSheet } from "../../src/sheet/layout/answer-sheet";
import { headings, text, whole } from "../../src/sheet/layout/cells";
import { Workings } from "../../src/sheet/layout/workings";
import { calendarDate, serialOf } from "../../src/core/data/dates";
import { startExcel } from "../support/excel";
import { expectOnePage, report, rowsOf, sampleTable } from "./support";

const CHANGE = { kind: "change", group: "Group", control: "Control", period: "Period", before: { level: "Before" } };
const FRAME = { question: "Why?", origin: "", checks: [], notes: [] };

const cellsAt = (blocks, { column }) => blocks.find((block) => block.column === column).cells.flat();

test.each([
  ["Pay", "Salary ~ Experience + Gender", "", { kind: "drivers" }, "What drives Salary?"],
  ["Pay", "Salary ~ Experience", "", { kind: "drivers" }, "What drives Salary?"],
  ["Churn", "Churned ~ Tenure + Contract + Plan", "model=logit", { kind: "drivers" }, "What drives Churned?"],
  [
    "Pay",
    "ln(Salary) ~ Experience + Gender",
    "",
    { kind: "gap", group: "Gender" },
    "Is there a gap in Salary by Gender?",
  ],
  ["Store sales", "Sales ~ Group*Period", "time=Week; panel=Store", CHANGE, "Did the change move Sales?"],
  ["Store sales", "Sales ~ Group*Period", "", CHANGE, "Did the change move Sales?"],
])("%s, %s: the answer is one page with its chart in view, and leads to the details", async (...given) => {
  const [sample, formula, options, goal, question] = given;
  const { answer, sheets, sentences } = report(sampleTable(sample), formula, options, { goal });
  expectOnePage(answer);
  expect(rowsOf(answer).flat().slice(0, 3)).toEqual([question, expect.stringContaining("Data!"), sentences[0]]);
  expect(answer.charts).toHaveLength(1);
  const above = answer.rowHeights.slice(0, answer.charts[0].area.row).map(({ height }) => height);
  expect(sum(above)).toBeLessThan(200);

  const { workbook, host } = startExcel({ Data: [], [sheets[0].name]: [] });
  const omissions = [];
  const written = await workbook.writeSheets([answer, ...sheets], { onOmission: (one) => omissions.push(one) });
  const { layout } = host.book.sheet(written[0].id);
  expect(omissions).toEqual([]);
  expect(host.book.selection.sheetId).toBe(written[0].id);
  expect(layout).toMatchObject({ pagesWide: 1, pagesTall: 1, links: [{ target: { sheetId: written[1].id } }] });
  expect(layout.charts[0].kind).toBe(answer.charts[0].kind);
});

test("the notes name the filter, the decisions and the columns left out, and only checks that need attention are shown", () => {
  const skipped = [{ name: "Employee", reason: "identifier" }];
  const { answer, trust } = report(sampleTable("Pay"), "Salary ~ Experience", "where=Gender:Female", {
    skipped,
    decisions: [{ kind: "log", says: "Took logs." }],
  });
  const words = rowsOf(answer).flat().join("\n");
  expect(words).toMatch(/Only where Gender is “Female”\. Took logs\..*Columns left out: Employee\./);
  for (const { title, verdict } of trust) expect(words.includes(title)).toBe(verdict !== "fine");
});

test("a long table gives way, keeps its total, and says so", () => {
  const rows = Array.from({ length: 90 }, (_, at) => [text(`Row ${at}`), whole(at)]);
  const table = { header: headings("Row", "Value"), rows, total: [text("Total"), whole(4005)] };
  const plan = answerSheet("A", FRAME, () => ({ sentences: ["Word ".repeat(200)], table }));
  expectOnePage(plan);
  expect(rowsOf(plan)).toContainEqual(["Total", 4005]);
  expect(rowsOf(plan).flat()).toContainEqual(expect.stringMatching(/^Shows the first \d+ of 90/));
});

test("formulas read an input wherever the page puts it", () => {
  const plan = answerSheet("A", FRAME, (workings) => ({
    sentences: ["So."],
    inputs: [{ label: "Cost", cell: workings.input(whole(7)).cell }],
  }));
  const row = plan.blocks[0].cells.findIndex(([label]) => label === "Cost") + 1;
  expect(plan.blocks[1].cells).toEqual([[{ formula: `=IF(ISNUMBER($C$${row}),$C$${row},NA())` }]]);
});

test("each step of a waterfall is drawn from where the last ended, on either side of zero", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }).filter(Boolean), { minLength: 1, maxLength: 6 }), (steps) => {
      const workings = new Workings(0);
      const bars = steps.map((value) => ({ label: "", value }));
      const { series } = waterfallChart(workings, bars, { title: "" }).chart;
      steps.forEach((value, at) => {
        const tops = { up: 0, down: 0 };
        const painted = series.flatMap(({ y, fill }) => {
          const size = cellsAt(workings.blocks(), y)[at];
          const side = size < 0 ? "down" : "up";
          const ends = [tops[side], (tops[side] += size)];
          return fill === "solid" && size !== 0 ? ends : [];
        });
        const start = sum(steps.slice(0, at));
        expect([Math.min(...painted), Math.max(...painted)]).toEqual([start, start + value].sort((a, b) => a - b));
      });
    }),
    { seed: 3 },
  );
});

test.each([
  [1, 30, { base: "days", ticks: "days" }, 7],
  [7, 60, { base: "days", ticks: "months" }, 2],
  [30.44, 144, { base: "months", ticks: "years" }, 2],
])("periods %s days apart get ticks on whole units", (days, count, units, majorUnit) => {
  const dates = Array.from({ length: count }, (_, at) => serialOf(2010, 1, 15) + Math.round(at * days));
  const lines = [{ name: "A", values: dates, look: { color: "#000000" } }];
  const { xAxis } = timeChart(new Workings(0), { title: "", periods: { dates, dateOffset: 0 }, lines });
  expect(xAxis).toMatchObject({ dates: units, majorUnit });
});

test("dates on a scatter chart get a tick in each January", () => {
  const { min, max, majorUnit, numberFormat } = axisFor("", [[serialOf(2009, 1, 1), serialOf(2020, 12, 1)]], "date");
  const ticks = Array.from({ length: Math.round((max - min) / majorUnit) + 1 }, (_, at) =>
    calendarDate(min + at * majorUnit),
  );
  expect([numberFormat, new Set(ticks.map(({ month }) => month))]).toEqual(["yyyy", new Set([1])]);
});
