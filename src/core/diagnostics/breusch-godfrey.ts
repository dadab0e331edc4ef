import { earlierPositions } from "../design/series";
import { tabulate } from "../numeric/vectors";
import { counted } from "../text";
import { explainedByAdding } from "./added-columns";
import { cannotCheck, type ResidualTest, multiplierTest } from "./subject";

const HIGHEST_ORDER = 400;

/** n·R² from regressing the residuals on the predictors and their own lags, with 0 where there is no earlier one. */
export const breuschGodfrey: ResidualTest = {
  name: "Breusch-Godfrey",
  run({ solution, residuals, periods, lags }) {
    if (lags < 1 || lags > HIGHEST_ORDER) cannotCheck(`The order, lags=, must be from 1 to ${HIGHEST_ORDER}.`);
    if (lags >= solution.df) cannotCheck(`There are too few rows for ${counted(lags, "lag")}.`);
    const n = residuals.length;
    const lagged = Array.from({ length: lags }, (_, order) => {
      const earlier = earlierPositions(periods(), order + 1);
      return tabulate(n, (i) => (earlier[i] < 0 ? 0 : residuals[earlier[i]] / Math.sqrt(solution.weights?.[i] ?? 1)));
    });
    const { ss, df } = explainedByAdding(solution, lagged);
    if (df === 0) cannotCheck("No row directly follows another in time.");
    return multiplierTest(ss / solution.rss, n, df, [
      "Errors carry over from earlier rows, so if the rows are in time order use Newey-West standard errors (se=HAC).",
      "No clear evidence that errors carry over from earlier rows.",
    ]);
  },
};
