import { SAMPLES } from "../../src/samples";
import { usePlayground } from "./harness";

const playground = usePlayground();

const formatsOf = (row: number, columns: number[]) =>
  playground().withHost(
    ({ book }, [row, columns]) => columns.map((column) => book.sheets[0].style(row, column).numberFormat),
    [row, columns],
  );

test("a CSV file arrives as Excel would hold it", async () => {
  const lines = [
    "\uFEFFWeek,Store,Sales,Share,Open,Note",
    '2025-01-06,007,"$1,200.50",12.5%,TRUE,"Zürich, ""Nord"""',
    "1/13/2025,8,(300),,false,=1+1",
    "",
    'soon,NA,#N/A,1e-3,"3,5","two\nlines"',
  ];
  await playground().openFile({ name: "Q1: sales.CSV", content: `${lines[0]}\n${lines.slice(1).join("\r\n")}\r\n` });
  expect(await playground().readSheet("Q1 sales")).toEqual([
    ["Week", "Store", "Sales", "Share", "Open", "Note"],
    [45663, 7, 1200.5, 0.125, true, 'Zürich, "Nord"'],
    [45670, 8, -300, null, false, "=1+1"],
    [null, null, null, null, null, null],
    ["soon", "NA", { error: "#N/A" }, 0.001, "3,5", "two\nlines"],
  ]);
  expect(await formatsOf(1, [0, 3])).toEqual([expect.stringMatching(/d/), expect.stringMatching(/%/)]);
});

test("with semicolons between fields, a decimal comma is left as text and never read as thousands", async () => {
  await playground().openFile({ name: "de.csv", content: "Preis;Menge\n1,250;3\n2,5;4\n" });
  expect(await playground().read("A2:B3")).toEqual([
    ["1,250", 3],
    ["2,5", 4],
  ]);
});

test("an Excel workbook keeps its sheets, dates, texts, errors, formats, tables and hidden rows", async () => {
  await playground().openFile("test/reference/workbook.xlsx");
  expect(await playground().sheetNames()).toEqual(["Orders 2025", "Notes"]);
  expect(await playground().read("A4:D6")).toEqual([
    [45663, "001", 0.125, true],
    [45670, " West ", { error: "#N/A" }, false],
    [45677, "=1+1", expect.closeTo(1 / 3, 14), true],
  ]);
  expect(await formatsOf(3, [0, 2])).toEqual(["yyyy-mm-dd", "0.0%"]);
  expect(await playground().layout()).toMatchObject({
    merges: [{ row: 0, column: 0, rows: 1, columns: 4 }],
    hiddenRows: [{ first: 4, count: 1 }],
  });
  await playground().write("Notes!C1", [[{ formula: "=COUNT(Orders[Share])" }]]);
  expect(await playground().read("Notes!B1:C1")).toEqual([[0.25, 2]]);
});

test("a damaged file is explained, and the open workbook stays", async () => {
  await playground().openSheets({ name: "Mine", rows: [["kept"]] });
  await playground().openFile({ name: "broken.xlsx", content: "not a workbook" });
  expect(await playground().page.innerText("#message")).toMatch(/^broken\.xlsx could not be opened/);
  expect(await playground().readSheet("Mine")).toEqual([["kept"]]);
});

test.each(SAMPLES.map((sample) => [sample.name, sample] as const))(
  "the menu opens the sample %s",
  async (name, sample) => {
    await playground().page.selectOption("#samples", name);
    expect(await playground().readSheet(name)).toEqual(sample.rows());
  },
);
