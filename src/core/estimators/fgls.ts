// Feasible generalised least squares: each row's variance is exp of the fit of ln(residual²) on the predictors.
import type { Design } from "../model/design";
import { leastSquares } from "../numeric/least-squares";
import { difference, filled, mean, tabulate, times } from "../numeric/vectors";
import { counted } from "../text";
import { type Estimator, EVERY_ERROR_KIND } from "./estimator";
import { leastSquaresFit } from "./least-squares-fit";
import { checkHasError, withFullRank } from "./refusals";

/** A squared residual below this share of the mean is 0 but for rounding. */
const ROUNDING = 1e-22;

/** A residual of 0, as in a level seen once, has no logarithm and says nothing of the spread. It gets the usual one. */
function logSquares({ ols, weights }: Design): { logs: Float64Array; zeros: number } {
  const squares = times(times(ols.residuals, ols.residuals), weights);
  const least = ROUNDING * mean(squares);
  const known = squares.filter((square) => square > least).map(Math.log);
  const usual = mean(known);
  return {
    logs: squares.map((square) => (square > least ? Math.log(square) : usual)),
    zeros: squares.length - known.length,
  };
}

export const fgls: Estimator = {
  name: "fgls",
  title: "Feasible generalised least squares",
  outcome: "number",
  likelihood: false,
  options: ["weights"],
  errorKinds: EVERY_ERROR_KIND,
  fit(design) {
    const { y, columns, ols } = design;
    checkHasError(design, "feasible GLS");
    const { logs, zeros } = logSquares(design);
    // Without a constant here, the weights would depend on the outcome's units.
    const { residuals } = leastSquares({
      y: logs,
      columns: ols.constant() ? columns : [filled(y.length, 1), ...columns],
    });
    const variances = difference(logs, residuals).map(Math.exp);
    // Variances that average 1 leave the typical error in the outcome's units.
    const usual = mean(variances);
    const weights = times(
      tabulate(y.length, (i) => usual / variances[i]),
      design.weights,
    );
    const solution = withFullRank(leastSquares({ y, columns, weights }), design, "once the rows are weighted");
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
