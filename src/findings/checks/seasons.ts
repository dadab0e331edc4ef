import { modelChange } from "../../advice/remedies";
import { withTerm } from "../../tables/added-term";
import { type Cycle, screenCycles } from "../../tables/cycles";
import { type Check, CHECK_LEVEL, hasResidualTests } from "./check";

/** The share of the unexplained variation that a cycle must account for. */
const CYCLE = { look: 0.1, problem: 0.5 };
/** Each cycle costs a fit, which a large table is spared. */
const MOST_ROWS = 50_000;

export const seasons: Check<{ found: "cycle"; cycle: Cycle; share: number }> = {
  id: "seasons",
  run({ model }) {
    if (!hasResidualTests(model) || model.sample.rows.length > MOST_ROWS) return undefined;
    const missed = screenCycles(model).find(({ share, p }) => share >= CYCLE.look && p() < CHECK_LEVEL);
    if (!missed) return undefined;
    const { cycle, term, share } = missed;
    const remedies = [modelChange({ kind: "addCycle", cycle }, withTerm(model.formula, term), model.options)];
    return { found: "cycle", cycle, share, verdict: share >= CYCLE.problem ? "problem" : "look", remedies };
  },
};
