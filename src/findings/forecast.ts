import type { Table } from "../core/data/table";
import type { Model } from "../core/model/model";
import { gather, sum } from "../core/numeric/vectors";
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

interface Forecast {
  /** For every row of the table. */
  prediction: Predictions;
  /** The rows with a blank outcome that have a forecast, and the mean of those forecasts. */
  rows: Int32Array;
  average: number;
}

export function forecastOf(prediction: Predictions, blank: Int32Array): Forecast {
  const [{ estimate }] = prediction.outcomes;
  const rows = blank.filter((row) => !Number.isNaN(estimate[row]));
  return { prediction, rows, average: sum(gather(estimate, rows)) / rows.length };
}
