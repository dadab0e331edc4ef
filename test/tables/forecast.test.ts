import fc from "fast-check";
import { forecastAhead } from "../../src/tables/forecast/forecast";
import { gridOf, tableOf } from "../support/cells";
import { MISSING, near, nearGrid, refusalOf, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const day = (...parts: [number, number, number]) => new Date(Date.UTC(...parts)).toISOString().slice(0, 10);
const month = (t) => day(2020, t, 1);
const total = (values) => values.reduce((a, b) => a + b, 0);
const SEASON = [-30, -25, -5, 0, 10, 25, 40, 30, 0, -15, -40, 10];
const truth = (t) => 300 + 2 * t + SEASON[t % 12];
const { normal } = randomSource(11);
const Sales = listOf(48, (t) => truth(t) + 3 * normal());
const Month = listOf(48, month);

const forecast = async (y, columns, periods, options = null) =>
  (await resultOf("FORECAST", y, gridOf(columns), periods, options)).slice(1);
const numbers = (rows) => rows.map((row) => row.slice(1, 4));
const unitOf = (formula, columns, periods, options = {}): any =>
  forecastAhead(tableOf(gridOf(columns)), formula, periods, options).units[0].forecast;

test("a trend and seasons are carried on, with the total last", async () => {
  const rows = await forecast("Sales", { Month, Sales }, 12);
  const [label, sum] = rows.pop();
  rows.forEach(([, value], h) => expect(Math.abs(value - truth(48 + h))).toBeLessThan(8));
  expect([rows[0][0], rows[11][0], label]).toEqual(["Jan 2024", "Dec 2024", "Total"]);
  expect(sum).toEqual(near(total(rows.map(([, value]) => value))));
});

test.each([
  ["a constant", () => 7],
  ["zeros", () => 0],
  ["a line", (t) => 10 * t - 50],
  ["steady growth", (t) => 100 * 1.05 ** t],
  ["a line with seasons", truth],
])("%s with no noise goes on as it is", async (_, at) => {
  const [[, next]] = await forecast("Sales", { Month, Sales: listOf(48, at) }, 1);
  expect(next).toEqual(near(at(48), 4));
});

test.each([
  ["month ends", { When: listOf(48, (t) => day(2020, t + 1, 0)) }],
  ["serial numbers", { When: Month.map((text) => Date.parse(text) / 864e5 + 25_569) }],
  ["text", { When: Month.map((text) => text.slice(0, 7)), Row: listOf(48, (t) => t + 1) }],
  ["a year and a number", { Year: listOf(48, (t) => 2020 + Math.floor(t / 12)), M: listOf(48, (t) => (t % 12) + 1) }],
  [
    "a year and a name",
    {
      Year: listOf(48, (t) => 2020 + Math.floor(t / 12)),
      M: Month.map((text) => new Date(text).toUTCString().slice(8, 11)),
    },
  ],
])("months as %s give the same forecast, in either order", async (_, time) => {
  const reversed = Object.fromEntries(
    Object.entries({ ...time, Sales }).map(([name, values]: any) => [name, values.toReversed()]),
  );
  expect(await forecast("Sales", reversed, 3)).toEqual(nearGrid(await forecast("Sales", { Month, Sales }, 3), 6));
});

test.each([
  [(t) => `${2020 + Math.floor(t / 4)} Q${(t % 4) + 1}`, ["2025 Q1", "2025 Q2"]],
  [(t) => 2000 + t, [2020, 2021]],
  [(t) => t + 1, [21, 22]],
  [(t) => day(2024, 0, 1 + 7 * t), ["2024-05-20", "2024-05-27"]],
  [(t) => day(2024, 0, 1 + t), ["2024-01-21", "2024-01-22"]],
  [(t) => day(2024, 0, 1 + t + 2 * Math.floor(t / 5)), ["2024-01-29", "2024-01-30"]],
  [(t) => `2024-01-01 ${t + 3}:00`, ["2024-01-01 23:00:00", "2024-01-02"]],
])("the coming periods are named like the past ones: %#", async (time, labels) => {
  const rows = await forecast("Sales", { When: listOf(20, time), Sales: Sales.slice(0, 20) }, 2);
  expect(rows.map(([label]) => label)).toEqual([...labels, "Total"]);
});

test("days keep their week, and numbered periods their cycle", async () => {
  const week = (t) => 100 + 50 * Number(t % 7 === 5);
  for (const time of [(t) => day(2024, 0, 1 + t), (t) => t + 1]) {
    const rows = await forecast("y", { t: listOf(56, time), y: listOf(56, (t) => week(t) + normal()) }, 7);
    rows.slice(0, 7).forEach(([, value], h) => expect(Math.abs(value - week(h))).toBeLessThan(3));
  }
});

test("an old blank is a gap, and blanks at the end are the future", async () => {
  const without = (values) => values.toSpliced(30, 1);
  const blanks = { Month: listOf(50, month), Sales: [...Sales.with(30, null), null, null] };
  expect(await forecast("Sales", blanks, 3)).toEqual(
    await forecast("Sales", { Month: without(Month), Sales: without(Sales) }, 3),
  );
});

describe("a driver", () => {
  const Price = listOf(48, () => Math.round(100 + 10 * normal()) / 10);
  const past = { Month, Price, Sales: Sales.map((value, t) => value - 20 * Price[t]) };
  const withRow = (price) => ({ Month: listOf(49, month), Price: [...Price, price], Sales: [...past.Sales, null] });

  test("takes its coming value from a row, or from set=", async () => {
    const rows = await forecast("Sales ~ Price", withRow(12), 1);
    expect(Math.abs(rows[0][1] - (truth(48) - 240))).toBeLessThan(8);
    expect(await forecast("Sales ~ .", past, 1, "set=Price: 12")).toEqual(rows);
  });

  test.each([
    ["a list price stays where it is", (t) => 10 + (t >> 3), /held at 15\./, 15],
    ["one that jumps about is held at its average", (t) => [8, 12, 11, 9, 10][t % 5], /held at 10\.3\./, 10.3],
    ["one with seasons repeats them", (t) => 10 + SEASON[t % 12] / 10, /repeats its last cycle/, 7],
  ])("that has none is stated: %s", async (_, at, note, value) => {
    const rows = await forecast("Sales ~ Price", { ...past, Price: listOf(48, at) }, 1);
    expect(rows.pop()[0]).toMatch(note);
    expect(rows).toEqual(await forecast("Sales ~ Price", { ...past, Price: listOf(48, at) }, 1, `set=Price: ${value}`));
  });

  test.each(["Sales ~ Price", "ln(Sales) ~ ln(Price)"])(
    "of %s moves the forecast as its coefficient says",
    (formula) => {
      const [low, high] = [9, 12].map((price) => unitOf(formula, withRow(price), 1));
      const move = low.drivers[0].estimate * (high.drivers[0].coming[0] - low.drivers[0].coming[0]);
      const from = low.coming[0].forecast;
      expect(high.coming[0].forecast).toEqual(near(low.isLogged ? from * Math.exp(move) : from + move, 6));
    },
  );

  test("that never varied cannot be given a new value", async () => {
    const table = gridOf({ ...withRow(10), Offer: listOf(49, (t) => Number(t === 48)) });
    expect(await refusalOf("FORECAST", "Sales ~ Offer", table, 1)).toMatch(/"Offer".*effect is unknown/);
  });
});

describe("stores", () => {
  const panel = (series) => ({
    Store: series.flatMap((values, at) => values.map(() => `S${at + 1}`)),
    Month: series.flatMap((values) => Month.slice(0, values.length)),
    Sales: series.flat(),
  });
  const widthOf = ([, , lower, upper]) => upper - lower;

  test("are each forecast alone, and their ranges add in full only if they move together", async () => {
    const same = await forecast("Sales", panel([Sales, Sales]), 1, "panel=Store");
    expect(same.map((row) => row[4])).toEqual(["S1", "S1", "S2", "S2", "All", "All"]);
    expect(numbers(same.slice(0, 2))).toEqual(numbers(await forecast("Sales", { Month, Sales }, 1)));
    expect(same[5].slice(1, 4)).toEqual(same[1].slice(1, 4).map((value) => near(2 * value, 2)));
    const apart = await forecast(
      "Sales",
      panel(listOf(9, () => listOf(48, (t) => truth(t) + 3 * normal()))),
      1,
      "panel=Store",
    );
    expect(widthOf(apart.at(-1))).toBeLessThan(5 * widthOf(apart[1]));
  });

  test("that have closed are left out of the total, by name", async () => {
    const rows = await forecast("Sales", panel([Sales, Sales.slice(0, 30)]), 1, "panel=Store");
    expect([rows[2][1], rows[4][1], rows[4][4]]).toEqual([MISSING, rows[0][1], "All but S2"]);
  });

  test("need panel=, though a column numbers the rows", async () => {
    const table = gridOf({ ...panel([Sales, Sales]), Row: listOf(96, (at) => at + 1) });
    expect(await refusalOf("FORECAST", "Sales", table, 1)).toMatch(/"Month" is 2020-01-01 in both.*panel=Store/);
  });
});

test("a backtest is the forecast that the earlier rows alone give, beside the year before", () => {
  const latest = unitOf("Sales ~ 1", { Month, Sales }, 12).trials(-12, 12);
  const then = unitOf("Sales ~ 1", { Month: Month.slice(0, 36), Sales: Sales.slice(0, 36) }, 12);
  expect(latest).toMatchObject(
    then.coming.map((one, h) => ({ ...one, actual: Sales[36 + h], repeated: Sales[24 + h] })),
  );
});

test("ranges hold about 95% of the months and totals of wandering series", () => {
  const holds = ({ lower, upper }, actual) => Number(lower <= actual && actual <= upper);
  const runs = listOf(60, () => {
    let level = 0;
    const y = listOf(54, (t) => truth(t) + (level += 4 * normal()) + 4 * normal());
    const made = unitOf("y ~ 1", { Month, y: y.slice(0, 48) }, 6);
    return [total(made.coming.map((one, h) => holds(one, y[48 + h]))) / 6, holds(made.total, total(y.slice(48)))];
  });
  for (const at of [0, 1]) expect(Math.abs(total(runs.map((run) => run[at])) / 60 - 0.93)).toBeLessThan(0.06);
});

test("the forecasts of a skewed series add up to its usual total", () => {
  const y = listOf(120, () => 100 * Math.exp(0.8 * normal()));
  const made = unitOf("y ~ 1", { Year: listOf(120, (t) => 1900 + t), y }, 1);
  expect(made.isLogged).toBe(true);
  expect(Math.abs(Math.log(made.total.forecast / (total(y) / 120)))).toBeLessThan(0.15);
});

test("any series from 0 up has ordered, finite ranges from 0 up", () => {
  const property = fc.property(fc.array(fc.nat(1000), { minLength: 4, maxLength: 30 }), (y) => {
    const { coming, total: sum } = unitOf("y ~ 1", { Month: Month.slice(0, y.length), y }, 5);
    return [...coming, sum].every(
      ({ lower, forecast, upper }) => 0 <= lower && lower <= forecast && forecast <= upper && upper < Infinity,
    );
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test.each([
  ["Sales", { Sales, Cost: Sales.map(Math.sqrt) }, 1, null, /No column says which period/],
  ["Sales", { Month, Paid: listOf(48, (t) => month(t + 1)), Sales }, 1, null, /could be "Month" or "Paid"/],
  ["Sales", { Day: listOf(48, (t) => day(2020, 0, t * t)), Sales }, 1, null, /even steps/],
  [
    "Sales",
    { Year: listOf(48, (t) => 2020 + Math.floor(t / 12)), M: listOf(48, (t) => ((t + 3) % 12) + 1), Sales },
    1,
    null,
    /does not turn in January/,
  ],
  ["Sales", { Month: Month.slice(0, 3), Sales: [1, 3, 2] }, 1, null, /needs 4 past periods/],
  ["Sales", { Month, Sales }, 1.5, null, /periods cannot be/],
  ["Sales", { Month, Sales }, 1, "model=prais", /chooses its own model/],
  ["Sales ~ lag(Sales)", { Month, Sales }, 1, null, /carry-over itself/],
])("refusal %#", async (y, columns, periods, options, message) => {
  expect(await refusalOf("FORECAST", y, gridOf(columns), periods, options)).toMatch(message);
});
