import fc from "fast-check";
import { Matrix, solve } from "ml-matrix";
import { exactVertex } from "../../../src/core/numeric/quantile/vertex";
import { Random } from "../../../src/samples/random";
import { residualValues } from "../../../src/tables/by-row";
import { DATA, estimated, expectClose, fitOf } from "./fits";

const lossOf = (residuals, quantile) => residuals.reduce((total, r) => total + r * (quantile - Number(r < 0)), 0);

/** The optimum passes through three rows, so trying every three finds it. */
function leastLoss(rows: number[][], quantile) {
  const X = rows.map(([, a, b]) => [1, a, b]);
  let least = Infinity;
  rows.forEach((_, i) =>
    rows.slice(0, i).forEach((_, j) =>
      rows.slice(0, j).forEach((_, k) => {
        const [[, a1, b1], [, a2, b2], [, a3, b3]] = [X[i], X[j], X[k]];
        if ((a2 - a1) * (b3 - b1) === (a3 - a1) * (b2 - b1)) return;
        const fit = new Matrix(X).mmul(
          solve(
            [X[i], X[j], X[k]],
            [i, j, k].map((row) => [rows[row][0]]),
          ),
        );
        least = Math.min(
          least,
          lossOf(
            rows.map(([y], row) => y - fit.get(row, 0)),
            quantile,
          ),
        );
      }),
    ),
  );
  return least;
}

test("is the exact optimum on small tables full of ties, with or without the interior point's help", () => {
  const small = fc.integer({ min: 0, max: 3 });
  const corners = [
    [0, 0, 0],
    [1, 1, 0],
    [3, 0, 1],
    [0, 1, 1],
  ];
  const table = fc.array(fc.tuple(small, small, small), { maxLength: 9 }).map((rows) => [...corners, ...rows]);
  const property = fc.property(table, fc.constantFrom(0.05, 0.25, 0.5, 0.7), (rows, quantile) => {
    const [y, a, b] = [0, 1, 2].map((j) => Float64Array.from(rows, (row) => row[j]));
    const fitted = residualValues(fitOf("y ~ a + b", `model=quantile; quantile=${quantile}`, { y, a, b }));
    const cold = exactVertex(
      { y, columns: [y.map(() => 1), a, b], quantile },
      { coefficients: new Float64Array(3), slopes: y.map(() => 0) },
    );
    const least = leastLoss(rows, quantile);
    expectClose([lossOf(fitted, quantile), lossOf(cold.residuals, quantile)], [least, least], 1e-11, 1);
  });
  fc.assert(property, { seed: 6, numRuns: 150 });
});

test("gives each group's own quantile on thousands of tied rows", () => {
  const random = new Random(141_421_356);
  const group = Array.from({ length: 4001 }, (_, i) => "abcd"[i % 4]);
  const y = group.map((_, i) => random.count(3 + 4 * (i % 4)));
  const medians = [..."abcd"].map((level) => y.filter((_, i) => group[i] === level).sort((p, q) => p - q)[500]);
  const estimates = estimated(fitOf("y ~ group - 1", "model=quantile", { y, group })).map(({ estimate }) => estimate);
  expectClose(estimates, medians, 1e-12);
});

test("does not move with an outlier, however far out", () => {
  const row = DATA.y.indexOf(Math.max(...DATA.y));
  const [usual, far] = [DATA.y[row], 1e12].map((value) =>
    estimated(fitOf("y ~ b + z1", "model=quantile", { ...DATA, y: DATA.y.with(row, value) })),
  );
  expectClose(
    far.map(({ estimate }) => estimate),
    usual.map(({ estimate }) => estimate),
    1e-10,
  );
  expectClose(
    far.map(({ standardError }) => standardError),
    usual.map(({ standardError }) => standardError),
    1e-6,
  );
});

test("says when the optimum is one of many", () => {
  expect(fitOf("y ~ 1", "model=quantile", { y: [1, 2, 4, 8, 16, 32] }).notes.join()).toContain("just as well");
  expect(fitOf("y ~ 1", "model=quantile", { y: [1, 2, 4, 8, 16] }).notes).toEqual([]);
});

test("keeps the other standard errors beside a level seen once", () => {
  const [once, without] = ["s", null].map((level) =>
    fitOf("y ~ b + g", "model=quantile; quantile=0.47", { ...DATA, g: DATA.g.with(0, level) }),
  );
  const errors = (model) =>
    estimated(model)
      .slice(0, 4)
      .map(({ standardError }) => standardError);
  expectClose(errors(once), errors(without), 0.1);
  expect(once.notes.join()).toContain("too few different values");
});

test("is exactly 0 below a pile of zeros, and finds no effect there", () => {
  const model = fitOf("y ~ a + b", "model=quantile; quantile=0.05", {
    ...DATA,
    y: DATA.y.map((y) => Math.max(y - 10, 0)),
  });
  expect(estimated(model).map(({ estimate }) => estimate)).toEqual([0, 0, 0]);
  expect(estimated(model).map(({ p }) => p)).toEqual([1, 1, 1]);
});
