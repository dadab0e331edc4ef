// "Did a change work?" for each way in which a change is made, through the wizard's own choices. The data is made up.
import { draftOf } from "../../src/advice/choices/formula";
import { needs, requestOf } from "../../src/advice/choices/request";
import { tickSuitable } from "../../src/advice/choices/suitable";
import { MONTHS } from "../../src/core/data/dates";
import { Analysis } from "../../src/findings/analysis";
import { impactsOf } from "../../src/findings/change";
import { buildReport } from "../../src/report/build";
import { monthly, Sitting } from "../advice/made-up";
import { near, refusalOf } from "../support/functions";
import { CONTEXT, expectOnePage, madeUp, paneTable, rowAfter, rowsOf } from "./support";

const [WHO, WHEN, FIRST] = ["Who got it", "Before and after", "Which was the first"];
const [EVERYONE, NO_BEFORE] = ["No column: everyone got it", "No column: there is no before"];

/** Shop `s` gets the change in month `starts[s]`, and then gains `lift(months since)`. Its errors wander. */
function shops({ count = 12, starts, lift = (_) => 0, noise = 1, drift = 0, seed = 1, month = (t): any => t }) {
  let error = 0;
  return madeUp(
    12 * count,
    (random, at) => {
      const [shop, t] = [Math.floor(at / 12), 1 + (at % 12)];
      const start = starts[shop];
      error = (t > 1 ? 0.8 * error : 0) + random.normal(0, noise);
      return {
        Shop: `S${shop + 1}`,
        Month: month(t),
        Group: start ? "Pilot" : "Control",
        Start: start ?? null,
        Live: t >= start ? "Yes" : "No",
        Sales: 500 + 20 * shop + 9 * Math.sin(t) + (start ? drift * t : 0) + (t >= start ? lift(t - start) : 0) + error,
      };
    },
    seed,
  );
}

function answered(grid, answers, outcome = "Sales") {
  const sitting = new Sitting(grid, outcome).ask("change", answers);
  const { table, request, profile, draft } = sitting.edit(tickSuitable(sitting.profile));
  expect(requestOf(draftOf(request, draft.kinds, profile), profile)).toMatchObject({ goal: request.goal });
  const { sheets, sentences, trust } = buildReport(table, request, CONTEXT);
  expectOnePage(sheets[0]);
  return { impacts: impactsOf(new Analysis(table, request), request.goal), sentences, trust, page: rowsOf(sheets[0]) };
}

describe("a pilot from month 9 in four shops", () => {
  const pilot = { starts: [9, 9, 9, 9], lift: () => 60 };
  const [expected] = answered(shops(pilot), { [WHO]: "Group", [WHEN]: "Month", [FIRST]: "9" }).impacts;

  test("has one lift, its total, and a line for each month", () => {
    const { sentences, page } = answered(shops(pilot), { [WHO]: "Group", [WHEN]: "Month", [FIRST]: "9" });
    expect(Math.abs(expected.size.estimate - 60)).toBeLessThan(3);
    expect(expected.total.estimate).toEqual(near(16 * expected.size.estimate));
    expect(sentences[1]).toMatch(/^In all, that comes to \+9\d\d in Sales over 4 months .*, or \+2\d\d a month\.$/);
    const lifts = ["9", "10", "11", "12"].map((month) => rowAfter(page, month)[2]);
    expect(lifts.reduce((a, b) => a + b) / 4).toEqual(near(expected.size.estimate));
  });

  test.each([
    ["January", 0, "Sep"],
    ["July", 6, "Mar"],
  ])("is the same with months by name, in a year from %s", (_, shift, first) => {
    const grid = shops({ ...pilot, month: (t) => MONTHS[(t - 1 + shift) % 12] });
    const { impacts } = answered(grid, { [WHO]: "Group", [WHEN]: "Month", [FIRST]: first });
    expect(impacts[0].size).toMatchObject({ estimate: near(expected.size.estimate), p: near(expected.size.p, 6) });
    expect(impacts[0].course.labels[8]).toBe(first);
  });

  test("is the same when the shops are ticked", () => {
    const answers = { [WHO]: "Shop", Tick: ["S1", "S2", "S3", "S4"], [WHEN]: "Month", [FIRST]: "9" };
    const { impacts, sentences } = answered(shops(pilot), answers);
    expect(impacts[0].size).toMatchObject({ estimate: near(expected.size.estimate), p: near(expected.size.p, 6) });
    expect(sentences[0]).toMatch(/^For Shop S1, S2, S3 and S4 there is a lift/);
  });

  test("is put in doubt, in its first sentence, by shops that were gaining already", () => {
    const answers = { [WHO]: "Group", [WHEN]: "Month", [FIRST]: "9" };
    const { sentences, trust } = answered(shops({ starts: pilot.starts, drift: 5 }), answers);
    expect(sentences[0]).toContain("already parting before the change");
    expect(trust[0]).toMatchObject({ id: "inStep", verdict: "problem" });
    expect(answered(shops(pilot), answers).trust[0]).toMatchObject({ id: "inStep", verdict: "fine" });
  });
});

test("one ticked shop of four is measured over time", () => {
  const answers = { [WHO]: "Shop", Tick: ["S1"], [WHEN]: "Month", [FIRST]: "7" };
  const [{ size }] = answered(shops({ count: 4, starts: [7], lift: () => 20 }), answers).impacts;
  expect([size.lower < 20, size.upper > 20, size.p < 0.001]).toEqual([true, true, true]);
});

test("a shop that no row has is refused", async () => {
  expect(await refusalOf("COEF", "Sales ~ among(Shop, S1, S99)", shops({ starts: [] }))).toContain('No row has "S99"');
});

test("a start after the last row stops the report", () => {
  const sitting = new Sitting(monthly(1, {}), "Visits").ask("change", {
    [WHO]: EVERYONE,
    [WHEN]: "Month",
    [FIRST]: 50_000,
  });
  expect(needs(sitting.draft, sitting.profile)).toMatch(/^No row comes after that Month/);
});

test("with no control group, a drop is set against the trend and the seasons", () => {
  const [header, ...rows] = monthly(2, { count: 60, share: 0.3, growth: 1, swing: 8 });
  const grid = [header, ...rows.map(([month, budget, visits], at) => [month, budget, visits - (at >= 48 ? 15 : 0)])];
  const { impacts, sentences } = answered(grid, { [WHO]: EVERYONE, [WHEN]: "Month", [FIRST]: 44_927 }, "Visits");
  expect(Math.abs(impacts[0].size.estimate + 15)).toBeLessThan(2);
  expect(sentences[0]).toMatch(/^From January 2023 there is a drop of/);
  expect(sentences[2]).toContain("With no control group");
});

test("with no before, each offer is set against the control", () => {
  const grid = madeUp(90, (_, at) => ({
    Offer: 1 + (at % 3),
    Sales: [500.5, 470.5, 520.5][at % 3] + (at % 2 ? 1 : -1) * (1 + (Math.floor(at / 6) % 5)),
  }));
  const { impacts } = answered(grid, { [WHO]: "Offer", "The control": "1", [WHEN]: NO_BEFORE });
  expect(impacts.map(({ size }) => size.estimate)).toEqual([near(-30), near(20)]);
});

test("a yes or no gets the difference of its four rates, in points", () => {
  const RATES = [2, 3, 1, 5];
  const grid = madeUp(400, (_, at) => ({
    Group: at % 4 < 2 ? "Control" : "Test",
    Phase: at % 2 ? "Post" : "Pre",
    Bought: Math.floor(at / 4) % 10 < RATES[at % 4] ? "Yes" : "No",
  }));
  const { sentences } = answered(grid, { [WHO]: "Group", [WHEN]: "Phase" }, "Bought");
  expect(sentences[0]).toMatch(
    /a lift of 30.0 percentage points in the chance that Bought is “Yes” \(likely 1\d.\d to 4\d.\d\)/,
  );
});

describe("a change that comes to each shop in its own month", () => {
  const starts = [4, 4, 6, 6, 8, 8, 10, 10];
  const BY_START = { [WHEN]: "Start" };

  test.each([BY_START, { [WHO]: "Live", "The value that means not yet": "No" }])(
    "gives the mean of a growing lift, from %j",
    (answers) => {
      const lifts = starts.flatMap((start) => Array.from({ length: 13 - start }, (_, since) => 10 + 8 * since));
      const [{ size }] = answered(shops({ starts, lift: (since) => 10 + 8 * since, noise: 1e-6 }), answers).impacts;
      expect(size.estimate).toEqual(near(lifts.reduce((a, b) => a + b) / lifts.length, 6));
    },
  );

  test("leaves out the months in which all have it, and says so", () => {
    const { sentences, impacts } = answered(shops({ count: 8, starts, lift: (since) => since, noise: 1e-6 }), BY_START);
    expect(impacts[0].size.estimate).toEqual(near((15 + 6 + 1) / 12, 5));
    expect(sentences[2]).toContain("It leaves out 24 rows with the change");
  });

  test.each([
    ["eight of twelve", 12, starts],
    ["two of ten", 10, [5, 9]],
    ["three of four", 4, [4, 7, 10]],
  ])("is seldom found in %s where there is none", (_, count, own) => {
    const { request } = new Sitting(shops({ count, starts: own }), "Sales").ask("change", BY_START);
    const claims = Array.from({ length: 200 }, (_, seed) => {
      const table = paneTable(shops({ count, starts: own, seed }));
      return impactsOf(new Analysis(table, request), request.goal)[0].test.evidence === "clear";
    });
    // At a true 5%, 200 runs give more than 19 once in 400 times.
    expect(claims.filter(Boolean).length).toBeLessThan(20);
    expect(claims.filter(Boolean).length).toBeGreaterThan(1);
  });
});
