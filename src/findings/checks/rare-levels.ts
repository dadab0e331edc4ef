import { leaveOut, modelChange } from "../../advice/remedies";
import type { Factor } from "../../core/formula/coding";
import { isCall, traitsOf } from "../../core/formula/expression";
import { type Check, possible } from "./check";

const RARE_LEVEL = 5;

type Found =
  { found: "noneRare"; fewest: number } | { found: "rare"; levels: { factor: Factor; level: number }[]; most: number };

export const rareLevels: Check<Found> = {
  id: "rare",
  run({ model, verdicts }) {
    // One row of many trials is no rare case.
    if (model.equation.trials) return undefined;
    const { formula, options } = model;
    // Three years give each month three rows, and months are not for merging.
    const levels = verdicts()
      .movers.flatMap(({ factor }) => factor ?? [])
      .filter(({ expression }) => !traitsOf(expression).isSeasonal && !isCall(expression, "blank"))
      .flatMap((factor) => factor.counts?.map((count, level) => ({ factor, count, level })) ?? [])
      .sort((a, b) => a.count - b.count);
    if (levels.length === 0) return undefined;
    const rare = levels.filter(({ count }) => count < RARE_LEVEL);
    if (rare.length === 0) return { found: "noneRare", fewest: levels[0].count, verdict: "fine" };
    const { expression, label } = rare[0].factor;
    return {
      found: "rare",
      levels: rare.map(({ factor, level }) => ({ factor, level })),
      most: rare[rare.length - 1].count,
      about: label,
      verdict: "look",
      remedies: possible(
        (options.merge ?? 0) < RARE_LEVEL &&
          modelChange({ kind: "mergeRare" }, formula, { ...options, merge: RARE_LEVEL }),
        leaveOut(model, expression),
      ),
    };
  },
};
