import { logOutcome, type ModelChange, modelChange, robustOptions } from "../../advice/remedies";
import type { Model } from "../../core/model/model";
import { errorsAllowFor, isCurve, isPlainLeastSquares } from "../../core/model/traits";
import { exists } from "../../core/value";
import { spreadByThirds } from "../../tables/thirds";
import { type Check, CHECK_LEVEL, type CheckFinding, diagnostic, hasResidualTests } from "./check";

/** The share of the squared errors that the drivers explain, and how many times wider one end is than the other. */
const UNEVEN = { share: 0.02, ratio: 1.3 };
const VERY_UNEVEN = { share: 0.08, ratio: 1.75 };

/** How many times a Poisson's variance counts may have before its classical errors are too small to use. */
const OVERDISPERSED = 1.5;

/** Errors that are `ratio` times as large at one end of the predictions. */
export interface Funnel {
  wideEnd: "low" | "high";
  ratio: number;
}

type Found =
  | { found: "modelAllows" | "even" | "countsAsExpected" }
  | { found: "countsAllowedFor" | "countsIgnored"; overdispersion: number }
  | { found: "allowedFor" | "ignored" | "severe"; funnel?: Funnel };

const robustErrors = (model: Model): ModelChange =>
  modelChange({ kind: "robustErrors" }, model.formula, robustOptions(model));

function ofCounts(model: Model, overdispersion: number): CheckFinding<Found> {
  if (overdispersion < OVERDISPERSED) return { found: "countsAsExpected", verdict: "fine" };
  if (errorsAllowFor(model, "spread")) return { found: "countsAllowedFor", overdispersion, verdict: "fine" };
  return { found: "countsIgnored", overdispersion, verdict: "problem", remedies: [robustErrors(model)] };
}

export const evenSpread: Check<Found> = {
  id: "spread",
  run({ model }) {
    if (model.estimator.allowsFor.includes("spread")) return { found: "modelAllows", verdict: "fine" };
    const overdispersion = model.fit.overdispersion?.();
    if (exists(overdispersion)) return ofCounts(model, overdispersion);
    const test =
      hasResidualTests(model) && (isPlainLeastSquares(model) || isCurve(model)) && diagnostic(model, "Breusch-Pagan");
    if (!test) return undefined;
    const [low, high] = spreadByThirds(model);
    const ratio = Math.max(high / low, low / high);
    const reaches = (limit: typeof UNEVEN): boolean =>
      test.p < CHECK_LEVEL && (test.size >= limit.share || ratio >= limit.ratio);
    if (!reaches(UNEVEN)) return { found: "even", verdict: "fine" };

    const funnel: Funnel | undefined =
      ratio >= UNEVEN.ratio && ratio < Infinity ? { wideEnd: high > low ? "high" : "low", ratio } : undefined;
    const isSevere = reaches(VERY_UNEVEN) && !model.outcome.isBinary;
    const remedies = isSevere && high > low * UNEVEN.ratio ? logOutcome(model) : [];
    if (!errorsAllowFor(model, "spread"))
      return { found: "ignored", funnel, verdict: "problem", remedies: [...remedies, robustErrors(model)] };
    return remedies.length > 0
      ? { found: "severe", funnel, verdict: "look", remedies }
      : { found: "allowedFor", funnel, verdict: "fine" };
  },
};
