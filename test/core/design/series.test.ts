import { gridOf } from "../../support/cells";
import { MISSING, near, refusalOf, resultOf } from "../../support/functions";
import { listOf } from "../../support/random";

const serial = (year, month, day) => Date.UTC(year, month - 1, day) / 864e5 + 25569;
const MONDAY = serial(2024, 1, 1);
const wave = (i) => Math.sin(3 * i * i);

/** The rows, from 0, that have no value one period earlier. */
async function rowsWithoutLag(t: unknown[]): Promise<number[]> {
  const [, ...rows] = await resultOf(
    "FITTED",
    "y ~ lag(x)",
    gridOf({ y: t.map((_, i) => wave(i)), x: t.map((_, i) => i), t }),
    "time=t",
  );
  return rows.flatMap(([cell], row) => (typeof cell === "number" ? [] : [row]));
}

test.each([
  ["days", (i) => MONDAY + i],
  ["working days", (i) => MONDAY + i + 2 * Math.floor(i / 5)],
  ["six-day weeks", (i) => MONDAY + i + Math.floor(i / 6)],
  ["Sunday to Thursday", (i) => MONDAY - 1 + i + 2 * Math.floor(i / 5)],
  ["every day but Wednesday", (i) => MONDAY + 3 + i + Math.floor(i / 6)],
  ["Mondays, Wednesdays and Fridays", (i) => MONDAY + 2 * i + Math.floor(i / 3)],
  ["every other day", (i) => MONDAY + 2 * i],
  ["weeks", (i) => MONDAY + 7 * i],
  ["weeks, one moved for a holiday", (i) => MONDAY + 4 + 7 * i - (i === 2 ? 1 : 0) - (i === 9 ? 3 : 0)],
  ["four-week periods", (i) => MONDAY + 28 * i],
  ["month ends", (i) => serial(2023, i + 2, 0)],
  ["quarters", (i) => serial(2020, 1 + 3 * i, 1)],
  ["years as dates", (i) => serial(2005 + i, 6, 30)],
  ["every fifth year", (i) => 1950 + 5 * i],
  ["months as 202311", (i) => 100 * (2023 + Math.floor(i / 12)) + (i % 12) + 1],
  ["months as fractions of a year", (i) => Number((2020 + i / 12).toFixed(3))],
  ["hours", (i) => MONDAY + i / 24],
])("the step is the data's own, and a gap has no lag: %s", async (_, timeAt) => {
  const times = listOf(16, timeAt);
  expect(await rowsWithoutLag(times)).toEqual([0]);
  expect(await rowsWithoutLag(times.toSpliced(6, 1))).toEqual([0, 6]);
});

test("a weekday that a short series passes over once is a gap", async () => {
  expect(await rowsWithoutLag([0, 1, 3, 4, 5, 6, 7, 8].map((day) => MONDAY + day))).toEqual([0, 2]);
});

const t = listOf(12, (i) => (i % 6) + 1);
const x = listOf(12, wave);
const PANEL = gridOf({
  y: x.map((_, i) => 1 + 2 * (x[i - 1] ?? 0)),
  x,
  t,
  shop: listOf(12, (i) => (i < 6 ? "A" : "B")),
});

test("a repeated time is refused, pointing to panel=", async () => {
  expect(await refusalOf("COEF", "y ~ lag(x)", PANEL, null, "time=t")).toMatch(
    /"t" is 1 in both row 2 and row 8.*panel=/,
  );
});

test.each(["where=shop: B", "where=shop: B; time=t"])("with %s no lag comes from another shop", async (options) => {
  expect(await resultOf("STATS", "y ~ lag(x)", PANEL, "n", options)).toEqual([[5]]);
});

test("the lags of new rows continue from the fitted rows, within each panel", async () => {
  const next = gridOf({ shop: ["B", "A", "A", "A"], t: [7, 7, 8, 10], x: [0, 5, 0, 0] });
  const [, ...rows] = await resultOf("PREDICT", "y ~ lag(x)", PANEL, next, null, "time=t; panel=shop");
  expect(rows.flat()).toEqual([near(1 + 2 * x[11]), near(1 + 2 * x[5]), near(11), MISSING]);
});

test("new rows without a time are the next periods", async () => {
  const [, ...rows] = await resultOf(
    "PREDICT",
    "y ~ lag(x)",
    PANEL,
    gridOf({ shop: ["A", "B", "A"], x: [5, 0, 0] }),
    null,
    "time=t; panel=shop",
  );
  expect(rows.flat()).toEqual([near(1 + 2 * x[5]), near(1 + 2 * x[11]), near(11)]);
});

test("a trend counts from the first fitted date in predictions too", async () => {
  const day = listOf(10, (i) => MONDAY + 365.25 * i);
  const [, [predicted]] = await resultOf(
    "PREDICT",
    "y ~ trend(day)",
    gridOf({ y: day.map((_, i) => 3 + i), day }),
    gridOf({ day: [MONDAY + 365.25 * 20] }),
  );
  expect(predicted).toEqual(near(23));
});
