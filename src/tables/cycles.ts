import { call, column, type Expression } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { errorsAllowFor } from "../core/model/traits";
import { gather, range } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { type AddedTerm, addedTerm } from "./added-term";

/** A cycle has to come round nearly twice before it can be told from one-off events. */
const CYCLES = [
  { cycle: "month", leastDays: 690 },
  { cycle: "weekday", leastDays: 13 },
] as const;

export type Cycle = (typeof CYCLES)[number]["cycle"];

/** What each cycle of the calendar would add to a model whose time is a date. Its p allows for all the cycles. */
export function screenCycles(model: Model): (AddedTerm & { cycle: Cycle; term: Expression })[] {
  const { table, options, sample } = model;
  const { time } = options;
  if (time === undefined) return [];
  const dates = attempt(() => table.dates(table.indexOf(time))).value;
  if (dates?.holds !== "dates") return [];
  const { min, max } = range(gather(dates.values, sample.rows));
  // Newey-West errors leave a few years of months too few degrees of freedom to test eleven terms.
  const tested = errorsAllowFor(model, "time") ? { ...options, se: "robust" as const, lags: undefined } : options;
  return CYCLES.filter(({ leastDays }) => max - min >= leastDays).flatMap(({ cycle }) => {
    const term = call(cycle, column(time));
    const added = addedTerm(model, term, tested);
    return added ? { cycle, term, share: added.share, p: () => Math.min(1, added.p() * CYCLES.length) } : [];
  });
}
