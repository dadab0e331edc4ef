// Minimises RSS + λΣb² on predictors scaled to unit variance, the intercept free, as R's MASS::lm.ridge. With the
// singular values d of those predictors, ridge keeps the share d²/(d² + λ) of least squares in each direction.
import { SingularValueDecomposition } from "ml-matrix";
import type { Equation } from "../design/equation";
import { scaled, triangularFactor } from "../numeric/kernels";
import { applyMatrix, applyTransposed } from "../numeric/triangular";
import { combine, difference, dot, mean, norm, sum, sumOfSquares, tabulate } from "../numeric/vectors";
import { refuse } from "../refusal";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import { LINEAR, linearIndices } from "./fit";
import { explainedVariation, totalVariation } from "./least-squares-fit";

/** λ is sought from this factor below the least d² to this factor above the greatest. */
const REACH = 1e8;
const GRID_POINTS = 200;
const ZOOMS = 4;

/** The fit at every λ. Weights are scaled to a mean of 1, so that λ means the same with and without them. */
function ridgePath({ y, columns, described, weights }: Equation) {
  const free = described.length > 0 && !described[0].term ? 1 : 0;
  const count = columns.length - free;
  if (count === 0)
    refuse("no-terms", "Ridge regression has no predictor to shrink.", "Add a predictor, or use model=ols.");
  const usual = weights ? mean(weights) : 1;
  // Below the intercept's row, the triangle of the columns is that of the centred columns.
  const triangle = triangularFactor(
    scaled(
      [...columns, y],
      weights?.map((weight) => Math.sqrt(weight / usual)),
    ),
  );
  const last = columns.length;
  const centred = triangle.subMatrix(free, last - 1, free, last - 1);
  const spreads = tabulate(count, (j) => norm(centred.getColumn(j)) / Math.sqrt(y.length));
  const svd = new SingularValueDecomposition(centred.divRowVector([...spreads]));
  const outcome = applyTransposed(svd.leftSingularVectors, triangle.getColumn(last).slice(free, last));
  const squares = Float64Array.from(svd.diagonal, (value) => value ** 2);
  const effectiveTerms = (lambda: number) => sum(squares.map((square) => square / (square + lambda)));
  return {
    squares,
    effectiveTerms,
    /** Generalised cross-validation, as lm.ridge has it. */
    score(lambda: number): number {
      const lost = sumOfSquares(outcome.map((part, j) => (part * lambda) / (squares[j] + lambda)));
      return (triangle.get(last, last) ** 2 + lost) / (y.length - effectiveTerms(lambda)) ** 2;
    },
    coefficients(lambda: number): Float64Array {
      const shrunk = outcome.map((part, j) => (part * svd.diagonal[j]) / (squares[j] + lambda));
      const slopes = applyMatrix(svd.rightSingularVectors, shrunk).map((slope, j) => slope / spreads[j]);
      const [size, ...sums] = triangle.getRow(0);
      return free ? Float64Array.of((sums[count] - dot(slopes, sums)) / size, ...slopes) : slopes;
    },
  };
}

/** The score can have several minima, so a grid finds the lowest and finer grids close in on it. */
function bestLambda({ squares, score }: ReturnType<typeof ridgePath>): number {
  let [from, to] = [Math.log(squares.at(-1)! / REACH), Math.log(squares[0] * REACH)];
  for (let zoom = 0; zoom < ZOOMS; zoom++) {
    const step = (to - from) / GRID_POINTS;
    const scores = tabulate(GRID_POINTS + 1, (at) => score(Math.exp(from + at * step)));
    const best = from + step * scores.indexOf(Math.min(...scores));
    [from, to] = [best - step, best + step];
  }
  return Math.exp((from + to) / 2);
}

export const ridge: Estimator = {
  title: "Ridge regression",
  ...BY_LEAST_SQUARES,
  allowsFor: ["overlap"],
  options: ["weights", "lambda"],
  errors: undefined,
  needsRawColumns: true,
  fit({ equations: [equation] }, options) {
    const { y, columns, weights } = equation;
    const ols = equation.leastSquares();
    const path = ridgePath(equation);
    const lambda = options.lambda ?? bestLambda(path);
    const parameters = path.coefficients(lambda);
    const residuals = difference(y, combine(columns, parameters, y.length));
    return {
      parameters,
      indices: linearIndices(columns.length),
      isExact: ols.isExact,
      n: y.length,
      df: ols.df,
      responses: [LINEAR],
      residuals,
      statistics: () => [
        ...explainedVariation(sumOfSquares(residuals, weights), ols.df, totalVariation(ols)),
        { name: "lambda", label: "Shrinkage (lambda)", value: lambda },
        { name: "edf", label: "Effective number of predictors", value: path.effectiveTerms(lambda) },
      ],
      notes: options.lambda === undefined ? ["Lambda was chosen by generalised cross-validation."] : [],
    };
  },
};
