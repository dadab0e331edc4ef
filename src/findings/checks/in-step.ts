import { attempt } from "../../core/refusal";
import { exists } from "../../core/value";
import { Analysis } from "../analysis";
import { type Impact, impactsOf } from "../change";
import { alphaOf } from "../evidence";
import type { Check, CheckFinding } from "./check";

/** The share of the lift that an earlier drift must come to before it is worth a look, or puts the lift in doubt. */
const SHARE_OF_LIFT = { look: 0.2, problem: 0.5 };

type Found =
  { found: "inStep"; periods: number } | { found: "drifting"; periods: number; p: number; isGaining: boolean };

export function inStepFinding(
  { model }: Analysis,
  { group, rollout, course, size }: Impact,
): CheckFinding<Found> | undefined {
  const drift = (group || rollout) && course?.drift();
  if (!drift || !exists(size.estimate)) return undefined;
  const { periods, p, carried } = drift;
  const share = carried / size.estimate;
  if (p >= alphaOf(model) || Math.abs(share) < SHARE_OF_LIFT.look) return { found: "inStep", periods, verdict: "fine" };
  return {
    found: "drifting",
    periods,
    p,
    isGaining: carried > 0,
    verdict: share >= SHARE_OF_LIFT.problem ? "problem" : "look",
  };
}

/** A lift over a control group means nothing if the two were already parting. */
export const inStep: Check<Found> = {
  id: "inStep",
  run(analysis) {
    const { goal } = analysis.request;
    const [impact] = (goal.kind === "change" && attempt(() => impactsOf(analysis, goal)).value) || [];
    return impact && inStepFinding(analysis, impact);
  },
};
