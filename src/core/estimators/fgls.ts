// Feasible generalised least squares: each row's variance is exp of the fit of ln(residual²) on the predictors.
import type { Equation } from "../design/equation";
import { leastSquares } from "../numeric/least-squares";
import { difference, filled, mean, tabulate, times } from "../numeric/vectors";
import { counted } from "../text";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import { leastSquaresFit } from "./least-squares-fit";
import { checkHasError, withFullRank } from "./refusals";

/** A squared residual below this share of the mean is 0 but for rounding. */
const ROUNDING = 1e-22;

/** A residual of 0, as in a level seen once, has no logarithm and says nothing of the spread. It gets the usual one. */
function logSquares({ leastSquares, weights }: Equation): { logs: Float64Array; zeros: number } {
  const { residuals } = leastSquares();
  const squares = times(times(residuals, residuals), weights);
  const least = ROUNDING * mean(squares);
  const known = squares.filter((square) => square > least).map(Math.log);
  const usual = mean(known);
  return {
    logs: squares.map((square) => (square > least ? Math.log(square) : usual)),
    zeros: squares.length - known.length,
  };
}

export const fgls: Estimator = {
  title: "Feasible generalised least squares",
  ...BY_LEAST_SQUARES,
  allowsFor: ["spread"],
  options: ["weights"],
  errors: { gives: ["leverage"] },
  fit({ equations: [equation] }) {
    const { y, columns, span } = equation;
    checkHasError(equation, "feasible GLS");
    const { logs, zeros } = logSquares(equation);
    // Without a constant here, the weights would depend on the outcome's units.
    const { residuals } = leastSquares({
      y: logs,
      columns: span.constant() ? columns : [filled(y.length, 1), ...columns],
    });
    const variances = difference(logs, residuals).map(Math.exp);
    // Variances that average 1 leave the typical error in the outcome's units.
    const usual = mean(variances);
    const weights = times(
      tabulate(y.length, (i) => usual / variances[i]),
      equation.weights,
    );
    const solution = withFullRank(leastSquares({ y, columns, weights }), equation, "once the rows are weighted");
    return {
      ...leastSquaresFit(solution),
      // It differs from row to row.
      outcomeVariance: undefined,
      notes:
        zeros > 0
          ? [`The typical spread was assumed for ${counted(zeros, "row")} that least squares fits exactly.`]
          : [],
    };
  },
};
