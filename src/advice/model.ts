import { isNoAndYes, yesAmong } from "../core/data/levels";
import type { ModelName } from "../core/options/names";
import type { Options } from "../core/options/options";
import { resolve } from "../core/settings/resolve";
import { soundsLikeCount } from "./names";
import { type ColumnProfile, type DescribedColumn, holdsLabels } from "./profile";
import { commonestFirst, type NumberSummary } from "./summary";

/** The model that goes without saying. */
export const USUAL_MODEL = resolve({}).name;

/** What an outcome's values are. */
export type ModelBasis = "amount" | "twoValues" | "categories" | "ranks" | "count" | "limit";

export interface ModelAdvice {
  model: ModelName;
  basis: ModelBasis;
  /** One sentence for the analyst. */
  why: string;
  limits: Pick<Options, "lower" | "upper">;
}

/** The model that suits an outcome. One that the analyst has transformed is an amount, whatever the column holds. */
export function adviseModel(outcome: DescribedColumn, isTransformed: boolean): ModelAdvice {
  const { name, numbers, distinct } = outcome;
  const advice = (model: ModelName, basis: ModelBasis, why: string, limits = {}) => ({
    model,
    basis,
    why: `${name} ${why}`,
    limits,
  });
  const amount = advice(
    USUAL_MODEL,
    "amount",
    "is an amount, so the model estimates how far it moves with each driver.",
  );
  if (isTransformed) return amount;
  if (distinct === 2)
    return advice("logit", "twoValues", "has two values, so the model estimates the chance of one of them.");
  if (holdsLabels(outcome)) {
    return advice(
      "multinomial",
      "categories",
      `has ${distinct} categories, so the model estimates the chance of each.`,
    );
  }
  if (!numbers) return amount;
  if (isCount(outcome, numbers)) {
    return advice("poisson", "count", "is a count (0, 1, 2 and so on), so the model estimates how many to expect.");
  }
  const limits = {
    ...(numbers.pilesAtMin && { lower: numbers.min }),
    ...(numbers.pilesAtMax && { upper: numbers.max }),
  };
  const ends = Object.values(limits).join(" and ");
  return ends ? advice("tobit", "limit", `piles up at ${ends}, so the model allows for that limit.`, limits) : amount;
}

/** Large whole numbers, such as units sold, behave as amounts do. So do marks out of 50, which have no long tail. */
function isCount(
  { name, levels }: DescribedColumn,
  { isWhole, min, max, quartiles, pilesAtMin }: NumberSummary,
): boolean {
  const [, median, upper] = quartiles;
  if (!isWhole || min < 0 || median > 50) return false;
  const isSmall = (median <= 10 && upper <= 20) || (upper <= 100 && max >= 4 * median);
  // A count may pile up at 0 too, but then it thins out from 1.
  const isPiledAmount = pilesAtMin && commonestFirst(levels.slice(1))[0]?.name !== "1";
  return soundsLikeCount(name) || (min === 0 && isSmall && !isPiledAmount);
}

/** The value of a two-valued outcome that counts as the event, where its spelling says so. Beside 2, 1 is only a code. */
export function adviseEvent({ levels, numbers }: ColumnProfile): string | undefined {
  const names = levels.map(({ name }) => name);
  const yes = numbers && !isNoAndYes(names) ? undefined : yesAmong(names);
  return yes === undefined ? undefined : names[yes];
}
