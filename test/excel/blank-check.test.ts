import { packCells } from "../../src/core/data/cells";
import * as blankCheck from "../../src/excel/blank-check";
import { FIRST_TIME_LIMIT } from "../../src/excel/patient";
import { sleep } from "../../src/excel/waiting";
import { startAddIn } from "../support/add-in";
import { area } from "../support/excel";

/** Made up: 200 rows with true zeros in both predictors. */
const CLEAN = Array.from({ length: 200 }, (_, at) => [
  100 + 1.9 * (at % 40) + 3 * (at % 2) + Math.sin(at),
  at % 40,
  at % 2,
]);
const HEADER = ["Sales", "Ads", "Promo"];
const BLANKS = new Map([
  [7, 0],
  [50, 1],
  [51, 2],
  [120, 0],
  [199, 1],
]);
const WITH_BLANKS = [
  HEADER,
  ...CLEAN.map((row, at) => row.map((cell, column) => (BLANKS.get(at) === column ? null : cell))),
];
const COMPLETE = [HEADER, ...CLEAN.filter((_, at) => !BLANKS.has(at))];

const restoreBlanks = (block, address) =>
  blankCheck.restoreBlanks(block, address, { signal: new AbortController().signal });

async function start(switches = {}) {
  const offset = [[], [], ...WITH_BLANKS.map((row) => [null, ...row])];
  const excel = await startAddIn({ Data: WITH_BLANKS, "Jo's, too!": offset, Complete: COMPLETE }, switches);
  const call = (name: string, ...given: string[]) =>
    excel.host.functions.call(
      name,
      given.map((text) => (text.startsWith('"') ? { values: [[JSON.parse(text)]] } : excel.range(text))),
    );
  return { ...excel, call, count: async () => (await call("STATS", "A1:A201", "B1:C201", '"n"'))[0][0] };
}

describe.each([null, "", 0])("empty cells that arrive as %j", (blanks) => {
  test.each([
    ["ranges", "A1:A201", "B1:C201"],
    // Excel gives a structured reference's address as that of the cells.
    ["table columns", "A2:A201", "B2:C201"],
    ["a formula over a table", '"Sales ~ Ads + Promo"', "A1:C201"],
    ["another sheet", "'Jo''s, too!'!B3:B203", "'Jo''s, too!'!C3:D203"],
    ["ranges that run past the data", "A1:A999", "B1:C999"],
    ["whole columns", "A:A", "B:C"],
  ])("leave their rows out of %s", async (_, y, x) => {
    // Only desktop Excel takes whole columns, and it has no payload limit.
    const { call } = await start({ blanks, payloadLimit: Infinity });
    const expected = await call("COEF", "Complete!A1:A196", "Complete!B1:C196");
    expect(expected[1][0]).toBeCloseTo(1.9, 1);
    expect(await call("COEF", y, x)).toEqual(expected.map(([value]) => [expect.closeTo(value, 11)]));
  });
});

test("a cell changed from empty to 0, and back, is noticed", async () => {
  const { sheet, count } = await start();
  expect(await count()).toBe(195);
  sheet.write(51, 1, [[0]]);
  expect(await count()).toBe(196);
  sheet.write(51, 1, [[null]]);
  expect(await count()).toBe(195);
});

test("so is one changed while an earlier check is on its way back", async () => {
  const { host, sheet } = await start();
  const check = () => restoreBlanks(packCells([[0]]), "Data!B52");
  let later;
  host.switches.onMember = (member) => {
    if (member !== "Range.ValueTypes") return;
    later ??= Promise.resolve().then(() => (sheet.write(51, 1, [[0]]), check()));
  };
  expect((await check()).columns[0].numbers[0]).toBeNaN();
  expect((await later).columns[0].numbers[0]).toBe(0);
});

test("50 formulas over one range share one check", async () => {
  const { host, call } = await start();
  const names = ["COEF", "STDERR", "PVALUE", "TABLE", "STATS"];
  const results = await Promise.all(
    Array.from({ length: 50 }, (_, at) => call(names[at % 5], '"Sales ~ Ads"', "A1:C201")),
  );
  expect(results[45][1][0]).toBeCloseTo(1.9, 1);
  expect(host.counters.syncs).toBe(1);
});

test("a range without zeros, a computed array and a spill cost no round trip", async () => {
  const { host } = await start();
  const zeros = packCells([[0], [1]]);
  expect(await restoreBlanks(packCells([[1], [2]]), "Data!C5:C6")).toMatchObject({
    sheetRow: 4,
    columns: [{ sheetColumn: 2 }],
  });
  expect(await restoreBlanks(zeros, "")).toBe(zeros);
  expect(await restoreBlanks(zeros, "Data!E1#")).toBe(zeros);
  expect(host.counters.syncs).toBe(0);
});

test("a long range is checked in small requests", async () => {
  const { host, sheet } = await start();
  const numbers = new Float64Array(350_000);
  sheet.setColumn(0, 5, numbers.with(349_000, NaN));
  const { columns } = await restoreBlanks(packCells(Array.from(numbers, () => [0])), "Data!F1:F350000");
  expect([...columns[0].numbers.keys()].filter((row) => columns[0].numbers[row] !== 0)).toEqual([349_000]);
  expect(host.counters.largestResponse).toBeLessThan(1_500_000);
});

test("the check waits while a cell is being edited", async () => {
  const { host, count } = await start({ editingCell: true });
  setTimeout(() => (host.switches.editingCell = false), 50);
  expect(await count()).toBe(195);
});

test("a PREDICT filled down shares one request, though each row has zeros of its own", async () => {
  const { host, call } = await start();
  const rows = Array.from({ length: 100 }, (_, at) => 2 * at + 2);
  const results = await Promise.all(rows.map((row) => call("PREDICT", "A2:A201", "B2:C201", `B${row}:C${row}`)));
  expect([results[0], results[25]]).toEqual([
    [[expect.closeTo(100, 0)]],
    [[expect.objectContaining({ error: "#N/A" })]],
  ]);
  expect(host.counters.syncs).toBe(1);
});

describe("a check that gets no answer is tried again", () => {
  const fakeTimers = () => jest.useFakeTimers({ doNotFake: ["nextTick", "queueMicrotask"] });
  afterEach(() => jest.useRealTimers());

  test.each(["before", "after"])("when it fails %s Excel's work", async (fault) => {
    const { host, count } = await start({ failSync: (sync) => (sync <= 2 ? fault : undefined) });
    expect(await Promise.all([count(), count()])).toEqual([195, 195]);
    expect(host.counters.syncs).toBe(3);
  });

  test("when it hangs, or the user types for a minute", async () => {
    const { host, count } = await start();
    fakeTimers();
    host.switches.failSync = (sync) =>
      sync <= 2 ? (jest.advanceTimersByTime(sync * FIRST_TIME_LIMIT), "never") : undefined;
    expect(await count()).toBe(195);
  });

  test("until the last call that waits for it is cancelled", async () => {
    const { host, range } = await start({ failSync: () => "before" });
    const [first, second] = [new AbortController(), new AbortController()];
    const call = ({ signal }) => host.functions.call("COEF", [range("A1:A201"), range("B1:C201")], { signal });
    const results = Promise.all([call(first), call(second)]);
    host.switches.failSync = (sync) => ([first, second][sync - 1]?.abort(), "before");
    expect((await results).flat(2).map(({ message }) => message)).toEqual(
      Array(2).fill(expect.stringMatching(/cancelled/)),
    );
    await sleep(400);
    expect(host.counters.syncs).toBe(2);
  });
});

test.each([
  [null, 1],
  ["", 1],
  [0, 3],
])("three formulas in turn, where empty cells arrive as %j, cost %d checks", async (blanks, syncs) => {
  const { host, count } = await start({ blanks });
  expect([await count(), await count(), await count()]).toEqual([195, 195, 195]);
  expect(host.counters.syncs).toBe(syncs);
});

test("a formula's empty text is no sign that Excel marks blanks", async () => {
  const { host, sheet } = await start();
  sheet.write(0, 5, [[0], ["x"], [0]]);
  await restoreBlanks(packCells([[0], [""], [0]]), "Data!F1:F3");
  expect((await restoreBlanks(packCells([[0], [0]]), "Data!G1:G2")).columns[0].numbers[0]).toBeNaN();
  expect(host.counters.syncs).toBe(2);
});

test("a value preview is answered at once, with a result if that needs no check", async () => {
  const { host, range } = await start({ editingCell: true });
  const preview = (y, x) => host.functions.call("COEF", [range(y), range(x)], { isInValuePreview: true });
  expect(await preview("A1:A201", "B1:C201")).toEqual([
    [{ error: "#VALUE!", message: expect.stringMatching(/Press Enter/) }],
  ]);
  expect((await preview("A10:A40", "B10:B40"))[1]).toEqual([expect.closeTo(1.9, 1)]);
  expect(host.counters.syncs).toBe(0);
});

describe("zeros that cannot be checked are refused, showing the way round", () => {
  test.each(["[Other.xlsx]Data!A1:A2", "'C:\\Q1\\[Other.xlsx]My data'!A1:A2"])(
    "in another workbook: %s",
    async (address) => {
      const { host } = await start();
      await expect(restoreBlanks(packCells([[0], [1]]), address)).rejects.toThrow(/another workbook.*ISBLANK/);
      expect(host.counters.syncs).toBe(0);
    },
  );

  test.each(["Gone!A1:A2", "Data!A1:A9", "Sales[Ads]"])("when their address is %s", async (address) => {
    await start();
    await expect(restoreBlanks(packCells([[0], [1]]), address)).rejects.toThrow(/ISBLANK/);
  });

  test("and the way round needs no check", async () => {
    const { host, sheet } = await start({ failSync: () => "before" });
    const values = sheet.values(area("A1:C201")).map((row) => row.map((cell) => cell ?? ""));
    expect(await host.functions.call("STATS", [{ values: [["Sales ~ ."]] }, { values }, { values: [["n"]] }])).toEqual([
      [195],
    ]);
  });
});
