import type { SheetPlan } from "../../src/plan/plan";
import { usePlayground } from "./harness";

const playground = usePlayground();

const column = (at: number) => ({ row: 0, column: at, rows: 3, columns: 1 });

const PLAN: SheetPlan = {
  name: "Plan",
  blocks: [
    {
      row: 0,
      column: 0,
      cells: [
        ["001", "=1+1", "#N/A"],
        [2, { formula: "=A2*10" }, "Go"],
      ],
    },
    {
      row: 0,
      column: 10,
      cells: [
        [1, 5],
        [2, { formula: "=B2" }],
        [3, null],
      ],
    },
  ],
  longColumns: [],
  styles: [],
  columnWidths: [],
  rowHeights: [],
  merges: [],
  hiddenColumns: [{ first: 10, count: 2 }],
  collapsedRows: [],
  dropDowns: [],
  links: [{ row: 1, column: 2, target: { sheetName: "Data", row: 1, column: 1 } }],
  charts: [
    {
      title: "Two points",
      area: { row: 4, column: 1, rows: 12, columns: 6 },
      xAxis: {},
      yAxis: {},
      series: [{ name: "Rows", x: column(10), y: column(11), color: "#1F5FA8", marker: { size: 5 } }],
    },
  ],
};

beforeEach(async () => {
  await playground().openSheets({
    name: "Data",
    rows: [
      ["a", "b"],
      [1, 2],
    ],
  });
  await playground().writePlans(PLAN);
});

test("a written sheet keeps its text as text, and its formulas follow an edit", async () => {
  await playground().type("A2", "7");
  await playground().write("D1", [[{ formula: "=SUMPRODUCT(--ISTEXT(A1:C1))" }]]);
  expect(await playground().read("A1:D2")).toEqual([
    ["001", "=1+1", "#N/A", 3],
    [7, 70, "Go", null],
  ]);
});

test("a chart is drawn from hidden cells, over its own cells, on its own sheet only", async () => {
  const chart = playground().page.getByRole("figure", { name: "Two points" });
  expect(await chart.locator("circle").count()).toBe(2);
  const [cells, box] = [await playground().page.locator("#charts").boundingBox(), await chart.boundingBox()];
  expect([box.x - cells.x, box.y - cells.y, box.width, box.height]).toEqual([64, 4 * 20, 6 * 64, 12 * 20]);
  await playground().select("Data!A1");
  expect(await chart.count()).toBe(0);
});

test("a link leads to its cell", async () => {
  await playground().click("C2");
  expect(await playground().activeSheet()).toBe("Data");
  expect(await playground().withHost(({ book }) => book.selection.areas)).toEqual([
    { row: 1, column: 1, rows: 1, columns: 1 },
  ]);
});

test("the simulated Excel follows hidden rows, deleted sheets and a cell being edited", async () => {
  await playground().hideRows(1, 2, "Data");
  await playground().deleteSheet("Plan");
  expect(await playground().sheetNames()).toEqual(["Data"]);
  expect((await playground().layout()).hiddenRows).toEqual([{ first: 1, count: 2 }]);

  const isEditing = () => playground().withHost(({ switches }) => switches.editingCell);
  await playground().click("D1");
  await playground().page.keyboard.type("half");
  expect(await isEditing()).toBe(true);
  await playground().page.keyboard.press("Escape");
  await playground().idle();
  expect(await isEditing()).toBe(false);
});
