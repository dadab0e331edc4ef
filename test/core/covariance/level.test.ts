// Seeded simulations: a test at 5% finds about that share of effects that are not there, and most of those that are.
import { coefficientTable } from "../../../src/tables/coefficients";
import { hypothesisTest } from "../../../src/tables/tests";
import { listOf, randomSource } from "../../support/random";
import { fitOf } from "../estimators/fits";

const SCENARIOS = [
  {
    name: "3 treated clusters of 8",
    options: "cluster=g",
    effect: 4,
    draw({ normal }, effect) {
      const [luck, g] = [listOf(8, normal), listOf(48, (i) => i % 8)];
      return { g, x: g.map((at) => +(at < 3)), y: g.map((at) => luck[at] + normal() + effect * +(at < 3)) };
    },
  },
  {
    name: "yes or no in 6 clusters",
    options: "model=logit; cluster=g",
    effect: 1.5,
    draw({ normal }, effect) {
      const [luck, g] = [listOf(6, normal), listOf(180, (i) => i % 6)];
      return {
        g,
        x: g.map((at) => at % 2),
        y: g.map((at) => +(0.3 * luck[at] + normal() + effect * ((at % 2) - 0.5) > 0)),
      };
    },
  },
  {
    name: "15 levels, most of three rows",
    options: "se=robust",
    effect: 2,
    draw({ normal }, effect) {
      const levels = listOf(75, (i) => (i < 45 ? i % 15 : i % 2));
      return { x: levels.map((at) => `L${at}`), y: levels.map((at) => normal() + effect * (at % 2)) };
    },
  },
  {
    name: "the median of ratings",
    options: "model=quantile",
    effect: 3,
    runs: 40,
    draw: ({ normal }, effect) => ({
      x: listOf(40, (i) => i % 2),
      y: listOf(40, (i) => Math.round(3.5 + normal() + effect * (i % 2))),
    }),
  },
];

test.each(SCENARIOS)("$name", ({ options, effect, draw, runs = 150 }) => {
  const random = randomSource(5);
  const shareFound = (count, size) =>
    listOf(count, () => hypothesisTest(fitOf("y ~ x", options, draw(random, size)), "x").p as number).filter(
      (p) => p < 0.05,
    ).length / count;
  expect(shareFound(runs, 0)).toBeLessThanOrEqual(0.1);
  expect(shareFound(10, effect)).toBeGreaterThanOrEqual(0.6);
});

test("Poisson's default is never tighter than the Poisson's own, and se=HC0 is the plain sandwich", () => {
  const errorOf = (y, options = "") =>
    coefficientTable(fitOf("y ~ x", `model=poisson; ${options}`, { x: y.map((_, i) => i % 2), y }))[1]
      .standardError as number;
  expect(errorOf([20, 26, 21, 25])).toBeCloseTo(Math.sqrt(1 / 41 + 1 / 51), 8);
  expect(errorOf([20, 26])).toBeCloseTo(Math.sqrt(1 / 20 + 1 / 26), 8);
  expect(errorOf([20, 26, 21, 25], "se=HC0")).toBeCloseTo(Math.sqrt(0.5 / 41 ** 2 + 0.5 / 51 ** 2), 8);
  expect(errorOf([5, 60, 40, 9])).toBeCloseTo(errorOf([5, 60, 40, 9], "se=HC0"), 8);
});
