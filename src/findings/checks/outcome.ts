// Checks that belong to one kind of outcome.
import { evaluate } from "../../core/formula/evaluate";
import { shareText } from "../../words/figures";
import { type Check, fine } from "./check";
import { remedy, robustOptions, switchModel } from "../../advice/remedies";
import { byThirds } from "./thirds";

/** How far predictions may be off on average, and how many standard errors show that it is not chance. */
const BIAS = { share: 0.1, errors: 3 };

export const ownUnits: Check = {
  id: "log",
  title: "Back from logs",
  run(analysis) {
    const { model, outcome, actualAt, expectedAt } = analysis;
    if (!model.outcome.logged || !analysis.hasOwnUnits || model.fit.quantile) return undefined;
    // One smearing factor serves all rows only if actual/expected averages 1 at both ends.
    const ratioAt = (at: number): number => actualAt(at) / expectedAt(at);
    const [means, squares] = [1, 2].map((power) => byThirds(analysis, (at) => ratioAt(at) ** power));
    const rows = model.fit.n / 3;
    const end = means.findIndex(
      (mean, at) =>
        Math.abs(mean - 1) > Math.max(BIAS.share, BIAS.errors * Math.sqrt((squares[at] - mean ** 2) / rows)),
    );
    if (end < 0) {
      return fine(`Predictions of ${outcome.name} in its own units run neither too high nor too low.`);
    }
    const off = 1 / means[end] - 1;
    const unlogged = { ...model.formula, outcome: outcome.expression };
    const isCount = evaluate(outcome.expression, model.frame).every(Number.isInteger);
    return {
      verdict: "look",
      why: `Turned back from logs, the ${end === 0 ? "lowest" : "highest"} predictions of ${outcome.name} are ${shareText(Math.abs(off))} too ${off < 0 ? "low" : "high"} on average. The percentages describe typical rows, not totals.`,
      advice: isCount
        ? "For predictions and totals use a Poisson model, which also gives percentages but needs no log."
        : `For predictions and totals explain ${outcome.name} itself, without the log.`,
      remedies: [
        isCount && switchModel(model, "poisson", "Use a Poisson model", unlogged),
        remedy(`Explain ${outcome.name} without the log`, unlogged, robustOptions(model)),
      ],
    };
  },
};

const IMPOSSIBLE_SHARE = 0.02;

export const possibleChances: Check = {
  id: "chances",
  title: "Chances from 0 to 100%",
  run(analysis) {
    const { model } = analysis;
    const [below, above] = ["below0", "above1"].map((name) => analysis.statistic(name));
    if (below === undefined || above === undefined) return undefined;
    const share = (below + above) / model.fit.n;
    if (share < IMPOSSIBLE_SHARE)
      return fine(`${share > 0 ? "Almost every" : "Every"} predicted chance is a possible one.`);
    return {
      verdict: "look",
      why: `For ${shareText(share)} of the rows the straight line gives a chance below 0 or above 100%.`,
      advice: "Use a logit model, above all for predictions.",
      remedies: [switchModel(model, "logit", "Use a logit model")],
    };
  },
};
