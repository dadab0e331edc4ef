import { earlierPositions } from "../design/series";
import { cannotCheck, type ResidualTest } from "./subject";

/** Two standard errors of d under independence, where d is about 2 ± 2/√n. */
const REACH = 4;

/** d = Σ(e − previous e)²/Σe², over the rows that have a previous one in their series. */
export const durbinWatson: ResidualTest = {
  name: "Durbin-Watson",
  run({ residuals, periods, solution }) {
    let [changes, levels, pairs] = [0, 0, 0];
    earlierPositions(periods(), 1).forEach((before, i) => {
      if (before < 0) return;
      changes += (residuals[i] - residuals[before]) ** 2;
      levels += residuals[i] ** 2 + residuals[before] ** 2;
      pairs++;
    });
    if (pairs === 0 || levels === 0) cannotCheck("No row directly follows another in time.");
    // Short series and gaps lower d by themselves, so the verdict goes by the correlation within the pairs.
    const correlation = 1 - changes / levels;
    const verdict =
      2 * Math.abs(correlation) < REACH / Math.sqrt(pairs)
        ? "No clear evidence that an error follows the one before it."
        : `Each error tends to ${correlation > 0 ? "resemble" : "reverse"} the one before it, which matters if the rows are in time order.`;
    return { statistic: changes / solution.rss, size: correlation, verdict };
  },
};
