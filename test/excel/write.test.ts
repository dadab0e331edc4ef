import fc from "fast-check";
import { freeSheetNames } from "../../src/excel/sheet-names";
import { Book } from "../../src/playground/host/book";
import { area, planOf, startExcel } from "../support/excel";

const block = (cells, row = 0, column = 0) => ({ row, column, cells });

const CHART = {
  title: "=Sales against price",
  area: area("A6:D20"),
  xAxis: { title: "Price", min: 0, max: 10, majorUnit: 2, numberFormat: "0.0" },
  yAxis: { hidden: true },
  series: [
    { name: "Rows", x: area("H1:H3"), y: area("I1:I3"), color: "#112233", marker: { size: 4 }, label: "top" },
    { name: "Line", x: area("H1:H3"), y: area("J1:J3"), color: "#445566", line: { weight: 2, dashed: true } },
  ],
};
const chartPlan = () =>
  planOf({
    blocks: [
      block(
        [
          [1, 2, 3],
          [2, null, 4],
          [3, 5, 5],
        ],
        0,
        7,
      ),
    ],
    charts: [CHART],
  });

test("the user's text stays text", async () => {
  const texts = [
    "=1+1",
    "-x",
    "+1",
    "001",
    "1/2",
    "(1)",
    "'x",
    "TRUE",
    "95%",
    "1:2",
    "2026-01-31",
    "#N/A",
    " 12 ",
    "@a",
  ];
  const { workbook, host } = startExcel();
  const labels = { row: 1, column: 0, values: Float64Array.from(texts.keys()), labels: texts };
  const [{ id }] = await workbook.writeSheets([planOf({ blocks: [block([texts])], longColumns: [labels] })]);
  const sheet = host.book.sheet(id);
  expect(sheet.values(area("A1:N1"))).toEqual([texts]);
  expect(sheet.values(area("A2:A15")).flat()).toEqual(texts);
});

test("every part of a plan reaches the sheet", async () => {
  const { workbook, host, sheet: data } = startExcel({ "Q1 data": [[1]] });
  const style = {
    numberFormat: "0.00",
    bold: true,
    italic: true,
    fontSize: 14,
    color: "#010203",
    fill: "#040506",
    topBorder: "#070809",
    bottomBorder: "#0A0B0C",
    align: "right",
    verticalAlign: "top",
    wrap: true,
    indent: 1,
  };
  const plan = planOf({
    blocks: [
      block([
        ["Title", null],
        [Math.PI, { formula: "=A2*2" }],
        [true, 17],
      ]),
    ],
    longColumns: [{ row: 0, column: 4, values: Float64Array.of(1, NaN, 3) }],
    styles: [
      { area: area("A2:B3"), style },
      { area: area("A2"), style: { bold: false } },
    ],
    columnWidths: [120, 60],
    rowHeights: [{ row: 0, height: 900 }],
    merges: [area("A1:B1")],
    hiddenColumns: [{ first: 4, count: 2 }],
    collapsedRows: [{ first: 8, count: 3 }],
    dropDowns: [{ row: 4, column: 1, choices: area("E1:E3") }],
    links: [{ row: 2, column: 1, target: { sheetName: "Q1 data", row: 16, column: 0 } }],
    frozenRows: 1,
    printArea: area("A1:B9"),
  });
  const [{ id }] = await workbook.writeSheets([plan, planOf()]);
  const sheet = host.book.sheet(id);
  expect(sheet.values(area("A1:A3")).flat()).toEqual(["Title", Math.PI, true]);
  expect([sheet.formula(1, 1), sheet.value(2, 1)]).toEqual(["=A2*2", 17]);
  expect(sheet.values(area("E1:E3")).flat()).toEqual([1, null, 3]);
  expect(sheet.style(1, 0)).toEqual({ ...style, bold: false, bottomBorder: undefined });
  expect(sheet.style(2, 1)).toEqual({ ...style, topBorder: undefined });
  expect(sheet.layout).toMatchObject({
    columnWidths: { 0: 120, 1: 60 },
    rowHeights: { 0: 409 },
    merges: plan.merges,
    hiddenColumns: plan.hiddenColumns,
    groupedRows: plan.collapsedRows,
    hiddenRows: plan.collapsedRows,
    dropDowns: [{ area: area("B5"), choices: { ...area("E1:E3"), sheetId: id } }],
    links: [{ row: 2, column: 1, target: { ...area("A17"), sheetId: data.id } }],
    showGridlines: false,
    frozenRows: 1,
    printArea: plan.printArea,
    pagesWide: 1,
  });
  expect(host.book.selection).toEqual({ sheetId: id, areas: [area("A1")] });
});

test("a chart has the planned series and no others", async () => {
  const { workbook, host } = startExcel();
  const [{ id }] = await workbook.writeSheets([chartPlan()]);
  const [chart] = host.book.sheet(id).layout.charts;
  expect(chart).toMatchObject({ ...CHART, title: `\u200b${CHART.title}`, plotVisibleOnly: false, legend: false });
  expect([chart.series[0].line, chart.series[1].marker]).toEqual([undefined, undefined]);
});

test("a build that throws on marker styles loses only those", async () => {
  const onMember = (member) => {
    if (member === "ChartSeries.MarkerStyle") throw new Error("Not on this build.");
  };
  const { workbook, host } = startExcel(undefined, { onMember });
  const [{ id }] = await workbook.writeSheets([chartPlan()]);
  expect(host.book.sheet(id).layout.charts).toMatchObject([
    { xAxis: CHART.xAxis, series: [{ name: "Rows", label: "top" }, { name: "Line" }] },
  ]);
  expect(host.book.selection.sheetId).toBe(id);
});

test.each([
  ["numbers", { values: Float64Array.from({ length: 300_000 }, (_, at) => -Math.sqrt(at + 2) / 1e9) }],
  ["long texts", { values: new Float64Array(150), labels: ["語".repeat(32_000)] }],
])("no request comes near 5 MB with many %s", async (_, column) => {
  const { workbook, host } = startExcel();
  const shares = [];
  const plan = planOf({ longColumns: [{ row: 0, column: 0, ...column }] });
  const [{ id }] = await workbook.writeSheets([plan], { onProgress: (share) => shares.push(share) });
  const last = column.values.length - 1;
  expect(host.book.sheet(id).value(last, 0)).toBe(column.labels?.[0] ?? column.values[last]);
  expect(host.counters.largestRequest).toBeLessThan(2_500_000);
  expect(shares.length).toBeGreaterThan(3);
  expect(shares).toEqual([...shares].sort((a, b) => a - b));
});

describe("sheet names", () => {
  test("are made legal and free", () => {
    const wanted = ["sales", "Sales", "Cost/unit [net]?", "'Quoted'", "History", "", "x".repeat(40), "x".repeat(40)];
    expect(freeSheetNames(wanted, ["SALES"])).toEqual([
      "sales (2)",
      "Sales (3)",
      "Cost unit net",
      "Quoted",
      "History (2)",
      "Report",
      "x".repeat(31),
      `${"x".repeat(27)} (2)`,
    ]);
  });

  test("are accepted by the host whatever was wanted", () => {
    const text = fc.oneof(
      fc.string({ unit: "binary", maxLength: 50 }),
      fc.string({ unit: fc.constantFrom(..."'a /]😀"), maxLength: 50 }),
    );
    fc.assert(
      fc.property(text, (wanted) => {
        const book = new Book();
        for (const name of freeSheetNames([wanted, wanted], [])) book.addSheet(name);
        expect(book.sheets).toHaveLength(2);
      }),
      { seed: 1 },
    );
  });
});
