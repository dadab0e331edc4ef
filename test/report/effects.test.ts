// An effect is the difference between two predictions. OLS.PREDICT gives those, so it is the reference here.
import { sum } from "../../src/core/numeric/vectors";
import { near, resultOf } from "../support/functions";
import { madeUp, preview, report, rowAfter, sectionOf } from "./support";

const data = madeUp(120, (random, at) => {
  const [TV, Age] = [at % 6 ? 400 * random.uniform() : 0, 20 + 40 * random.uniform()];
  const index = 3 + 0.4 * Math.log(TV + 1) + 0.05 * Age + (at % 4) + random.normal(0, 0.5);
  return { TV, Age, Shop: `S${at % 4}`, Sales: index ** 2, Won: Number(index + random.normal(0, 2) > 8) };
});

async function meanPrediction(formula, options, column, step) {
  const at = data[0].indexOf(column);
  const moved = data.map((row, index) => (index === 0 ? row : row.with(at, row[at] + step)));
  const rows = await resultOf("PREDICT", formula, data, moved, undefined, options);
  return sum(rows.slice(1).map(([value]) => value)) / (data.length - 1);
}

test.each([
  ["Sales ~ ln(TV + 1) + Age", "", "TV", 100, 1],
  ["Sales ~ sqrt(TV)*Age", "", "TV", 100, 1],
  ["Sales ~ TV + Age + Age^2", "", "Age", 1, 1],
  ["sqrt(Sales) ~ ln(TV + 1) + Age", "", "TV", 100, 1],
  ["sqrt(Sales) ~ TV + Age", "absorb=Shop", "Age", 1, 1],
  ["ln(Sales + 10) ~ TV + Age", "", "Age", 1, 1],
  ["Won ~ ln(TV + 1) + Age", "model=logit", "TV", 100, 100],
])("%s (%s) moves with %s as its predictions do", async (formula, options, column, step, scale) => {
  const [before, after] = await Promise.all([0, step].map((by) => meanPrediction(formula, options, column, by)));
  const [effect] = rowAfter(sectionOf(report(data, formula, options).sheets[0], "Effects"), `${column}, up ${step}`);
  expect(effect).toEqual(near(scale * (after - before)));
});

test("the sentence and the chart give differences of predictions too, each over its own step", async () => {
  const formula = "Sales ~ ln(TV + 1) + Age";
  const [before, after] = await Promise.all([0, 100].map((by) => meanPrediction(formula, "", "TV", by)));
  const { sentences, answer } = report(data, formula);
  expect(sentences.join(" ")).toContain(`about ${(after - before).toFixed(2)} higher for each rise of 100 in TV`);
  expect(answer.blocks.flatMap(({ cells }) => cells.flat())).toContainEqual(near(after - before));
});

test("a step that would leave a term undefined is made smaller", () => {
  const grid = madeUp(80, (random) => {
    const Load = 0.96 * random.uniform();
    return { Load, Wait: -Math.log(1 - Load) + random.normal(0, 0.05) };
  });
  expect(preview(grid, "Wait ~ ln(1 - Load)").sentences[0]).toContain("for each rise of 0.01 in Load");
});

test("a logged curve is told in percentages, and never said to slow while its gain in units grows", () => {
  const grid = madeUp(200, (random) => {
    const x = 10 * random.uniform();
    return { x, y: Math.exp(0.5 * x - 0.01 * x * x + random.normal(0, 0.01)) };
  });
  const [sentence] = preview(grid, "ln(y) ~ x + x^2").sentences;
  expect(sentence).toMatch(/y is about [56]\d\.\d% higher where x is .* and 3\d\.\d% higher where it is/);
  expect(sentence).not.toMatch(/slowly|faster/);
});

test("a lift in a square root is told in the outcome's own units", () => {
  const grid = madeUp(80, (random, at) => {
    const [Group, Period] = [at % 2, (at >> 1) % 2];
    return { Group, Period, Sales: (10 + 2 * Group * Period + random.normal(0, 1e-4)) ** 2 };
  });
  const goal = { kind: "change", group: "Group", control: "0", period: "Period", before: { level: "0" } };
  expect(preview(grid, "sqrt(Sales) ~ Group*Period", "", { goal }).sentences[0]).toMatch(
    /lift of (44\.00|43\.99)\d* in Sales/,
  );
});
