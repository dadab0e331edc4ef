import { setCurve } from "../../src/advice/choices/curve";
import { draftOf } from "../../src/advice/choices/formula";
import { modelOf, setModel } from "../../src/advice/choices/model";
import { requestOf } from "../../src/advice/choices/request";
import { CURVE_NAMES, pickedCurve } from "../../src/advice/curves";
import { decide } from "../../src/advice/decisions";
import { addDriver, EMPTY_DRAFT, inTurn, removeDriver, setOutcome } from "../../src/advice/draft/draft";
import { findColumn, profileTable } from "../../src/advice/profile";
import { attempt } from "../../src/core/refusal";
import { Analysis } from "../../src/findings/analysis";
import { readyCurveOf } from "../../src/findings/ready-curve";
import { buildReport } from "../../src/report/build";
import { CONTEXT, expectOnePage, madeUp, paneTable, preview, report, rowAfter, rowsOf, sectionOf } from "./support";

const TABLE = paneTable(
  madeUp(120, (random, at) => {
    const [Spend, Price, Region] = [Math.round(900 * random.uniform()), random.normal(5, 0.5), ["N", "S"][at % 2]];
    return {
      Week: 45_292 + 7 * at,
      Spend,
      Price,
      Region,
      Sales:
        200 + (600 * Spend) / (Spend + 100) - 40 * (Price - 5) + (Region === "S" ? 20 : -20) + random.normal(0, 10),
      Users: 8000 / (1 + Math.exp((60 - at) / 10)) + random.normal(0, 100),
      Cost: 40 + 100 * 0.5 ** (at / 15) + random.normal(0, 2),
      Demand: 50 + 200 * Math.exp(-(((at - 70) / 12) ** 2)) + random.normal(0, 5),
      Reach: (900 * Spend) / (Spend + 4000) + random.normal(0, 8),
      Bill: Spend + Spend ** 2 / 900 + random.normal(0, 10),
    };
  }),
  ["yyyy-mm-dd"],
);
const PROFILE = profileTable(TABLE);

const picked = (outcome, curve, along, ...others) =>
  inTurn(
    setOutcome(outcome),
    ...others.map((name) => addDriver(findColumn(PROFILE, name))),
    setCurve(curve, PROFILE, along),
  )(EMPTY_DRAFT);
const requestFor = (...choices: Parameters<typeof picked>) => requestOf(picked(...choices), PROFILE);
const reportOn = (...choices: Parameters<typeof picked>) => buildReport(TABLE, requestFor(...choices), CONTEXT);

describe("in the wizard", () => {
  test.each(CURVE_NAMES)("%s is known again in a saved model", (name) => {
    const draft = draftOf(requestFor("Cost", name, "Week", "Region"), [], PROFILE);
    expect(pickedCurve(draft.terms)).toMatchObject({ name, column: "Week" });
  });

  test("a curve gives way to another, to another model, and to its column being cleared", () => {
    const draft = picked("Sales", "levelsOff", "Spend", "Price");
    const formulaAfter = (edit) => requestOf(edit(draft), PROFILE).formula;
    expect(formulaAfter(setCurve("fades", PROFILE, "Price"))).toMatch(/0.5\^.*Price.* \+ terms\(Spend\)$/);
    expect(formulaAfter(setModel("quantile", PROFILE))).toBe("Sales ~ Price + Spend");
    const saved = draftOf(requestOf(draft, PROFILE), [], PROFILE);
    expect(modelOf(removeDriver("Spend")(saved), PROFILE)).toBe("ols");
  });

  test("nothing is decided over a curve", () => {
    expect(decide(TABLE, PROFILE, picked("Users", "growsInS", "Week"))).toEqual([]);
  });
});

test.each([
  [["Sales", "levelsOff", "Spend", "Price", "Region"], { first: 200, last: 800, place: 100 }],
  [["Users", "growsInS", "Week"], { first: 0, last: 8000, place: 45_292 + 7 * 60, length: 70 * Math.log(81) }],
  [["Cost", "fades", "Week"], { first: 140, last: 40, place: 45_292 + 7 * 15 }],
  [["Demand", "peaks", "Week"], { first: 50, last: 250, place: 45_292 + 7 * 70, length: 168 * Math.sqrt(Math.LN2) }],
])("the figures of %j mean what they are called", (choices, truth) => {
  const found = readyCurveOf(new Analysis(TABLE, requestFor(...choices)));
  for (const [name, value] of Object.entries(truth))
    expect(Math.abs(found[name].estimate - value)).toBeLessThan(3.5 * found[name].standardError);
});

test("the answer has the ceiling, the half-way point and the plot, on one page", () => {
  const { sheets, sentences } = reportOn("Users", "growsInS", "Week");
  expect(sentences.slice(0, 2)).toEqual([
    expect.stringMatching(
      /^Users rise over time and level off at a ceiling of about [78],\d{3} \(likely [\d,]+ to [\d,]+\)\.$/,
    ),
    expect.stringMatching(/half-way point is on about \d+ February 2025 \(likely \d+ February 2025 to /),
  ]);
  expectOnePage(sheets[0]);
  expect(sheets[0].charts[0].series.map(({ name }) => name)).toEqual(["Rows", "Band", "Fitted"]);
  expect(rowsOf(sheets[1]).flat().join()).not.toContain("could not be made");
});

test("a ceiling that the data do not reach is not given as a finding", () => {
  expect(reportOn("Reach", "levelsOff", "Spend").sentences[0]).toBe(
    "Reach rises with Spend, but the data do not show where the ceiling lies.",
  );
  expect(attempt(() => reportOn("Bill", "levelsOff", "Spend")).problem.cure).toMatch(
    /^These data do not show that shape/,
  );
});

test("the wrong curve is told by its errors", () => {
  expect(reportOn("Demand", "growsInS", "Week").trust).toContainEqual(
    expect.objectContaining({ id: "curvature", why: expect.stringContaining("this curve misses") }),
  );
});

test("a typed curve's details name its unknowns", () => {
  const formula = "Sales ~ {base} + {b}*saturate(carry(Spend, {rate}), {half}) + terms(Price)";
  const [details] = report(TABLE, formula).sheets;
  expect(rowAfter(rowsOf(details), "Model")).toEqual([formula]);
  expect(
    sectionOf(details, "Coefficients")
      .slice(1, 6)
      .map(([term]) => term),
  ).toEqual(["base", "b", "rate", "half", "Price"]);
});

test("carry-over is counted in an effect, and is no curve", () => {
  const [sentence] = preview(TABLE, "Bill ~ carry(Spend, 0.1)").sentences;
  expect(sentence).toContain("in Spend every period, carry-over included");
  expect(sentence).not.toContain("curve");
});
