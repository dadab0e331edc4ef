import type { Table } from "../core/data/table";
import type { Model } from "../core/model/model";
import { type Predictions, predictionTable } from "../tables/predictions";
import { outcomeFacts } from "./outcome";

/** For a single new outcome where the model can say, else for the expected one; none without standard errors. */
export function intervalKind(model: Model): "prediction" | "confidence" | undefined {
  const { fit } = model;
  if (!fit.precision || fit.df <= 0) return undefined;
  return fit.outcomeVariance === undefined || outcomeFacts(model).isChance ? "confidence" : "prediction";
}

/** In the outcome's own units where the model can give those, else as logarithms. */
export const predictionsFor = (model: Model, rows: Table, hasOwnUnits: boolean): Predictions =>
  predictionTable(model, rows, { interval: intervalKind(model), scale: hasOwnUnits ? "outcome" : "model" });
