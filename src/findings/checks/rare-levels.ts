import { leaveOut, modelChange, withoutColumn } from "../../advice/remedies";
import { levelName } from "../../core/formula/coding";
import { traitsOf } from "../../core/formula/expression";
import { accepts } from "../../core/settings/resolve";
import { type Check, possible } from "./check";

const RARE_LEVEL = 5;

type Found = { found: "noneRare"; fewest: number } | { found: "rare"; levels: string[]; most: number };

export const rareLevels: Check<Found> = {
  id: "rare",
  run({ model }) {
    // One row of many trials is no rare case.
    if (model.equation.trials) return undefined;
    const { coding, formula, options, settings } = model;
    // Three years give each month three rows, and months are not for merging.
    const levels = coding.factors
      .filter(({ expression }) => !traitsOf(expression).isSeasonal)
      .flatMap((factor) => factor.counts?.map((count, level) => ({ factor, count, level })) ?? [])
      .sort((a, b) => a.count - b.count);
    if (levels.length === 0) return undefined;
    const rare = levels.filter(({ count }) => count < RARE_LEVEL);
    if (rare.length === 0) return { found: "noneRare", fewest: levels[0].count, verdict: "fine" };
    const { label, variables } = rare[0].factor;
    const [column] = variables;
    const canAbsorb = accepts(settings.model, "absorb") && options.absorb === undefined && label === column;
    return {
      found: "rare",
      levels: rare.map(({ factor, level }) => levelName(factor, level)),
      most: rare[rare.length - 1].count,
      verdict: "look",
      remedies: possible(
        canAbsorb &&
          modelChange({ kind: "absorb", column }, withoutColumn(formula, column), { ...options, absorb: column }),
        leaveOut(model, column),
      ),
    };
  },
};
