import { coefficientTable } from "../../../src/tables/coefficients";
import { statistic } from "../../../src/tables/statistics";
import reference from "../../reference/arma.json";
import { listOf, randomSource } from "../../support/random";
import { estimated, expectClose, fitOf } from "./fits";

test("two series with gaps are fitted as R fits them from whole covariance matrices", () => {
  const model = fitOf("y ~ x + store", "model=arma; time=week; panel=store", reference.data);
  const column = (name) => estimated(model).map((row) => row[name]);
  expectClose(column("estimate"), reference.estimates, 1e-8);
  expectClose(column("standardError"), reference.errors, 1e-8);
  expectClose([statistic(model, "rho")], [reference.rho], 1e-8);
});

describe("two random walks", () => {
  const { normal } = randomSource(5);
  const walk = (length, level = 0) => listOf(length, () => (level += normal()));
  const slopeOf = (length, effect) => {
    const x = walk(length);
    const y = walk(length).map((own, t) => own + effect * x[t]);
    return coefficientTable(fitOf("y ~ x", "model=arma", { x, y }))[1];
  };
  const shareClaimed = (runs, effect) =>
    listOf(runs, () => slopeOf(50, effect)).filter(({ p }) => p < 0.05).length / runs;

  test("are seldom called related when they are not", () => expect(shareClaimed(200, 0)).toBeLessThan(0.09));

  test("are mostly called related when they are", () => expect(shareClaimed(40, 0.6)).toBeGreaterThan(0.8));

  test("give the error of their differences when they are long", () =>
    expectClose([slopeOf(10_000, 0).standardError], [0.01], 0.05));
});

test("a series with too few rows to spare is refused", () => {
  expect(() => fitOf("y ~ x", "model=arma", { x: [1, 2, 4, 3], y: [2, 1, 5, 7] })).toThrow(/4 rows are too few/);
});
