import { fTail } from "../numeric/distributions";
import { difference, mean, times } from "../numeric/vectors";
import { explainedByAdding } from "./added-columns";
import { VERDICT_LEVEL } from "../estimators/diagnostic";
import { cannotCheck, type ResidualTest } from "./subject";

/** Ramsey's test: the F for adding the square and the cube of the fitted values. */
export const reset: ResidualTest = {
  name: "RESET",
  run({ solution }) {
    const fitted = difference(solution.y, solution.residuals);
    // With a constant in the model, centring leaves the test as it is and keeps its digits.
    const centre = solution.constant() ? mean(fitted) : 0;
    const centred = fitted.map((value) => value - centre);
    const square = times(centred, centred);
    const { ss, df: df1 } = explainedByAdding(solution, [square, times(square, centred)]);
    const df2 = solution.df - df1;
    if (df1 === 0) cannotCheck("The fitted values take too few different values to show a curve.");
    if (df2 < 1) cannotCheck("There are too few rows.");
    const statistic = ss / df1 / (Math.max(solution.rss - ss, Number.EPSILON * solution.rss) / df2);
    const p = fTail(statistic, df1, df2);
    const verdict =
      p < VERDICT_LEVEL
        ? "The data bend in a way that the model misses, so try a log, a square or an interaction."
        : "No clear evidence of a curve that the model misses.";
    return { statistic, df1, df2, p, size: ss / solution.rss, verdict };
  },
};
