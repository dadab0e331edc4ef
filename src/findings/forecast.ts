import type { Table } from "../core/data/table";
import { sum } from "../core/numeric/vectors";
import { type Predictions, predictionTable } from "../tables/predictions";
import type { Analysis } from "./analysis";

/** For a single new outcome where the model can say, else for the expected one; none without standard errors. */
export function intervalKind({ model: { fit }, outcome }: Analysis): "prediction" | "confidence" | undefined {
  if (!fit.precision || fit.df <= 0) return undefined;
  return fit.outcomeVariance === undefined || outcome.isChance ? "confidence" : "prediction";
}

/** What a reader should know of those intervals. */
export function intervalNote(analysis: Analysis): string {
  const kind = intervalKind(analysis);
  if (!kind) return "This model gives no intervals.";
  return kind === "prediction"
    ? `A single outcome should fall between Lower and Upper ${analysis.level} of the time.`
    : `Lower and Upper are the ${analysis.level} interval of the expected value, not of a single outcome.`;
}

export const predictionsFor = (analysis: Analysis, rows: Table): Predictions =>
  predictionTable(analysis.model, rows, {
    interval: intervalKind(analysis),
    scale: analysis.hasOwnUnits ? "outcome" : "model",
  });

interface Forecast {
  /** For every row of the table. */
  prediction: Predictions;
  /** The rows with a blank outcome that have a forecast, and the sum of those forecasts. */
  rows: Int32Array;
  total: number;
}

export function forecastOf(analysis: Analysis): Forecast {
  const prediction = predictionsFor(analysis, analysis.model.table);
  const [{ estimate }] = prediction.outcomes;
  const rows = analysis.blankRows().filter((row) => !Number.isNaN(estimate[row]));
  return { prediction, rows, total: sum(Float64Array.from(rows, (row) => estimate[row])) };
}
