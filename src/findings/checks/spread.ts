import { logOutcome, remedy, robustOptions, switchModel } from "../../advice/remedies";
import type { Remedy } from "../../advice/request";
import { weightedResiduals } from "../../core/diagnostics/subject";
import type { Model } from "../../core/model/model";
import { isPlainLeastSquares } from "../../core/model/traits";
import { numberText } from "../../words/figures";
import { type Check, CHECK_LEVEL, diagnostic, type Finding, fine, hasResidualTests } from "./check";
import { byThirds } from "./thirds";

/** The share of the squared errors that the drivers explain, and how many times wider one end is than the other. */
const UNEVEN = { share: 0.02, ratio: 1.3 };
const VERY_UNEVEN = { share: 0.08, ratio: 1.75 };

/** How many times a Poisson's variance counts may have before its classical errors are too small to use. */
const OVERDISPERSED = 1.5;

const useRobust = (model: Model): Remedy => remedy("Use robust standard errors", model.formula, robustOptions(model));

function ofCounts(model: Model, dispersion: number): Finding {
  if (dispersion < OVERDISPERSED) return fine("The counts vary no more than a Poisson model expects.");
  const found = `The counts vary ${numberText(dispersion, 1)} times as much as a Poisson model expects.`;
  if (model.covariance().kind !== "classical") return fine(`${found} The standard errors allow for that.`);
  return {
    verdict: "problem",
    why: `${found} Classical intervals are too narrow.`,
    advice: "Use robust standard errors.",
    remedies: [useRobust(model)],
  };
}

export const spread: Check = {
  id: "spread",
  title: "Even spread of errors",
  run(analysis) {
    const { model } = analysis;
    if (model.estimator.allowsFor.includes("spread")) return fine("Rows are weighted by the spread of their errors.");
    const dispersion = analysis.statistic("dispersion");
    if (dispersion !== undefined) return ofCounts(model, dispersion);
    const test = hasResidualTests(model) && isPlainLeastSquares(model) && diagnostic(model, "Breusch-Pagan");
    if (!test) return undefined;
    const residuals = weightedResiduals(model.equation.leastSquares());
    const [low, high] = byThirds(analysis, (at) => Math.abs(residuals[at]));
    const ratio = Math.max(high / low, low / high);
    const reaches = (limit: typeof UNEVEN): boolean =>
      test.p < CHECK_LEVEL && (test.size >= limit.share || ratio >= limit.ratio);
    if (!reaches(UNEVEN))
      return fine("There is no clear sign of larger errors in one part of the data than in another.");

    const [wide, narrow] = high > low ? ["high", "low"] : ["low", "high"];
    const found =
      ratio >= UNEVEN.ratio && ratio < Infinity
        ? `Errors are ${numberText(ratio, 1)} times as large for ${wide} predictions as for ${narrow} ones.`
        : "Errors are larger in some kinds of row than in others.";
    const isSevere = reaches(VERY_UNEVEN) && !model.outcome.isBinary;
    const cures = isSevere
      ? [
          high > low * UNEVEN.ratio && logOutcome(model),
          switchModel(model, "fgls", "Weight rows by their spread (feasible GLS)"),
        ]
      : [];
    if (model.covariance().kind === "classical") {
      return {
        verdict: "problem",
        why: `${found} Classical standard errors assume that they are not, so the intervals may mislead.`,
        advice: "Use robust standard errors.",
        remedies: [...cures, useRobust(model)],
      };
    }
    if (!isSevere) return fine(`${found} The standard errors allow for that.`);
    return {
      verdict: "look",
      why: `${found} The standard errors allow for that, but the range for a single prediction is too narrow for some rows and too wide for others.`,
      advice: cures[0]
        ? `Explain ${model.outcome.label} in percentages, by taking its log.`
        : "Weight the rows by their spread (feasible GLS).",
      remedies: cures,
    };
  },
};
