import fc from "fast-check";
import { area, startExcel } from "../support/excel";

const HEADER = ["Store", "Price", "Sales"];
const body = (count: number) => Array.from({ length: count }, (_, at) => [`S${at % 4}`, 2 + (at % 7), 100 + at]);
const GAP = [[null]];

async function foundAt(cells, selection: string) {
  const excel = startExcel({ Data: cells });
  excel.select(selection);
  return excel.workbook.findSource();
}

describe("plain cells", () => {
  const titled = [["Weekly sales"], ...GAP, HEADER, ...body(10)];
  const gapped = [HEADER, ...body(40), ...GAP, ...GAP, ...body(1), ...GAP, ...body(40)];
  const summaries = ["AVERAGE", "STDEV"].map((name) => [
    name,
    ...["B", "C"].map((c) => ({ formula: `=${name}(${c}2:${c}11)`, value: 3 })),
  ]);

  test.each([
    ["a clean table", [HEADER, ...body(10)], "B4", "A1:C11"],
    ["from an empty cell far away", [HEADER, ...body(10)], "H40", "A1:C11"],
    ["a title over an empty row, from the data", titled, "B6", "A3:C13"],
    ["a title over an empty row, from the title", titled, "A1", "A3:C13"],
    ["a title that touches the header", [["Weekly sales"], HEADER, ...body(10)], "B6", "A1:C12"],
    [
      "lines about the export, from those",
      [["Report", "Sales"], ["Year", 2026], ["Week", 12], ...GAP, HEADER, ...body(10)],
      "A1",
      "A5:C15",
    ],
    [
      "a small table beside a wider one",
      [HEADER, ...body(3)].map((row, at) => [...row.slice(1), null, null, ...(at < 3 ? row : [])]),
      "A1",
      "A1:B4",
    ],
    ["a title with a number", [["Year", 2026], ...GAP, HEADER, ...body(10)], "A1", "A3:C13"],
    ["an empty row under the header, from the header", [HEADER, ...GAP, ...body(10)], "A1", "A1:C12"],
    ["an empty row under the header, from the data", [HEADER, ...GAP, ...body(10)], "A5", "A1:C12"],
    ["empty rows inside, from above", gapped, "A2", "A1:C85"],
    ["empty rows inside, from between", gapped, "A44", "A1:C85"],
    ["empty rows inside, from one of them", gapped, "B42", "A1:C85"],
    ["empty rows inside, from below", gapped, "C80", "A1:C85"],
    ["a subheading after an empty row", [HEADER, ...body(5), ...GAP, ["East"], ...body(5)], "A10", "A1:C13"],
    ["a header repeated on each page", [HEADER, ...body(5), ...GAP, HEADER, ...body(5)], "A10", "A1:C13"],
    ["a footnote", [HEADER, ...body(5), ...GAP, ["Source: finance"]], "A2", "A1:C6"],
    ["summary formulas underneath", [HEADER, ...body(10), ...GAP, ...summaries], "A2", "A1:C11"],
    ["summary formulas that were selected with the data", [HEADER, ...body(10), ...summaries], "A1:C13", "A1:C11"],
    ["summary formulas that touch the data", [HEADER, ...body(10), ...summaries], "A2", "A1:C11"],
    [
      "a counter over its own column",
      [
        HEADER,
        ...body(10).map(([store, , sales], at) => [store, { formula: `=MAX(B$1:B${at + 1})+1`, value: at + 1 }, sales]),
      ],
      "A2",
      "A1:C11",
    ],
    ["the lower of two tables", [HEADER, ...body(5), ...GAP, ["Shop", "Rent", "Area"], ...body(5)], "A10", "A8:C13"],
    ["an empty column inside", [HEADER, ...body(5)].map((row) => [...row, null, row[2]]), "A2", "A1:E6"],
    [
      "a shorter table alongside",
      [HEADER, ...body(5)].map((row, at) => (at < 3 ? [...row, null, ...row] : row)),
      "A2",
      "A1:C6",
    ],
    ["one selected column", [HEADER, ...body(10)], "C:C", "A1:C11"],
    ["text alone", [["Region", "Churn"], ["N", "Yes"], ["S", "No"], ...GAP, ["N", "No"]], "A1", "A1:B5"],
  ])("%s", async (_, cells, selection, expected) => {
    expect((await foundAt(cells, selection)).address).toBe(`Data!${expected}`);
  });

  test("stops at another table, and says so", async () => {
    const source = await foundAt([HEADER, ...body(5), ...GAP, ["Costs"], ["Shop", "Rent", "Area"], ...body(5)], "A2");
    expect(source).toMatchObject({ address: "Data!A1:C6", reference: "Data!$A$1:$C$6", leftOutFrom: "A9" });
  });

  test.each(["A2", "A150000"])("crosses empty rows in a long table in a few round trips, from %s", async (cell) => {
    const excel = startExcel({ Data: [HEADER, ...body(60_000), ...GAP, ...body(60_000), ...GAP, ...body(60_000)] });
    excel.select(cell);
    expect((await excel.workbook.findSource()).address).toBe("Data!A1:C180003");
    expect(excel.host.counters.syncs).toBeLessThan(12);
  });

  test.each([[[]], [[["Only a title"]]], [[HEADER]]])("finds nothing in %j", async (cells) => {
    expect(await foundAt(cells, "A1")).toBeUndefined();
  });
});

describe("a selection", () => {
  const cells = [["Weekly sales"], ...GAP, HEADER, ...body(10), ...GAP, ["Source: finance"]];

  test.each([
    ["A3:B8", "A3:B8"],
    ["B:C", "B3:C13"],
    ["A:A,C:C", "A3:A13, C3:C13"],
    ["A:XFD", "A3:C13"],
    ["A3:Z999", "A3:C15"],
    ["B4:C9", "B3:C9"],
    ["B8:C13", "B3:C3, B8:C13"],
  ])("%s is %s", async (selection, expected) => {
    expect((await foundAt(cells, selection)).address).toBe(`Data!${expected}`);
  });

  test("of several areas has no reference for a formula", async () => {
    expect((await foundAt(cells, "A3:A13,C3:C13")).reference).toBeUndefined();
  });

  test("whose address Excel cuts off is refused", async () => {
    const parts = Array.from({ length: 900 }, (_, at) => `A${2 * at + 1}:C${2 * at + 1}`);
    await expect(foundAt(cells, parts.join())).rejects.toThrow(/too many separate parts/);
  });
});

describe("an Excel table", () => {
  function withTable(showTotals: boolean) {
    const excel = startExcel({
      "Jo's sales": [["Title"], HEADER, ...body(10), ...(showTotals ? [["Total", 1, 2]] : [])],
      Empty: [],
      Plain: [HEADER, ...body(3)],
    });
    excel.host.book.addTable(excel.sheet.id, "Sales", area(showTotals ? "A2:C13" : "A2:C12"), { showTotals });
    return excel;
  }

  test.each(["B5", "A1", "K30", "A:C", "A3:C12"])("is found from %s", async (selection) => {
    const excel = withTable(false);
    excel.select(selection);
    expect(await excel.workbook.findSource()).toMatchObject({
      address: "'Jo''s sales'!A2:C12",
      reference: "Sales[#All]",
    });
  });

  test.each(["B5", "B13", "A2:C13"])("leaves its totals row out, from %s", async (selection) => {
    const excel = withTable(true);
    excel.select(selection);
    expect(await excel.workbook.findSource()).toMatchObject({
      areas: [area("A2:C12")],
      reference: "Sales[[#Headers],[#Data]]",
    });
  });

  test("is listed with the data on other sheets", async () => {
    const sources = await withTable(false).workbook.listSources();
    expect(sources.map(({ reference }) => reference)).toEqual(["Sales[#All]", "Plain!$A$1:$C$4"]);
  });
});

test("a sheet with one column is listed, since it can be scored", async () => {
  const sources = await startExcel({ List: [["Price"], [4], [5.5]], Empty: [] }).workbook.listSources();
  expect(sources.map(({ reference }) => reference)).toEqual(["List!$A$1:$A$3"]);
});

test("wherever a table lies and whatever rows in it are empty, any of its cells finds all of it", async () => {
  const runs = fc.array(fc.record({ gap: fc.nat(3), rows: fc.integer({ min: 1, max: 40 }) }), {
    minLength: 1,
    maxLength: 5,
  });
  const place = fc.record({
    top: fc.constantFrom(0, 2, 1_490),
    left: fc.constantFrom(0, 1, 63),
    hasTitle: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(runs, place, fc.nat(), fc.nat(2), async (parts, { top, left, hasTitle }, down, across) => {
      const rows = [
        HEADER,
        ...parts.flatMap(({ gap, rows }) => [...Array(gap).fill([null, null, null]), ...body(rows)]),
      ];
      const { sheet, host, workbook } = startExcel();
      sheet.write(top, left, rows);
      if (hasTitle && top > 0) sheet.write(0, 0, [["Title"]]);
      host.book.selection.areas = [{ row: top + (down % rows.length), column: left + across, rows: 1, columns: 1 }];
      expect((await workbook.findSource()).areas).toEqual([{ row: top, column: left, rows: rows.length, columns: 3 }]);
    }),
    { seed: 1, numRuns: 150 },
  );
});
