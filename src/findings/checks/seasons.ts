import { modelChange, switchModel } from "../../advice/remedies";
import type { Model } from "../../core/model/model";
import { errorsAllowFor } from "../../core/model/traits";
import { withTerm } from "../../tables/added-term";
import { type Cycle, screenCycles } from "../../tables/cycles";
import { type Check, CHECK_LEVEL, hasResidualTests } from "./check";

/** The share of the unexplained variation that a cycle must account for. */
const CYCLE = { look: 0.1, problem: 0.5 };
/** Each cycle costs a fit, which a large table is spared. */
const MOST_ROWS = 50_000;

/** Errors that merely carry over make runs that look like seasons, so a cycle must also pass in a model that allows for that. */
export function missedCycle(model: Model) {
  const { options, fit, sample } = model;
  if (!(hasResidualTests(model) || fit.carryOver) || sample.rows.length > MOST_ROWS) return undefined;
  // Newey-West errors leave a few years of months too few degrees of freedom to test eleven terms.
  const robust = errorsAllowFor(model, "time") ? { ...options, se: "robust" as const, lags: undefined } : options;
  const tested = switchModel(model, "arma")?.request.options;
  const isPossible = tested && tested.absorb === options.absorb && !options.cluster;
  return screenCycles(model, isPossible ? [robust, tested] : [robust]).find(
    ({ share, passes }) => share >= CYCLE.look && passes(CHECK_LEVEL),
  );
}

export const seasons: Check<{ found: "cycle"; cycle: Cycle; share: number }> = {
  id: "seasons",
  run({ model }) {
    const missed = missedCycle(model);
    if (!missed) return undefined;
    const { cycle, term, share } = missed;
    const remedies = [modelChange({ kind: "addCycle", cycle }, withTerm(model.formula, term), model.options)];
    return {
      found: "cycle",
      cycle,
      about: cycle,
      share,
      verdict: share >= CYCLE.problem ? "problem" : "look",
      remedies,
    };
  },
};
