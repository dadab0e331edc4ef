import { typedInput } from "../../src/playground/host/typed-input";
import { area, startExcel } from "../support/excel";

/** Runs a batch on the first sheet, and gives Excel's error code if it fails. */
const codeOf = (queue) =>
  Excel.run(async (context) => void queue(context.workbook.worksheets.getActiveWorksheet(), context.workbook)).catch(
    ({ code }) => code,
  );

const valuesOf = (rows: number, columns: number) =>
  Excel.run(async (context) => {
    const range = context.workbook.worksheets
      .getActiveWorksheet()
      .getRangeByIndexes(0, 0, rows, columns)
      .load("values");
    await context.sync();
    return range.values;
  });

test.each([
  ["001", 1],
  ["95%", 0.95],
  ["(1)", -1],
  ["$1,200.50", 1200.5],
  ["2000-01-01", 36526],
  ["1/2/2000", 36527],
  ["6:00", 0.25],
  ["true", true],
  ["#N/A", { error: "#N/A" }],
  ["=1+1", { formula: "=1+1" }],
  ["-x", { formula: "=-x" }],
  ["'001", "001"],
  ["West", "West"],
  ["", null],
])("a written string %j is read as typed input", (text, expected) => {
  expect(typedInput(text)).toEqual(expected);
});

test.each<[string, (sheet, workbook) => unknown, string]>([
  ["a member that it does not know", (sheet) => sheet.showOutlineLevels(1, 1), "ApiNotFound"],
  ["a member beyond the baseline", (sheet) => sheet.getRangeByIndexes(0, 0, 1, 1).getRangeEdge("Down"), "ApiNotFound"],
  ["a misspelt property", (sheet) => sheet.load("nane"), "ApiNotFound"],
  ["a load of everything", (sheet) => sheet.load(), "InvalidArgument"],
  ["a property that was not loaded", (sheet) => sheet.name, "PropertyNotLoaded"],
  ["a ragged array", (sheet) => (sheet.getRangeByIndexes(0, 0, 2, 2).values = [[1, 2], [3]]), "InvalidArgument"],
  ["a range off the sheet", (sheet) => sheet.getRangeByIndexes(1_048_575, 0, 2, 1), "InvalidArgument"],
  ["a broken formula", (sheet) => (sheet.getRangeByIndexes(0, 0, 1, 1).formulas = [["=SUM(1"]]), "InvalidArgument"],
  ["an illegal sheet name", (_, workbook) => workbook.worksheets.add("a/b"), "InvalidArgument"],
  ["a sheet name that is taken", (_, workbook) => workbook.worksheets.add("SHEET1"), "ItemAlreadyExists"],
  [
    "a request over 5 MB",
    (_, workbook) => workbook.settings.add("key", "é".repeat(2_600_000)),
    "RequestPayloadSizeLimitExceeded",
  ],
])("refuses %s", async (_, queue, code) => {
  startExcel();
  expect(await codeOf(queue)).toBe(code);
});

test("gives no values for a whole column or over 5 million cells, and no answer over 5 MB", async () => {
  startExcel();
  expect([await valuesOf(1_048_576, 1), await valuesOf(500_001, 10)]).toEqual([null, null]);
  await expect(valuesOf(20_000, 100)).rejects.toMatchObject({ code: "ResponsePayloadSizeLimitExceeded" });
});

test("skips null and NaN in a written array, and keeps what came before a failure", async () => {
  const { sheet } = startExcel({ Sheet1: [[1, 2, 3]] });
  await codeOf((active, workbook) => {
    active.getRangeByIndexes(0, 0, 1, 3).values = [[null, NaN, ""]];
    workbook.worksheets.add("");
  });
  expect(sheet.values(area("A1:C1"))).toEqual([[1, 2, null]]);
});

test("charges a round trip for releasing a tracked range", async () => {
  const { host } = startExcel();
  await valuesOf(1, 1);
  expect(host.counters.syncs).toBe(2);
});

describe("a custom function", () => {
  function call(body, given, switches = {}) {
    const excel = startExcel({ "My data": [[1, null, { error: "#REF!" }]] }, switches);
    const parameters = [
      { name: "cells", dimensionality: "matrix" },
      { name: "extra", optional: true },
    ];
    const declaration = {
      id: "F",
      name: "F",
      parameters,
      result: { dimensionality: "matrix" },
      options: { requiresParameterAddresses: true },
    };
    excel.host.functions.metadata = { functions: [declaration] };
    CustomFunctions.associate("F", body);
    return excel.host.functions.call("F", [excel.range(given)]);
  }

  test.each([null, "", 0])("gets blanks as %j, null for what is omitted, and addresses", async (blanks) => {
    const body = jest.fn(() => [[1]]);
    await call(body, "A1:C1", { blanks });
    const error = { type: "Error", basicType: "Error", basicValue: "#REF!", errorType: "Ref" };
    expect(body).toHaveBeenCalledWith([[1, blanks, error]], null, { parameterAddresses: ["'My data'!A1:C1", ""] });
  });

  test("has null and NaN shown as 0, and a ragged result refused", async () => {
    expect(await call(() => [[null, NaN, "=1"]], "A1")).toEqual([[0, 0, "=1"]]);
    expect(await call(() => [[1, 2], [3]], "A1")).toEqual([[{ error: "#VALUE!" }]]);
  });

  test("keeps its message only in Excel's own error type", async () => {
    const throwing = (make) => call(() => Promise.reject(make()), "A1");
    expect(await throwing(() => new Error("Lost"))).toEqual([[{ error: "#VALUE!" }]]);
    expect(await throwing(() => new CustomFunctions.Error(CustomFunctions.ErrorCode.notAvailable, "Kept"))).toEqual([
      [{ error: "#N/A", message: "Kept" }],
    ]);
  });

  test("is not called with arguments over the payload limit", async () => {
    expect(await call(() => [[1]], "A1:A900", { payloadLimit: 1_000 })).toEqual([[{ error: "#CALC!" }]]);
  });
});
