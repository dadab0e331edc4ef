import { SAMPLES } from "../../src/samples";
import { tableOf } from "../support/cells";

describe.each(SAMPLES)("$name", (sample) => {
  test("is the same every time, with a format for each column", () => {
    const rows = sample.rows();
    expect(sample.rows()).toEqual(rows);
    expect(rows.every((row) => row.length === sample.numberFormats.length)).toBe(true);
  });

  test("reads as a table with no doubt and no row left out", () => {
    const table = tableOf(sample.rows());
    expect(table.names.map((_, index) => table.column(index).name)).toEqual(sample.rows()[0]);
    expect(table.skipped).toEqual([]);
  });
});
