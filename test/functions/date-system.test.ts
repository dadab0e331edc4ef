import { startAddIn } from "../support/add-in";

/** Made up: four weeks from Monday 6 January 2025, with 10 more sold on Saturdays. */
const rowsFrom = (monday: number) => [
  ["Day", "Sold", "Price"],
  ...Array.from({ length: 28 }, (_, at) => [monday + at, 50 + 10 * Number(at % 7 === 5), 2 + Math.sin(at)]),
];
const MONDAY = { 1900: 45_663, 1904: 44_201 };

async function start(system: 1900 | 1904, switches = {}) {
  const rows = rowsFrom(MONDAY[system]);
  const { host, range } = await startAddIn({ Data: rows }, { uses1904Dates: system === 1904, ...switches });
  const text = (value?: string) => (value ? { values: [[value]] } : undefined);
  const coef = async (formula: string, term: string, options?: string, x: any = range("A1:C29")) =>
    (await host.functions.call("COEF", [text(formula), x, text(term), text(options)]))[0][0];
  const saturday = (options?: string, x?) => coef("Sold ~ weekday(Day)", "weekday(Day): Sat", options, x);
  return { host, rows, coef, saturday };
}

test.each([1900, 1904] as const)(
  "the %d system is found from Excel, for a range or a computed array",
  async (system) => {
    const { rows, saturday } = await start(system);
    expect([await saturday(), await saturday(undefined, { values: rows })]).toEqual(Array(2).fill(expect.closeTo(10)));
  },
);

test("dates=1904 shifts the dates once, and holds in any workbook", async () => {
  const { host, saturday } = await start(1904);
  expect(await saturday("dates=1904")).toBeCloseTo(10);
  host.switches.uses1904Dates = false;
  expect(await saturday("dates=1904")).toBeCloseTo(10);
});

test("a change of system is noticed, though the cells are the same", async () => {
  const { host, saturday } = await start(1904);
  expect(await saturday()).toBeCloseTo(10);
  host.switches.uses1904Dates = false;
  expect(await saturday()).toBeCloseTo(0);
});

test("only a formula that reads dates asks, and many share one request", async () => {
  const { host, coef, saturday } = await start(1904);
  expect(await coef("Sold ~ Price", "Price")).toEqual(expect.any(Number));
  expect(host.counters.syncs).toBe(0);
  await Promise.all(Array.from({ length: 20 }, () => saturday()));
  expect(host.counters.syncs).toBeLessThanOrEqual(2);
});

test("a failed request is sent again", async () => {
  const { saturday } = await start(1904, { failSync: (sync) => (sync === 1 ? "before" : undefined) });
  expect(await saturday()).toBeCloseTo(10);
});

test("with no workbook, dates are of the 1900 system", async () => {
  const { rows, saturday } = await start(1900);
  const run = jest.spyOn(Excel, "run").mockRejectedValue(new Error("No workbook."));
  expect(await saturday(undefined, { values: rows }).finally(() => run.mockRestore())).toBeCloseTo(10);
});
