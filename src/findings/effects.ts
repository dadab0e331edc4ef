import type { Model } from "../core/model/model";
import type { Assignment } from "../core/options/syntax";
import { type EffectRow, effectTable } from "../tables/effects";
import { indexEffectTable } from "../tables/index-effects";
import { type Judged, judged } from "./evidence";

export type Effect = Judged<EffectRow>;

/** Average effects. Under a log link they stay on the index, where they are percentages. */
export function judgedEffects(model: Model, held: Assignment[] = []): Effect[] {
  // Numbers that are held are written here, with a point whatever the sheet's own mark.
  const pointed: Model = { ...model, options: { ...model.options, decimal: ["point"] } };
  const rows = (model.estimator.link === "log" ? indexEffectTable : effectTable)(pointed, held);
  return rows.map((row) => judged(model, row));
}
