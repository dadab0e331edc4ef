// The positive-part Stein rule: least squares' p slopes, all times max(0, 1 − (p − 2)/(df + 2) × (1 − R²)/R²).
import { addMultiple, combine, difference, mean, sumOfSquares } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted } from "../text";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import { LINEAR, linearIndices } from "./fit";
import { explainedVariation, totalVariation } from "./least-squares-fit";
import { USE_LEAST_SQUARES } from "./refusals";

const FEWEST_SLOPES = 3;
const ALL_SHRUNK = "The predictors explain no more than chance would, so every slope is shrunk to 0.";

export const stein: Estimator = {
  title: "The Stein rule",
  ...BY_LEAST_SQUARES,
  allowsFor: [],
  options: ["weights"],
  errors: undefined,
  fit({ equations: [equation] }) {
    const { y, columns, weights, span } = equation;
    const ols = equation.leastSquares();
    const constant = span.constant();
    const slopes = columns.length - (constant ? 1 : 0);
    if (slopes < FEWEST_SLOPES) {
      const cause = `The Stein rule needs ${FEWEST_SLOPES} slopes or more to gain anything, but the model has ${counted(slopes, "slope")}.`;
      refuse("no-terms", cause, "Add predictors, or use model=ols.", { fixes: [USE_LEAST_SQUARES] });
    }
    const total = totalVariation(ols);
    const kept = Math.max(0, 1 - (((slopes - 2) / (ols.df + 2)) * ols.rss) / Math.max(total.ss - ols.rss, 0));
    const parameters = ols.coefficients.map((coefficient) => kept * coefficient);
    if (constant) addMultiple(parameters, (1 - kept) * mean(y, weights), constant);
    const residuals = ols.isExact ? ols.residuals : difference(y, combine(columns, parameters, y.length));
    return {
      parameters,
      indices: linearIndices(columns.length),
      isExact: ols.isExact,
      n: y.length,
      df: ols.df,
      responses: [LINEAR],
      residuals,
      statistics: () => [
        ...explainedVariation(sumOfSquares(residuals, weights), ols.df, total),
        { name: "shrinkage", label: "Share of each slope that is kept", unit: "share", value: kept },
      ],
      notes: kept === 0 ? [ALL_SHRUNK] : [],
    };
  },
};
