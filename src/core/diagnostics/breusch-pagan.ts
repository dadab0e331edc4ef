import { leastSquares } from "../numeric/least-squares";
import { centredSumOfSquares, sumOfSquares, times } from "../numeric/vectors";
import { cannotCheck, type ResidualTest, multiplierTest, type Subject, withConstant } from "./subject";

export const SPREAD_VERDICTS: [string, string] = [
  "The errors are more spread out in some rows than in others, so use robust standard errors (se=robust).",
  "No clear evidence that the spread of the errors differs between rows.",
];

/** The squared residuals, with their variation. */
export function squaredResiduals({ residuals }: Subject): { squares: Float64Array; variation: number } {
  const squares = times(residuals, residuals);
  const variation = centredSumOfSquares(squares);
  if (variation <= 1e-20 * sumOfSquares(squares)) cannotCheck("Every residual has the same size.");
  return { squares, variation };
}

/** Unweighted. Without weights it is the model's own regression with another outcome. */
function auxiliaryRegression({ solution }: Subject, squares: Float64Array): { rss: number; rank: number } {
  if (!solution.weights && solution.constant()) {
    return { rss: sumOfSquares(solution.project(squares).residuals), rank: solution.rank };
  }
  return leastSquares({ y: squares, columns: withConstant(solution), absorbed: solution.absorbed });
}

/** Koenker's form: n·R² from regressing the squared residuals on the predictors. */
export const breuschPagan: ResidualTest = {
  name: "Breusch-Pagan",
  run(subject) {
    const { squares, variation } = squaredResiduals(subject);
    const { rss, rank } = auxiliaryRegression(subject, squares);
    if (rank < 2) cannotCheck("The model has no predictor for the spread to depend on.");
    return multiplierTest(1 - rss / variation, squares.length, rank - 1, SPREAD_VERDICTS);
  },
};
