// Hard polynomial problems, checked against the normal equations solved exactly in integers.
import { gridOf } from "../../support/cells";
import { near, resultOf } from "../../support/functions";
import { listOf, randomSource } from "../../support/random";

/** Cramer's rule, with Bareiss's fraction-free determinant. */
function exactPolynomial(x: number[], y: number[], degree: number): number[] {
  const moment = (power, weights = x.map(() => 1)) =>
    x.reduce((total, value, i) => total + BigInt(value) ** BigInt(power) * BigInt(weights[i]), 0n);
  const determinant = (rows) => {
    let previous = 1n;
    for (let k = 0; k < degree; k++) {
      rows = rows.map((row, i) =>
        i <= k ? row : row.map((entry, j) => (entry * rows[k][k] - row[k] * rows[k][j]) / previous),
      );
      previous = rows[k][k];
    }
    return rows[degree][degree];
  };
  const matrix = (replaced) =>
    listOf(degree + 1, (i) => listOf(degree + 1, (j) => (j === replaced ? moment(i, y) : moment(i + j))));
  const whole = determinant(matrix(-1));
  return listOf(degree + 1, (j) => Number((determinant(matrix(j)) * 10n ** 80n) / whole) / 1e80);
}

const { normal } = randomSource(5);

test.each([
  ["a quintic with huge residuals", listOf(21, (i) => i), 5, (x) => 1 + x + x ** 5 + 2e7 * normal()],
  [
    "degree 10 away from the origin",
    listOf(80, (i) => 300 + 7 * i),
    10,
    (x) => 1e5 * Math.sin(x / 90) + 300 * normal(),
  ],
  ["a quintic in a month of dates", listOf(30, (i) => 45000 + i), 5, (x) => (x - 45010) ** 3 + 50 * normal()],
  ["a line under a huge offset", listOf(40, (i) => 1e12 + i), 1, (x) => 3 * (x - 1e12) + 1e10 + 5 * normal()],
])("%s has 14 correct digits", async (_, x, degree, curve) => {
  const y = x.map((value) => Math.round(curve(value)));
  const coefficients = await resultOf("COEF", `y ~ poly(x, ${degree})`, gridOf({ y, x }));
  expect(coefficients.flat()).toEqual(exactPolynomial(x, y, degree).map((value) => near(value, 14)));
});

test("a long table with an all but exact fit is refined too", async () => {
  const x = listOf(30_000, (i) => i % 1000);
  const y = x.map((value) => 10 + 1e6 * value ** 2 + Math.round(normal()));
  const coefficients = await resultOf("COEF", "y ~ poly(x, 2)", gridOf({ y, x }));
  expect(coefficients.flat()).toEqual(exactPolynomial(x, y, 2).map((value) => near(value, 13)));
});

test("nearly collinear predictors leave the robust errors and intervals of the rest their digits", async () => {
  const [a, gap, b] = [1e6, 1e-3, 1].map((size) => listOf(60, () => Math.round(1024 * size * normal()) / 1024));
  const y = b.map((value) => value + normal());
  const rows = gridOf({ y, a, close: a.map((value, i) => value + gap[i]), gap, b });
  const [tangled, plain] = await Promise.all(
    ["y ~ a + close + b", "y ~ a + gap + b"].map(async (formula) => [
      (await resultOf("STDERR", formula, rows, "b", "se=HC3"))[0][0],
      (await resultOf("PREDICT", formula, rows, rows, "confidence", "se=HC1"))[1][2],
    ]),
  );
  expect(tangled).toEqual(plain.map((value) => near(value, 5)));
});
