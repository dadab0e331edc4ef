import { logDrivers, modelChange, robustOptions, switchModel } from "../../advice/remedies";
import { frequenciesOf, ignoresLimits } from "../../core/model/traits";
import { range, weightedSum } from "../../core/numeric/vectors";
import { logBiasByThirds } from "../../tables/thirds";
import type { Analysis } from "../analysis";
import { type Check, possible } from "./check";

/** How far the predictions' total may lie from the actual one. */
const OFF = { look: 0.05, problem: 0.2 };
/** How far those at one end may be off on average, and how many standard errors show that it is not chance. */
const BIAS = { share: 0.1, errors: 3 };

/** `off` is the share by which predictions are too high. */
type Found =
  | { found: "agree" | "differ"; predicted: number; actual: number; off: number }
  | { found: "biased"; isLowEnd: boolean; off: number };

function remediesFor({ model, outcome, predicted }: Analysis) {
  const unlogged = { ...model.formula, outcome: predicted };
  const isTurnedBack = model.outcome.expression !== predicted;
  return possible(
    outcome.toLog !== undefined && logDrivers(model),
    isTurnedBack && switchModel(model, "poisson", unlogged),
    isTurnedBack && modelChange({ kind: "unlogOutcome", expression: predicted }, unlogged, robustOptions(model)),
  );
}

/** A straight line through the outcome itself always gets the total right, so only other models are checked. */
export const totals: Check<Found> = {
  id: "totals",
  run(analysis) {
    const { model, outcome } = analysis;
    const { fit } = model;
    const isStraight = fit.responses[0].isLinear && model.outcome.expression === analysis.predicted;
    const isOfMean = !fit.quantile && !ignoresLimits(model) && fit.limits?.effect !== "conditional";
    if (outcome.isChance || isStraight || !isOfMean || !analysis.hasOwnUnits || range(analysis.actual()).min < 0)
      return undefined;
    const [predicted, actual] = [analysis.fitted().map((_, at) => analysis.expectedAt(at)), analysis.actual()].map(
      (values) => weightedSum(values, frequenciesOf(model)),
    );
    const sums = { predicted, actual, off: predicted / actual - 1 };
    if (Math.abs(sums.off) >= OFF.look) {
      const verdict = Math.abs(sums.off) >= OFF.problem ? "problem" : "look";
      return { found: "differ", ...sums, verdict, remedies: remediesFor(analysis) };
    }
    const thirds = logBiasByThirds(model) ?? [];
    const biased = thirds.find(
      ({ ratio, standardError }) => Math.abs(ratio - 1) > Math.max(BIAS.share, BIAS.errors * standardError),
    );
    if (!biased) return { found: "agree", ...sums, verdict: "fine" };
    const off = 1 / biased.ratio - 1;
    return { found: "biased", isLowEnd: biased === thirds[0], off, verdict: "look", remedies: remediesFor(analysis) };
  },
};
