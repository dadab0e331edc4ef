import { frequenciesOf } from "../core/model/traits";
import { centredSumOfSquares, difference, sum, sumOfSquares, tabulate } from "../core/numeric/vectors";
import { classificationTable, type HitRates, hitRates } from "../tables/classification";
import type { Analysis } from "./analysis";

/** How well a model does: its one typical error and its one R², in the outcome's own units. */
export type Accuracy = { kind: "classes"; rates: HitRates } | { kind: "amount"; error: number; explained: number };

export function accuracyOf({
  model,
  outcome,
  actual,
  expectedAt,
}: Pick<Analysis, "model" | "outcome" | "actual" | "expectedAt">): Accuracy {
  if (outcome.isChance) return { kind: "classes", rates: hitRates(classificationTable(model)) };
  const [y, weights] = [actual(), frequenciesOf(model)];
  const squares = sumOfSquares(difference(y, tabulate(y.length, expectedAt)), weights);
  const error = Math.sqrt(squares / (weights ? sum(weights) : y.length));
  return { kind: "amount", error, explained: 1 - squares / centredSumOfSquares(y, weights) };
}
