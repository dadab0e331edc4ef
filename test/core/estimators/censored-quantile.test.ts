import fc from "fast-check";
import { attempt } from "../../../src/core/refusal";
import { coefficientTable } from "../../../src/tables/coefficients";
import { effectTable } from "../../../src/tables/effects";
import { listOf, randomSource } from "../../support/random";
import { expectClose, fitOf } from "./fits";

const OPTIONS = "model=quantile; lower=0; zeros=real";

function censored(seed, rows) {
  const { normal } = randomSource(seed);
  const x = listOf(rows, normal);
  return { x, y: x.map((value) => Math.max(0, 0.3 + value + normal() * Math.exp(value / 3))) };
}

test("no line through two rows has a smaller loss", () =>
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const { x, y } = censored(seed, 30);
      const model = attempt(() => fitOf("y ~ x", OPTIONS, { x, y })).value;
      fc.pre(model !== undefined);
      const loss = ([level, slope]) =>
        y.reduce((sum, own, i) => sum + Math.abs(own - Math.max(0, level + slope * x[i])), 0);
      const lines = x.flatMap((_, i) =>
        listOf(i, (j) => (y[i] - y[j]) / (x[i] - x[j])).map((slope) => [y[i] - slope * x[i], slope]),
      );
      expectClose([loss(model.coefficients.map(({ estimate }) => estimate))], [Math.min(...lines.map(loss))], 1e-10);
    }),
    { seed: 86, numRuns: 25 },
  ));

test("its errors are the same each time, and its intervals hold the true slope", () => {
  const slopeIn = (seed) => coefficientTable(fitOf("y ~ x", OPTIONS, censored(seed, 60)))[1];
  expect(slopeIn(1).standardError).toBe(slopeIn(1).standardError);
  expect(listOf(20, slopeIn).filter(({ lower, upper }) => lower < 1 && upper > 1).length).toBeGreaterThanOrEqual(17);
});

test("an effect counts only the rows whose fit is off the limit", () => {
  const { x, y } = censored(2, 200);
  const model = fitOf("y ~ x", OPTIONS, { x, y });
  const [level, slope] = coefficientTable(model);
  const share = x.filter((value) => level.estimate + slope.estimate * value > 1e-8).length / x.length;
  const [effect] = effectTable(model);
  expectClose([effect.estimate], [share * slope.estimate], 1e-10);
  expect(effect.standardError).toBeLessThan(slope.standardError);
});

test("a level whose median is at the limit is refused by name", () => {
  const { x, y } = censored(3, 90);
  const g = x.map((_, row) => (row % 3 === 0 ? "quiet" : "busy"));
  const data = { x, g, y: y.map((value, row) => (g[row] === "quiet" && row > 3 ? 0 : value)) };
  expect(attempt(() => fitOf("y ~ x + g", OPTIONS, data)).problem.cause).toMatch(/at a limit.*"g: quiet"/);
});
