import type { Table } from "../core/data/table";
import type { Model } from "../core/model/model";
import { type Predictions, predictionTable } from "../tables/predictions";
import { scatterOf, singleOutcomeOf } from "../tables/scatter";
import { outcomeFacts } from "./outcome";

/** For a single new outcome where the model can say, else for the expected one; none without standard errors. */
export function intervalKind(model: Model): "prediction" | "confidence" | undefined {
  const { fit } = model;
  if (!fit.precision || fit.df <= 0) return undefined;
  return outcomeFacts(model).isChance || (fit.outcomeVariance === undefined && !scatterOf(model))
    ? "confidence"
    : "prediction";
}

/** In the outcome's own units where the model can give those, else as logarithms. */
export function predictionsFor(model: Model, rows: Table, hasOwnUnits: boolean): Predictions {
  const interval = intervalKind(model);
  const scatter = interval === "prediction" ? scatterOf(model) : undefined;
  return predictionTable(model, rows, {
    interval,
    scale: hasOwnUnits ? "outcome" : "model",
    single: scatter && singleOutcomeOf(scatter),
  });
}
