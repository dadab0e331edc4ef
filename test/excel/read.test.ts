import { rangeSource } from "../../src/excel/sources";
import { area, rowsOf, startExcel } from "../support/excel";

const numbered = (count: number, width: number) =>
  Array.from({ length: count }, (_, row) => Array.from({ length: width }, (_, column) => row + column / 8));

function sourceIn(cells, addresses: string[], switches = {}) {
  const excel = startExcel({ Data: cells }, switches);
  return { ...excel, source: rangeSource(excel.sheet, addresses.map(area), { name: "unused" }) };
}

// A source of one slice is asked everything at once; a longer one only what turns out to be needed.
describe.each([
  ["a short table", 40],
  ["a long table", 30_000],
])("%s", (_, height) => {
  const last = height - 1;
  const table = (lastRow) => sourceIn([...numbered(last, 4), lastRow], [`A1:D${height}`]);

  test("tells errors from text, and shows linked data types as their text", async () => {
    const { read, source, sheet } = table([
      { error: "#DIV/0!" },
      "#DIV/0!",
      { linked: "Seattle" },
      { error: "#VALUE!" },
    ]);
    sheet.write(last - 1, 0, [[{ error: "#N/A" }, true, null, "#1 shop"]]);
    expect(rowsOf((await read(source)).block).slice(-2)).toEqual([
      [{ error: "#N/A" }, true, null, "#1 shop"],
      [{ error: "#DIV/0!" }, "#DIV/0!", "Seattle", { error: "#VALUE!" }],
    ]);
  });

  test("knows #N/A and linked data types in a German Excel", async () => {
    const { read, source, host } = table([{ error: "#N/A" }, "#NV", { linked: "Köln" }, { error: "#VALUE!" }]);
    host.switches.language = "de-DE";
    expect(rowsOf((await read(source)).block).at(-1)).toEqual([{ error: "#N/A" }, "#NV", "Köln", { error: "#WERT!" }]);
  });

  test("reads hidden rows, and says which they are", async () => {
    const { read, source, sheet } = table([1, 2, 3, 4]);
    sheet.layout.hiddenRows = [
      { first: 3, count: 2 },
      { first: last, count: 5 },
    ];
    const { block, layout } = await read(source);
    expect([...layout.hiddenRows]).toEqual([3, 4, last]);
    expect(block.columns[0].numbers[3]).toBe(3);
  });

  test("knows dates and percentages by their formats, also in a column that starts late", async () => {
    const { read, source, sheet } = table([1, 2, 3, 4]);
    sheet.setColumn(0, 3, new Float64Array(last).fill(NaN));
    const formats = ["d-mmm-yy", "0.0%", '[Red]0 "days"', "[$-409]mmm yyyy"];
    formats.forEach((numberFormat, column) =>
      sheet.layout.styles.push({ area: { row: 1, column, rows: last, columns: 1 }, style: { numberFormat } }),
    );
    expect((await read(source)).layout.columns.map(({ display }) => display)).toEqual(
      formats.map((numberFormat, at) => ({ numberFormat, isDate: at === 0 || at === 3 })),
    );
  });
});

test.each([true, false])("finds out that 1904 dates are %s", async (uses1904Dates) => {
  const { read, source } = sourceIn(numbered(3, 2), ["A1:B3"], { uses1904Dates });
  expect((await read(source)).layout.uses1904Dates).toBe(uses1904Dates);
});

test("several areas give their columns side by side, and nothing that was not selected", async () => {
  const { read, source } = sourceIn(numbered(8, 4), ["D2:D3", "A2:A4", "A6:A6"]);
  const { block, layout } = await read(source);
  expect(rowsOf(block)).toEqual([
    [1, 1.375],
    [2, 2.375],
    [3, null],
    [null, null],
    [5, null],
  ]);
  expect(layout).toMatchObject({
    sheetRow: 1,
    columns: [{ sheetColumn: 0 }, { sheetColumn: 3 }],
    unselectedRows: Int32Array.of(3),
  });
});

test("a large table arrives whole in small answers, with progress", async () => {
  const { read, source, sheet, host } = sourceIn([], ["A1:T20000"]);
  const values = Float64Array.from({ length: 20_000 }, (_, at) => Math.sqrt(at));
  for (let column = 0; column < 20; column++) sheet.setColumn(0, column, values);
  const shares = [];
  const { block } = await read(source, { onProgress: (share) => shares.push(share) });
  expect(block.columns[19].numbers).toEqual(values);
  // Nine slices, and all but the last again.
  expect(host.counters.syncs).toBe(17);
  expect([shares.length, shares.at(-1)]).toEqual([17, 1]);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(host.counters.largestResponse).toBeLessThan(1_200_000);
});

test("a long table of long texts is read in small answers", async () => {
  const cells = numbered(3_000, 2).map(([row]) => [row, `${row} ${"long ".repeat(600)}`]);
  const { read, source, host } = sourceIn(cells, ["A1:B3000"]);
  expect(rowsOf((await read(source)).block)).toEqual(cells);
  expect(host.counters.largestResponse).toBeLessThan(1_000_000);
});

test("long texts that pass the payload limit are read in smaller slices", async () => {
  const cells = numbered(400, 2).map(([row]) => [row, `${row} ${"long ".repeat(6_000)}`]);
  const { read, source } = sourceIn(cells, ["A1:B400"]);
  expect(rowsOf((await read(source)).block)).toEqual(cells);
});

describe.each([
  ["a sort", ({ sheet }) => sheet.write(0, 0, sheet.values(area("A1:D14000")).reverse())],
  ["an edit at each end", ({ sheet }) => [1, 13_999].forEach((row) => sheet.write(row, 1, [["edited"]]))],
  ["a row inserted near the end", ({ sheet, host }) => host.book.insert(sheet.id, "rows", 13_990, 1)],
  ["another filter", ({ sheet }) => (sheet.layout.hiddenRows = [6, 13_991].map((first) => ({ first, count: 1 })))],
])("%s", (_, change) => {
  // The first and the last slice each take a second trip for their hidden rows.
  test.each([2, 3, 4, 5])("before round trip %i never gives a mixture of before and after", async (at) => {
    const excel = sourceIn(numbered(14_000, 4), ["A1:D14000"]);
    excel.sheet.layout.hiddenRows = [5, 13_990].map((first) => ({ first, count: 1 }));
    excel.host.switches.failSync = (sync) => void (sync === at && change(excel));
    const outcome = await excel.read(excel.source).catch((error) => error);
    if (outcome.problem) expect(outcome.message).toMatch(/changed while it was being read/);
    else
      expect([at, _, outcome.layout]).toEqual([
        2,
        "another filter",
        expect.objectContaining({ hiddenRows: Int32Array.of(6, 13_991) }),
      ]);
  });
});

test("too many cells are refused before any is read", async () => {
  const { read, source, host } = sourceIn([], ["A1:ZZ1000000"]);
  await expect(read(source)).rejects.toThrow(/1,000,000 rows and 702 columns/);
  expect(host.counters.syncs).toBe(0);
});

test("Cancel does not wait for Excel", async () => {
  const cancel = new AbortController();
  const failSync = (sync) => (sync === 2 ? (cancel.abort(), "never") : undefined);
  const { read, source } = sourceIn(numbered(3, 2), ["A1:B90000"], { failSync });
  await expect(read(source, { signal: cancel.signal })).rejects.toMatchObject({ name: "AbortError" });
});
