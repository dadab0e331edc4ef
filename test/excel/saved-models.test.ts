import { Book } from "../../src/playground/host/book";
import { area, planOf, startExcel } from "../support/excel";

const body = (count: number) => Array.from({ length: count }, (_, at) => [`S${at % 4}`, 2 + at, 100 + at]);

/** A workbook in which a model has been saved on what `selection` finds. */
async function saved(selection = "B2", asTable = false, switches = {}) {
  const excel = startExcel({ Data: [["Store", "Price", "Sales"], ...body(10)] }, switches);
  const { workbook, host, sheet } = excel;
  if (asTable) host.book.addTable(sheet.id, "Sales", area("A1:C11"));
  excel.select(selection);
  const source = await workbook.findSource();
  const save = (id: string, text = JSON.stringify(source)) =>
    workbook.writeSheets([planOf()], { save: { source, model: () => ({ id, text }) } });
  await save("first");
  /** Where the model's data is after the file has been closed and opened again. */
  const reopened = async () => {
    host.book = Book.restore(JSON.parse(JSON.stringify(host.book.snapshot())));
    const [{ text }] = await workbook.loadModels();
    return workbook.relocate(JSON.parse(text));
  };
  return { ...excel, book: host.book, source, save, reopened };
}

describe.each([
  ["plain cells", false],
  ["an Excel table", true],
])("a model on %s", (_, asTable) => {
  test("follows a renamed sheet, inserted rows and columns, and added rows", async () => {
    const { book, sheet, reopened } = await saved("B2", asTable);
    sheet.write(11, 0, body(3));
    book.renameSheet(sheet.id, "Jo's data");
    book.insert(sheet.id, "columns", 1, 1);
    book.insert(sheet.id, "columns", 0, 2);
    book.insert(sheet.id, "rows", 0, 4);
    expect(await reopened()).toMatchObject({ sheetName: "Jo's data", areas: [area("C5:F18")] });
  });

  test("follows deleted rows", async () => {
    const { book, sheet, reopened } = await saved("B2", asTable);
    book.remove(sheet.id, "rows", 7, 4);
    expect((await reopened()).address).toBe("Data!A1:C7");
  });

  test("finds an export that has replaced all its rows", async () => {
    const { book, sheet, reopened } = await saved("B2", asTable);
    book.remove(sheet.id, "rows", 0, 11);
    sheet.write(0, 0, [["Store", "Price", "Sales"], ...body(25)]);
    expect((await reopened()).address).toBe("Data!A1:C26");
  });

  test("has no source once the sheet is deleted", async () => {
    const { book, sheet, reopened } = await saved("B2", asTable);
    book.deleteSheet(sheet.id);
    expect(await reopened()).toBeUndefined();
  });
});

test.each([
  ["B2", "Data!A1:D16"],
  ["B:C", "Data!B1:C16"],
  ["A:A,C:C", "Data!A1:A16, C1:C16"],
  ["A1:B6", "Data!A1:B6"],
])("after new rows and a new column, the selection %s is %s", async (selection, address) => {
  const { sheet, reopened } = await saved(selection);
  sheet.write(12, 0, body(4));
  sheet.write(0, 3, [["Cost"]]);
  expect((await reopened()).address).toBe(address);
});

test("some columns of a table do not grow into its totals row", async () => {
  const { sheet, reopened } = await saved("B:C", true);
  sheet.write(11, 0, [["Total", null, { formula: "=SUBTOTAL(104,[Sales])", value: 109 }]]);
  expect((await reopened()).address).toBe("Data!B1:C11");
});

test("summaries typed where rows have been cleared are not taken for data", async () => {
  const { sheet, reopened } = await saved();
  const spread = ["Spread", null, { formula: "=STDEV(C2:C7)", value: 1.9 }];
  sheet.write(7, 0, [spread, ...Array(3).fill([null, null, null])]);
  expect(await reopened()).toMatchObject({ address: "Data!A1:C7", leftOutFrom: "A8" });
});

test("saving again replaces a model, and the hidden anchor goes with the last model that needs it", async () => {
  const { workbook, book, source, save } = await saved();
  await save("second");
  await save("first", "changed");
  expect(await workbook.loadModels()).toEqual([
    { id: "first", text: "changed" },
    { id: "second", text: JSON.stringify(source) },
  ]);
  await save("first");
  await workbook.deleteModel("first");
  expect(book.names).toMatchObject([{ visible: false }]);
  await workbook.deleteModel("second");
  expect([book.names, await workbook.loadModels()]).toEqual([[], []]);
});

test("two areas are followed where the list separator is a semicolon, and their names go with the model", async () => {
  const { workbook, host, sheet, reopened } = await saved("A1:A11,C1:C11", false, { language: "de-DE" });
  host.book.insert(sheet.id, "columns", 1, 2);
  expect((await reopened()).address).toBe("Data!A1:A11, E1:E11");
  await workbook.deleteModel("first");
  expect(host.book.names).toEqual([]);
});

test("an older model, with one name for two areas, is found and can be saved again", async () => {
  const { workbook, host, book, sheet, source, reopened } = await saved("A1:A11,C1:C11");
  book.names = [{ name: source.anchor.name, sheetId: sheet.id, areas: source.areas, visible: false }];
  book.insert(sheet.id, "columns", 1, 2);
  const found = await reopened();
  expect(found.address).toBe("Data!A1:A11, E1:E11");
  await workbook.writeSheets([planOf()], { save: { source: found, model: () => ({ id: "second", text: "" }) } });
  host.book.insert(sheet.id, "rows", 0, 1);
  expect((await reopened()).address).toBe("Data!A2:A12, E2:E12");
});
