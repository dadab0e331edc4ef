import { isPlainLeastSquares } from "../core/model/traits";
import { classificationTable, type HitRates, hitRates } from "../tables/classification";
import { typicalError } from "../tables/typical-error";
import type { Analysis } from "./analysis";

interface Explained {
  share: number;
  /** Of the variation within the absorbed groups. */
  within?: number;
  /** The overall p-value, if chance alone could have given that share. */
  byChance?: number;
}

/** How well a model does on the rows that it was fitted to. */
export type Accuracy = { kind: "classes"; rates: HitRates } | { kind: "amount"; error: number; explained?: Explained };

function explainedOf(analysis: Analysis): Explained | undefined {
  const { model } = analysis;
  const [share, within] = ["r2", "withinr2"].map((name) => analysis.statistic(name));
  if (share === undefined || share < 0 || model.coding.terms.length === 0 || !isPlainLeastSquares(model))
    return undefined;
  const { evidence, p } = analysis.overall();
  return { share, within, byChance: evidence === "none" && within === undefined ? p : undefined };
}

export const accuracyOf = (analysis: Analysis): Accuracy =>
  analysis.outcome.isChance
    ? { kind: "classes", rates: hitRates(classificationTable(analysis.model)) }
    : { kind: "amount", error: typicalError(analysis.model), explained: explainedOf(analysis) };
