// Whom to act on, by predictions for rows that the model has not seen.
import { quantilesOf } from "../core/numeric/summaries";
import { range, sum } from "../core/numeric/vectors";
import { Refusal } from "../core/refusal";
import { type Gain, gainsOf } from "../tables/unseen/measures";
import { Analysis } from "./analysis";

/** Cut-offs are told apart to a tenth of a percent. */
export const CUT_OFF_STEPS = 1000;

export interface Targeting {
  gains: Gain[];
  /** For each cut-off from 0 to 1 in steps: the rows at or above it, and the events among them. */
  rows: Float64Array;
  events: Float64Array;
  /** The round cut-off that takes about a fifth of the rows. */
  cutOff: number;
}

const USUAL_SHARE = 0.2;

export function targetingOf({ model, unseen, fittedScores }: Analysis): Targeting {
  const { value: scored, problem } = unseen();
  if (problem) throw new Refusal(problem);
  const [chances] = scored.predicted;
  const [rows, events] = [0, 1].map(() => new Float64Array(CUT_OFF_STEPS + 1));
  chances.forEach((chance, at) => {
    if (Number.isNaN(chance)) return;
    const step = Math.floor(Math.min(Math.max(chance, 0), 1) * CUT_OFF_STEPS);
    const weight = model.equation.weights?.[at] ?? 1;
    rows[step] += weight;
    events[step] += weight * scored.actual[at];
  });
  // Not every row need have been held out, so the counts are scaled up to all of them.
  const scale = sum(model.equation.weights ?? [fittedScores().actual.length]) / sum(rows);
  const [allRows, allEvents] = [rows, events].map((counts) => {
    let total = 0;
    return counts
      .toReversed()
      .map((count) => (total += scale * count))
      .reverse();
  });
  const step = allRows.findLastIndex((count) => count >= USUAL_SHARE * allRows[0]);
  const cutOff = Number((Math.max(step, 1) / CUT_OFF_STEPS).toPrecision(step < 100 ? 1 : 2));
  return { gains: gainsOf(model, scored), rows: allRows, events: allEvents, cutOff };
}

/** For an amount above 0: the median miss on unseen rows, as a share of the actual value. */
export function medianMiss({ unseen }: Analysis): number | undefined {
  const { actual, predicted } = unseen().value ?? {};
  if (!actual || !predicted || range(actual).min <= 0) return undefined;
  const misses = actual.map((value, at) => Math.abs(predicted[0][at] / value - 1)).filter(Number.isFinite);
  return quantilesOf(misses.length, (at) => misses[at], [0.5])[0];
}
