import fc from "fast-check";
import { columnName, parseAddress, parseAddresses, qualified, SHEET_COLUMNS, SHEET_ROWS } from "../../src/plan/address";

import { freeSheetNames } from "../../src/excel/sheet-names";

test("columns are named as in Excel", () => {
  expect([0, 25, 26, 701, 702, SHEET_COLUMNS - 1].map(columnName)).toEqual(["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
});

test.each([
  ["Sales", "Sales!B2"],
  ["Q1", "'Q1'!B2"],
  ["R", "'R'!B2"],
  ["2026", "'2026'!B2"],
  ["Jo's", "'Jo''s'!B2"],
])("a sheet named %s is referred to as %s", (name, address) => {
  expect(qualified(name, { row: 1, column: 1, rows: 1, columns: 1 })).toBe(address);
});

test.each(["", "Sales", "Sales[Price]", "Sheet1!#REF!", "A0", "B2:A1", "XFE1", "C3:D4:E5:F6"])(
  "%j is not an address",
  (text) => {
    expect(parseAddress(text)).toBeUndefined();
  },
);

test("any area on any sheet reads back from its address, alone or in a list", () => {
  const span = (size: number) =>
    fc.oneof(
      fc.constant([0, size]),
      fc.nat(size - 1).chain((first) => fc.tuple(fc.constant(first), fc.integer({ min: 1, max: size - first }))),
    );
  const name = fc.string({ unit: fc.constantFrom(..."aB1 ,'!$é") }).map((text) => freeSheetNames([text], [])[0]);
  fc.assert(
    fc.property(
      name,
      span(SHEET_ROWS),
      span(SHEET_COLUMNS),
      fc.constantFrom("", "$"),
      (sheetName, [row, rows], [column, columns], fix) => {
        const area = { row, column, rows, columns };
        const address = qualified(sheetName, area, fix);
        expect(parseAddresses(`${address}, ${address}`)).toEqual([
          { sheetName, area },
          { sheetName, area },
        ]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
