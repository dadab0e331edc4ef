import { modelChange, robustOptions, switchModel } from "../../advice/remedies";
import { evaluate } from "../../core/formula/evaluate";
import { logBiasByThirds } from "../../tables/thirds";
import { type Check, possible } from "./check";

/** How far predictions may be off on average, and how many standard errors show that it is not chance. */
const BIAS = { share: 0.1, errors: 3 };

/** `off` is the share by which predictions are too high. */
type Found = { found: "unbiased" } | { found: "biased"; isLowEnd: boolean; off: number; isCount: boolean };

export const backFromLogs: Check<Found> = {
  id: "log",
  run({ model, outcome: { expression } }) {
    const thirds = !model.fit.quantile && logBiasByThirds(model);
    if (!thirds) return undefined;
    const biased = thirds.find(
      ({ ratio, standardError }) => Math.abs(ratio - 1) > Math.max(BIAS.share, BIAS.errors * standardError),
    );
    if (!biased) return { found: "unbiased", verdict: "fine" };
    const unlogged = { ...model.formula, outcome: expression };
    const isCount = evaluate(expression, model.frame).every(Number.isInteger);
    return {
      found: "biased",
      isLowEnd: biased === thirds[0],
      off: 1 / biased.ratio - 1,
      isCount,
      verdict: "look",
      remedies: possible(
        isCount && switchModel(model, "poisson", unlogged),
        modelChange({ kind: "unlogOutcome", expression }, unlogged, robustOptions(model)),
      ),
    };
  },
};
