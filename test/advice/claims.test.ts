// The defaults find no effect that is not there, and every sentence rests on the test that a cell would give.
import { addInteraction } from "../../src/advice/draft/reshape";
import { setQuestion } from "../../src/advice/questions";
import { Analysis } from "../../src/findings/analysis";
import { impactsOf } from "../../src/findings/change";
import { gapOf } from "../../src/findings/gap";
import { SAMPLES } from "../../src/samples";
import { previewOf } from "../report/support";
import { answering } from "../support/answering";
import { near, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";
import { adviceOn, advisedP, gridOf, monthly, Sitting, weekly } from "./made-up";

const RUNS = 16;

/** At a true 5%, chance gives 4 of 16 once in 150 times. */
test.each([
  ["random walks", "Budget", (seed) => monthly(seed, {})],
  ["growing series", "Budget", (seed) => monthly(seed, { count: 30, growth: 1 })],
  ["seasonal series", "Budget", (seed) => monthly(seed, { count: 36, share: 0.2, swing: 4 })],
  ["seasons in numbered months", "Budget", (seed) => monthly(seed, { share: 0.2, swing: 4, isNumbered: true })],
  ["shops that all grow", "Price", (seed) => weekly(seed, { shops: 7, growth: 0.5 })],
  ["a driver that all shops share", "Radio", (seed) => weekly(seed, { shops: 8, weeks: 40 })],
  ["a trial in one shop of 2", "Group*Period", (seed) => weekly(seed, { shops: 2 })],
  ["a trial in one shop of 6", "Group*Period", (seed) => weekly(seed, { shops: 6 })],
])("there is seldom a finding in %s", async (_, driver, gridFor) => {
  const ps = [];
  for (let seed = 1; seed <= RUNS; seed++)
    ps.push(await advisedP(`Visits ~ ${driver}`, gridFor(seed), driver.replace("*", ":")));
  expect(ps.every(Number.isFinite)).toBe(true);
  expect(ps.filter((p) => p < 0.05).length).toBeLessThan(4);
});

test.each([2, 6, 14])("a trial in one shop of %i is measured", async (shops) => {
  const grid = weekly(1, { shops, effect: 10 });
  expect(await advisedP("Visits ~ Group*Period", grid, "Group:Period")).toBeLessThan(0.01);
});

test("a trial in many shops is clustered", async () => {
  const { options } = await adviceOn("Visits ~ Group*Period", weekly(3, { shops: 14, treated: 7 }));
  expect(options).toBe("cluster=Shop; time=Week; panel=Shop");
});

test("one step between the medians of ratings is no finding when chance often gives it", async () => {
  const ps = [];
  for (let seed = 1; seed <= 12; seed++) {
    const { normal } = randomSource(seed);
    const grid = gridOf(listOf(120, (i) => ({ Club: i % 2, Stars: Math.round(2.5 + normal()) })));
    ps.push((await resultOf("FTEST", "Stars ~ Club", grid, "Club", "model=quantile; se=robust"))[1][3]);
  }
  expect(Math.min(...ps)).toBeGreaterThan(0.05);
});

test("on the Store sales sample, a slope for each store is measured, and none differs", () => {
  const [header, ...rows] = SAMPLES[0].rows();
  const dated = rows.map(([serial, ...rest]) => [
    new Date((+serial - 25_569) * 864e5).toISOString().slice(0, 10),
    ...rest,
  ]);
  const { table, request } = new Sitting([header, ...dated], "Sales", "Price", "Store", "Season", "Promotion").edit(
    addInteraction("Price", "Store"),
  );
  const slopes = previewOf(table, request).coefficients.filter(({ term }) => term.includes("×"));
  expect(slopes.filter(({ reason, evidence }) => !reason && evidence !== "clear")).toHaveLength(31);
});

describe.each([1, 2, 3])("with seed %i, the sentence rests on the p-value of OLS.FTEST for", (seed) => {
  function expectSame({ table, request }, cell, pOf, subject: RegExp) {
    expect(pOf(new Analysis(table, request))).toEqual(near(cell, 6));
    const sentence = previewOf(table, request).sentences.find((one) => subject.test(one));
    expect(/no clear evidence/i.test(sentence)).toBe(cell >= 0.05);
  }
  const effect = seed - 1;

  test("what drives a result", async () => {
    const grid = monthly(seed, { effect });
    const pOf = (analysis) => analysis.drivers().find(({ expression }) => expression.name === "Budget").p;
    expectSame(new Sitting(grid, "Visits", "Budget"), await advisedP("Visits ~ Budget", grid, "Budget"), pOf, /Budget/);
  });

  test("a gap", async () => {
    const grid = weekly(seed, { shops: 10, treated: 5, effect: 100 * effect });
    const sitting = new Sitting(grid, "Visits", "Price").edit(setQuestion("gap"));
    sitting.edit(answering(sitting.profile, { "The groups": "Group" }));
    const cell = await advisedP("Visits ~ Price + Group", grid, "Group");
    expectSame(sitting, cell, (analysis) => gapOf(analysis, "Group").test.p, /Trial|Group/);
  });

  test("a change", async () => {
    const grid = weekly(seed, { shops: 5, effect: 6 * effect });
    const sitting = new Sitting(grid, "Visits").edit(setQuestion("change"));
    sitting.edit(answering(sitting.profile, { "Who got it": "Group", "Before and after": "Period" }));
    const cell = await advisedP("Visits ~ Group*Period", grid, "Group:Period");
    expectSame(sitting, cell, (analysis) => impactsOf(analysis, analysis.request.goal)[0].test.p, /Trial/);
  });
});
