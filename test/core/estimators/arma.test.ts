import { coefficientTable } from "../../../src/tables/coefficients";
import { predictionTable } from "../../../src/tables/predictions";
import { statistic } from "../../../src/tables/statistics";
import reference from "../../reference/arma.json";
import { gridOf, tableOf } from "../../support/cells";
import { listOf, randomSource } from "../../support/random";
import { estimated, expectClose, fitOf } from "./fits";

test("two series with gaps are fitted as R fits them from whole covariance matrices", () => {
  const model = fitOf("y ~ x + store", "model=arma; time=week; panel=store", reference.data);
  const column = (name) => estimated(model).map((row) => row[name]);
  expectClose(column("estimate"), reference.estimates, 1e-8);
  expectClose(column("standardError"), reference.errors, 1e-8);
  expectClose([statistic(model, "rho")], [reference.rho], 1e-8);
});

describe("a coming period", () => {
  const fitted = (model, formula = "y ~ x + store") =>
    fitOf(formula, `model=${model}; time=week; panel=store`, reference.data);
  const predicted = (model, columns) =>
    predictionTable(model, tableOf(gridOf(columns)), { interval: "prediction" }).outcomes[0];

  test("has R's best linear prediction, and its interval", () => {
    const { estimate, upper } = predicted(fitted("arma"), reference.coming);
    expectClose(estimate, reference.ahead, 1e-8);
    expectClose(
      upper.map((end, at) => end - estimate[at]),
      reference.reach,
      1e-8,
    );
  });

  test.each(["prais", "cochrane"])("takes a fading share of the last error under %s", (name) => {
    const model = fitted(name);
    const { week, ...undated } = reference.coming;
    const [dated, plain] = [predicted(model, { week, ...undated }), predicted(model, undated)];
    const { residuals } = model.fit;
    const [rho, ofA, ofB] = [statistic(model, "rho"), residuals[27], residuals.at(-1)];
    const shifts = dated.estimate.map((value, at) => value - plain.estimate[at]);
    expectClose(shifts, [rho * ofA, rho ** 6 * ofA, rho ** 2 * ofB, rho ** 3 * ofB], 1e-8);
    expect(dated.upper[0] - dated.lower[0]).toBeLessThan(plain.upper[0] - plain.lower[0]);
  });

  test.each(["y ~ x + store", "ln(y) ~ x + lag(y)"])("of %s is the same in a blank row of the table", (formula) => {
    const model = fitted("arma", formula);
    const own = predictionTable(model, model.table).outcomes[0].estimate;
    expectClose(predicted(model, { store: ["B"], week: [30], x: [reference.data.x[59]] }).estimate, [own[59]], 1e-10);
  });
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
