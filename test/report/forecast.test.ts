import fc from "fast-check";
import { requestOf as wizardRequest } from "../../src/advice/choices/request";
import { tickSuitable } from "../../src/advice/choices/suitable";
import { EMPTY_DRAFT, inTurn, setOutcome } from "../../src/advice/draft/draft";
import { profileTable } from "../../src/advice/profile";
import { setQuestion, wizardQuestion } from "../../src/advice/questions";
import { attempt } from "../../src/core/refusal";
import { buildReport } from "../../src/report/build";
import { near, nearGrid, resultOf } from "../support/functions";
import {
  apart,
  CONTEXT,
  expectOnePage,
  listOf,
  madeUp,
  paneTable,
  preview,
  report,
  rowAfter,
  rowsOf,
  sectionOf,
} from "./support";

const GOAL = { goal: { kind: "forecast" } };
const month = (t) => new Date(Date.UTC(2020, t, 1)).toISOString().slice(0, 7);
const salesAt = (random, t) => 400 + 3 * t + 60 * Math.sin((Math.PI * t) / 6) + random.normal(0, 6);
const monthly = madeUp(48, (random, t) => ({ Month: month(t), Sales: salesAt(random, t) }));
const total = (values) => values.reduce((a, b) => a + b, 0);
const lit = ({ trust }) => trust.filter(({ verdict }) => verdict !== "fine").map(({ id }) => id);

/** What the wizard makes of a table when every default is accepted. */
function byDefault(grid, ...edits) {
  const table = paneTable(grid);
  const profile = profileTable(table);
  const begun = inTurn(setQuestion("forecast"), setOutcome("Sales"))(EMPTY_DRAFT);
  const draft = inTurn(...edits.map((edit) => edit(profile, begun)))(begun);
  return apart(buildReport(table, wizardRequest(draft, profile), CONTEXT));
}

test("with no rows added, the answer has the figures of OLS.FORECAST, on one page", async () => {
  const made = byDefault(monthly);
  const [, ...expected] = await resultOf("FORECAST", "Sales", monthly, 12);
  const rows = rowsOf(made.answer);
  expectOnePage(made.answer);
  expect(expected.slice(0, 12).map(([label]) => [label, ...rowAfter(rows, label).slice(0, 3)])).toEqual(
    expected.slice(0, 12),
  );
  expect(rowAfter(rows, "Total, 12 months")).toEqual([
    ...expected[12].slice(1),
    near(total(monthly.slice(-12).map(([, sales]) => sales))),
  ]);
  expect(made.sentences[0]).toMatch(
    /^The forecast of Sales is [\d,]+ in total over the 12 months to Dec 2024 .* more than a year earlier\.$/,
  );
  expect(made.answer.charts[0].xAxis).toMatchObject({
    dates: { base: "months", ticks: "years" },
    numberFormat: "yyyy",
  });
  expect(lit(made)).toEqual([]);
});

test("the analyst picks how far", () => {
  const pick = (profile, draft) => (wizardQuestion(draft).fields(draft, profile)[0] as any).set("3 months");
  expect(byDefault(monthly, pick).sentences[0]).toContain("over the 3 months to Mar 2024");
});

test("the backtest is the forecast of the earlier rows alone, beside the year before", async () => {
  const { sheets, sentences } = report(monthly, "Sales ~ 1", "", GOAL);
  const [, then] = (await resultOf("FORECAST", "Sales", monthly.slice(0, 37), 12)).at(-1);
  const [before, actual] = [25, 37].map((from) => total(monthly.slice(from, from + 12).map(([, sales]) => sales)));
  const low = `${(100 * (1 - before / actual)).toFixed(1)}% low`;
  expect(rowAfter(sectionOf(sheets[0], "Tried on the past"), "Dec 2022")).toEqual([
    near(actual),
    near(then),
    expect.any(String),
    near(before),
    low,
  ]);
  expect(sentences[1]).toMatch(
    new RegExp(`^Run a year ago, this would have been .*; repeating the year before would have been ${low}`),
  );
});

test("the coefficients on the details give the forecast's pattern", () => {
  const grid = madeUp(48, (random, t) => {
    const Price = Math.round(random.normal(100, 10)) / 10;
    return { Month: month(t), Price, Sales: salesAt(random, t) - 50 * Price };
  });
  const [details] = report(grid, "Sales ~ Price", "", GOAL).sheets;
  const coefficient = (name) => rowAfter(sectionOf(details, "Coefficients"), name)[0];
  const [, , , pattern, price] = rowAfter(sectionOf(details, "Forecast"), "Mar 2024");
  const parts = ["Level now, with drivers at 0", "Trend, each month", "March", "Price"].map(coefficient);
  expect(parts[0] + 3 * parts[1] + parts[2] + price * parts[3]).toEqual(near(pattern));
  expect(Math.abs(parts[3] + 50)).toBeLessThan(3);
});

test("quarters as text, with coming ones typed below, are forecast that far, whatever is ticked", () => {
  const grid = madeUp(22, (random, t) => ({
    Quarter: `${2020 + (t >> 2)} Q${(t % 4) + 1}`,
    Sales: t < 20 ? 100 + 5 * t + random.normal() : null,
  }));
  const { sentences } = byDefault(grid, (profile) => tickSuitable(profile));
  expect(sentences[0]).toMatch(/ is 4\d\d in total over the 2 quarters to 2025 Q2/);
});

test("a year and a month in two columns are the time, and no drivers", () => {
  const split = [
    ["Year", "Month", "Sales"],
    ...monthly.slice(1).map(([when, sales]) => [...when.split("-").map(Number), sales]),
  ];
  expect(byDefault(split, (profile) => tickSuitable(profile)).sentences).toEqual(byDefault(monthly).sentences);
});

test("an old blank is a row left out, and no part of the forecast", () => {
  const { answer, sentences } = byDefault(monthly.with(3, [month(2), null]));
  expect(sentences[0]).toContain("12 months to Dec 2024");
  expect(rowsOf(answer).flat().join()).toContain("Left out: 1 row (Sales is missing)");
});

test("stores are listed, and add up to the answer", async () => {
  const grid = madeUp(144, (random, at) => ({
    Store: "ABC"[at % 3],
    Month: month(Math.floor(at / 3)),
    Sales: salesAt(random, Math.floor(at / 3)),
  }));
  const { answer, sheets } = byDefault(grid);
  const expected = await resultOf("FORECAST", "Sales", grid, 12, "panel=Store");
  const figures = rowAfter(rowsOf(answer), "Total, 12 months");
  expect([figures.slice(0, 3)]).toEqual(nearGrid([expected.at(-1).slice(1, 4)]));
  expect(total(listOf(sheets[1]).Forecast)).toEqual(near(figures[0]));
  expect(new Set(listOf(sheets[2]).Store)).toEqual(new Set("ABC"));
});

test.each([
  ["a month that is not over", "ending", monthly.with(48, [month(47), 200])],
  ["months to come that add up to 0", "zeros", [...monthly, [month(48), 0], [month(49), 0]]],
])("%s is said in the first sentence", (_, id, grid) => {
  const made = preview(grid, "Sales ~ 1", "", GOAL);
  expect(lit(made)).toContain(id);
  expect(made.sentences[0]).toContain("check it first");
});

test("a past too short for seasons says so", () => {
  expect(lit(preview(monthly.slice(0, 13), "Sales ~ 1", "", GOAL))).toEqual(
    expect.arrayContaining(["unseen", "reach"]),
  );
});

test("any short series ends in a refusal or a sound answer", () => {
  const row = fc.tuple(fc.option(fc.integer({ min: -2, max: 9 }), { freq: 9 }), fc.nat(2), fc.constantFrom("a", "b"));
  const formula = fc.constantFrom("y ~ 1", "y ~ x", "y ~ x*g", "y ~ lag(x)", "ln(y) ~ g");
  let made = 0;
  const property = fc.property(
    fc.array(row, { maxLength: 40, size: "max" }),
    formula,
    fc.constantFrom("", "panel=g"),
    (rows, text, options) => {
      const grid = [["Month", "y", "x", "g"], ...rows.map((cells, t) => [month(t), ...cells])];
      const { value } = attempt(() => report(grid, text, `invalid=drop; ${options}`, GOAL));
      if (!value) return;
      made++;
      expectOnePage(value.answer);
      const cells = [value.answer, ...value.sheets].flatMap(({ blocks }) =>
        blocks.flatMap((block) => block.cells.flat()),
      );
      expect(cells.filter((cell) => /NaN|undefined|Infinity/i.test(String(cell?.formula ?? cell)))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 80 });
  expect(made).toBeGreaterThan(30);
});
