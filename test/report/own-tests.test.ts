import { near, resultOf } from "../support/functions";
import { madeUp, preview, report, sectionOf } from "./support";

const data = madeUp(300, (random, at) => {
  const [TV, Radio, Region] = [
    20 + 20 * random.uniform(),
    20 + 20 * random.uniform(),
    ["East", "North", "West"][at % 3],
  ];
  // Over the data, a unit of TV adds about 2 on average, as one of Radio does.
  return { TV, Radio, Region, Sales: 8.1 * TV - 0.1 * TV ** 2 + 2 * Radio + 5 * (at % 3) + random.normal(0, 3) };
});

const equal = (first, second) => ({
  kind: "equal",
  terms: [first, second],
  variables: [...new Set([first, second].map((term) => term.split(":")[0]))],
});

function asked(test, formula, options = "") {
  const rows = sectionOf(report(data, formula, options, { tests: [test] }).sheets[0], "F-tests");
  const row = rows[rows.findIndex(([first]) => first === "Your own tests") + 1];
  const [{ question, answer }] = preview(data, formula, options, { tests: [test] }).tests;
  expect([question, answer]).toEqual([row[0], expect.stringContaining(row.at(-1))]);
  return { statistic: row[1], answer };
}

const statisticOf = async (formula, hypothesis) => (await resultOf("FTEST", formula, data, hypothesis))[1][0];

test("a curved effect is compared by its average, and not by its slope at 0", async () => {
  const formula = "Sales ~ TV + TV^2 + Radio + Region";
  const mean = data.slice(1).reduce((total, [TV]) => total + TV, 0) / 300;
  const { statistic, answer } = asked(equal("TV", "Radio"), formula);
  expect(statistic).toEqual(near(await statisticOf(formula, `TV + ${2 * mean + 1}*[TV^2] = Radio`), 6));
  expect(answer).toMatch(/^No clear evidence that they differ, on average for a rise of 1 in each/);
});

test("it is still about a unit of each after one is logged, and about percentages once both are", async () => {
  const formula = "Sales ~ ln(TV) + Radio";
  const gain = data.slice(1).reduce((total, [TV]) => total + Math.log(1 + 1 / TV), 0) / 300;
  expect(asked(equal("TV", "Radio"), formula).statistic).toEqual(
    near(await statisticOf(formula, `${gain}*ln(TV) = Radio`), 6),
  );
  const logs = "ln(Sales) ~ ln(TV) + ln(Radio)";
  expect(asked(equal("TV", "Radio"), logs)).toEqual({
    statistic: near(await statisticOf(logs, "ln(TV) = ln(Radio)"), 6),
    answer: expect.stringContaining("a rise of 1% in each"),
  });
});

test("two levels compare alike under any base", () => {
  const test = equal("Region: North", "Region: West");
  const [first, ...others] = ["East", "North", "West"].map(
    (base) => asked(test, "Sales ~ Radio + Region", `base=Region: ${base}`).statistic,
  );
  expect(first).toBeGreaterThan(1);
  expect(others).toEqual([near(first), near(first)]);
});

test("a test whose column has been left out keeps its place, and says so", () => {
  expect(asked(equal("TV", "Radio"), "Sales ~ TV").answer).toBe("Not tested: Radio is no longer among the drivers.");
  expect(asked({ kind: "joint", variables: ["TV", "Radio"] }, "Sales ~ TV").answer).toMatch(
    /^Clear evidence.* Radio is no longer/,
  );
});

test("every effect is on offer once, whatever its shape, and so is the base", () => {
  expect(preview(data, "Sales ~ ln(TV) + Radio + Radio^2 + Region").effects.map(({ term }) => term)).toEqual([
    "TV",
    "Radio",
    "Region: East",
    "Region: North",
    "Region: West",
  ]);
});
