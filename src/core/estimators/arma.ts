// Generalised least squares under ARMA(1,1) errors. A short series says little about φ and θ, and to take the likeliest
// as known finds effects that are not there. So the estimate and its variance are averaged over a grid of them, each
// point weighted by its restricted likelihood.
import { Matrix } from "ml-matrix";
import type { Equation } from "../design/equation";
import { type Arma, armaFilter } from "../numeric/arma";
import { byLikelihood } from "../numeric/averaging";
import { inverseRoot } from "../numeric/cholesky";
import { product, scaled, triangularFactor } from "../numeric/kernels";
import { applyMatrix, applyTransposed, invertUpper, semidefiniteRoot } from "../numeric/triangular";
import { addMultiple, centredSumOfSquares, combine, difference, dot, sum, times } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted } from "../text";
import { searchGrid } from "./arma-grid";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import { type CarryOver, type Fit, LINEAR, linearIndices } from "./fit";
import { explainedVariation, totalVariation } from "./least-squares-fit";
import { checkHasError } from "./refusals";

const TITLE = "ARMA errors";
/** One each for φ, θ and the variance. */
const LEAST_DF = 3;

/** The regression in a form that loses no digits: the least-squares residuals, on orthonormal columns. */
function orthonormal({ columns, span, leastSquares, periods }: Equation) {
  const basis = columns.map((_, j) => combine(columns.slice(0, j + 1), span.inverseFactor.getColumn(j), span.height));
  return { columns: basis, y: leastSquares().residuals, periods: periods(), df: span.df };
}

type Regression = ReturnType<typeof orthonormal>;

function filtered({ columns, y, periods, df }: Regression, point: Arma) {
  const { whiten, logDeterminant } = armaFilter(point, periods);
  const white = [...columns, y].map((column) => whiten(column));
  const factor = triangularFactor(scaled(white));
  const logs = factor.diag().map((entry) => Math.log(Math.abs(entry)));
  return { white, factor, logLikelihood: -logDeterminant / 2 - df * logs.pop()! - sum(logs) };
}

function solveAt(regression: Regression, point: Arma) {
  const { white, factor } = filtered(regression, point);
  const triangle = white.map((_, j) => factor.getColumn(j));
  const effects = triangle.pop()!;
  const root = invertUpper(triangle);
  // The mean of the variance under its likelihood, as everything here is a mean.
  const variance = effects.at(-1)! ** 2 / (regression.df - 2);
  return { white, root, coefficients: applyMatrix(root, effects), variance };
}

type Weighted = Arma & { weight: number };

function likelyPoints(regression: Regression): Weighted[] {
  const { y, periods } = regression;
  const ofResiduals = (point: Arma) => {
    const { whiten, logDeterminant } = armaFilter(point, periods);
    const white = whiten(y);
    return -logDeterminant - y.length * Math.log(dot(white, white));
  };
  return byLikelihood(searchGrid(y.length, ofResiduals, (point) => filtered(regression, point).logLikelihood));
}

/** The covariance is the mean of the points' own, plus that of their estimates. */
function averaged(regression: Regression, points: Weighted[]) {
  const size = regression.columns.length;
  const mean = new Float64Array(size);
  const covariance = new Matrix(size, size);
  const estimates = points.map((point) => {
    const { coefficients, root, variance } = solveAt(regression, point);
    addMultiple(mean, point.weight, coefficients);
    covariance.add(product(root, root.transpose()).mul(point.weight * variance));
    return coefficients;
  });
  const apart = new Matrix(estimates).subRowVector(mean).mulColumnVector(points.map(({ weight }) => Math.sqrt(weight)));
  return { mean, covariance: covariance.add(product(apart.transpose(), apart)) };
}

/** How far each row's surprise moves each averaged coefficient, with the weights taken as known. */
function rowInfluence(regression: Regression, points: Weighted[]): Float64Array[] {
  const height = regression.y.length;
  const moves = regression.columns.map(() => new Float64Array(height));
  for (const point of points) {
    const { white, root, coefficients } = solveAt(regression, point);
    const columns = white.slice(0, -1);
    const surprises = difference(white.at(-1)!, combine(columns, coefficients, height));
    const bread = product(root, root.transpose());
    moves.forEach((move, j) =>
      addMultiple(move, point.weight, times(combine(columns, bread.getRow(j), height), surprises)),
    );
  }
  return moves;
}

/** Of an error with the one before it. */
const autocorrelation = ({ phi, theta }: Arma): number =>
  ((phi - theta) * (1 - phi * theta)) / (1 - 2 * phi * theta + theta ** 2);

function fitArma(equation: Equation): Fit {
  const { y, columns, span } = equation;
  if (span.df < LEAST_DF) {
    const cause = `${counted(y.length, "row")} are too few to measure the carry-over beside ${counted(span.rank, "coefficient")}.`;
    refuse("too-few-rows", cause, "Use a longer series, or fewer predictors.");
  }
  checkHasError(equation, TITLE);
  const start = equation.leastSquares();
  const toDesign = (change: Float64Array) =>
    applyMatrix(span.inverseFactor, change).map((value, j) => value + start.coefficients[j]);
  const regression = orthonormal(equation);
  const points = likelyPoints(regression);
  const { mean, covariance } = averaged(regression, points);
  const residuals = difference(start.residuals, combine(regression.columns, mean, y.length));
  const rss = span.constant() ? centredSumOfSquares(residuals) : dot(residuals, residuals);

  // The bread is the covariance itself, so a score is its inverse times the row's influence.
  const scores = () => {
    const [moves, root] = [rowInfluence(regression, points), inverseRoot(covariance)!];
    const inverse = product(root, root.transpose());
    const own = (column: Float64Array) => regression.columns.map((unit) => dot(unit, column));
    return scaled(columns.map((column) => combine(moves, applyTransposed(inverse, own(column)), y.length)));
  };
  const carryOver = (point: Weighted): CarryOver => {
    const { coefficients, root, variance } = solveAt(regression, point);
    return { ...point, parameters: toDesign(coefficients), breadRoot: product(span.inverseFactor, root), variance };
  };
  const rho = sum(points.map((point) => point.weight * autocorrelation(point)));
  return {
    parameters: toDesign(mean),
    indices: linearIndices(columns.length),
    n: y.length,
    df: span.df,
    isExact: false,
    precision: { breadRoot: product(span.inverseFactor, semidefiniteRoot(covariance)), dispersion: 1, scores },
    responses: [LINEAR],
    residuals,
    outcomeVariance: rss / span.df,
    carryOver: () => points.map(carryOver),
    statistics: () => [
      ...explainedVariation(rss, span.df, totalVariation(start)),
      { name: "rho", label: "Autocorrelation (rho)", value: rho },
    ],
  };
}

export const arma: Estimator = {
  title: TITLE,
  ...BY_LEAST_SQUARES,
  allowsFor: ["time"],
  options: [],
  errors: { gives: [] },
  fit: ({ equations: [equation] }) => fitArma(equation),
};
