import { switchModel } from "../../advice/remedies";
import { type Check, possible } from "./check";

const IMPOSSIBLE_SHARE = 0.02;

/** `share` is of the rows whose chance is impossible. */
export const possibleChances: Check<{ found: "possible" | "impossible"; share: number }> = {
  id: "chances",
  run(analysis) {
    const { model } = analysis;
    const [below, above] = ["below0", "above1"].map((name) => analysis.statistic(name));
    if (below === undefined || above === undefined) return undefined;
    const share = (below + above) / model.fit.n;
    if (share < IMPOSSIBLE_SHARE) return { found: "possible", share, verdict: "fine" };
    return { found: "impossible", share, verdict: "look", remedies: possible(switchModel(model, "logit")) };
  },
};
