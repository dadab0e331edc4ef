import { call, column } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { gather, range } from "../core/numeric/vectors";
import type { Options } from "../core/options/options";
import { attempt } from "../core/refusal";
import { addedTerm } from "./added-term";

/** A cycle has to come round nearly twice before it can be told from one-off events. */
const CYCLES = [
  { cycle: "month", leastDays: 690 },
  { cycle: "weekday", leastDays: 13 },
] as const;

export type Cycle = (typeof CYCLES)[number]["cycle"];

/** What each cycle would add to a model whose time is a date, and whether it passes under each of the options. */
export function screenCycles(model: Model, testedWith: Options[]) {
  const { table, options, sample } = model;
  const { time } = options;
  if (time === undefined) return [];
  const dates = attempt(() => table.dates(table.indexOf(time))).value;
  if (dates?.holds !== "dates") return [];
  const { min, max } = range(gather(dates.values, sample.rows));
  return CYCLES.filter(({ leastDays }) => max - min >= leastDays).flatMap(({ cycle }) => {
    const term = call(cycle, column(time));
    const added = addedTerm(model, term);
    const passes = (level: number) =>
      testedWith.every((tested) => (addedTerm(model, term, tested)?.p() ?? 1) * CYCLES.length < level);
    return added ? { cycle, term, share: added.share, passes } : [];
  });
}
