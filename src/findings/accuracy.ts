// How well a model does on rows that it has not seen: its one typical error and its one R².
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import type { Attempt } from "../core/refusal";
import { exists, type Value } from "../core/value";
import { classificationTable, type HitRates, hitRates } from "../tables/classification";
import { type Measures, measuresOf } from "../tables/unseen/measures";
import type { Unseen } from "../tables/unseen/predictions";
import type { OutcomeFacts } from "./outcome";

export interface Accuracy extends Pick<Unseen, "by"> {
  measures: Measures;
  /** For an amount: the RMSE in the outcome's own units, and R² about the mean, which is never put below 0. */
  error?: number;
  explained?: number;
  /** For chances: cases by their actual class and then by their likeliest, and how often the two agree. */
  classes?: { counts: number[][]; rates: HitRates };
}

interface Tested {
  model: Model;
  outcome: OutcomeFacts;
  unseen(): Attempt<Unseen>;
  heldOut(): Attempt<Unseen>;
}

const known = (value: Value | undefined): number | undefined => (exists(value) ? value : undefined);

export function accuracyOf(tested: Tested): Accuracy | undefined {
  const { model, outcome } = tested;
  const { value: unseen } = tested.unseen();
  if (!unseen) return undefined;
  const measures = measuresOf(model, unseen);
  if (outcome.isChance) {
    const counts = classificationTable(model, unseen.predicted);
    return { by: unseen.by, measures, classes: { counts, rates: hitRates(counts) } };
  }
  const r2 = known(measures.r2);
  return { by: unseen.by, measures, error: known(measures.rmse), explained: r2 && Math.max(r2, 0) };
}

/** By table row, the squared error of each prediction for an unseen row: with classes, that of its own chance. */
function squaredErrors({ model, heldOut }: Tested): Float64Array {
  const squares = new Float64Array(model.table.rowCount).fill(NaN);
  const { actual, predicted } = heldOut().value ?? {};
  if (!actual || !predicted) return squares;
  model.sample.rows.forEach((row, at) => {
    squares[row] = (hasClasses(model) ? 1 - predicted[actual[at]][at] : actual[at] - predicted[0][at]) ** 2;
  });
  return squares;
}

/** The second model's typical error over the first's, on the unseen rows that both predict. */
export function errorRatio(first: Tested, second: Tested): number | undefined {
  const [before, after] = [first, second].map(squaredErrors);
  const { sample, equation } = first.model;
  const totals = [0, 0];
  sample.rows.forEach((row, at) => {
    if (Number.isNaN(before[row] + after[row])) return;
    totals[0] += before[row] * (equation.weights?.[at] ?? 1);
    totals[1] += after[row] * (equation.weights?.[at] ?? 1);
  });
  return totals[0] > 0 ? Math.sqrt(totals[1] / totals[0]) : undefined;
}
