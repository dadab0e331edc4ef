import { logDrivers, logOutcome, modelChange, robustOptions } from "../../advice/remedies";
import { columnsOf } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { hasClasses, isCurve } from "../../core/model/traits";
import { addedTerm, withTerm } from "../../tables/added-term";
import { type Bend, patternInErrors, screenBends } from "../../tables/bends";
import { type Check, CHECK_LEVEL, type CheckVerdict, diagnostic, hasResidualTests, possible } from "./check";

/** The share of the unexplained variation that a bend must account for. Most of a yes/no outcome's is pure chance. */
const BEND = { look: 0.02, lookForChance: 0.005, problem: 0.2 };

type Found =
  { found: "straight" } | ({ found: "bend" } & Bend) | { found: "bendOverall" | "otherCurve"; share: number };

const verdictOn = (share: number): CheckVerdict => (share >= BEND.problem ? "problem" : "look");

/** A curve has no one slope to bend, so its errors are searched for any smooth pattern. */
function curveMisses(model: Model): Found & { verdict: CheckVerdict } {
  const { share, p } = patternInErrors(model);
  return p < CHECK_LEVEL / 10 && share >= BEND.look
    ? { found: "otherCurve", share, verdict: verdictOn(share) }
    : { found: "straight", verdict: "fine" };
}

export const curvature: Check<Found> = {
  id: "curvature",
  run({ model, outcome }) {
    if (!model.fit.precision || hasClasses(model) || model.equation.instruments.length > 0 || model.fit.isExact)
      return undefined;
    if (isCurve(model)) return curveMisses(model);
    const bends = screenBends(model).sort((a, b) => b.share - a.share);
    if (bends.length === 0) return undefined;
    const reset = hasResidualTests(model) && !outcome.isChance ? diagnostic(model, "RESET") : undefined;
    const bendsOverall = reset !== undefined && reset.p < CHECK_LEVEL / 10 && reset.size >= BEND.look;
    const [bend] = bends;
    const logged = logDrivers(model, columnsOf(bend.base));
    const inPercentages = bendsOverall ? logOutcome(model) : [];
    const { term } = bend;
    // The model is fitted again with the term, so that an outlier or an uneven spread is not taken for a bend.
    const isConfirmed = () => (addedTerm(model, term, robustOptions(model))?.p() ?? 1) * bends.length < CHECK_LEVEL;
    if (bend.share >= (outcome.isChance ? BEND.lookForChance : BEND.look) && isConfirmed()) {
      const curved = modelChange(
        { kind: "addCurve", expression: bend.base },
        withTerm(model.formula, term),
        model.options,
      );
      const about = columnsOf(bend.base).join();
      return {
        found: "bend",
        ...bend,
        about,
        verdict: verdictOn(bend.share),
        remedies: possible(logged, curved, ...inPercentages),
      };
    }
    if (!bendsOverall) return { found: "straight", verdict: "fine" };
    return {
      found: "bendOverall",
      share: reset.size,
      verdict: verdictOn(reset.size),
      remedies: possible(logged, ...inPercentages),
    };
  },
};
