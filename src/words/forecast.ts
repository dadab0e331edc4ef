import type { Model } from "../core/model/model";
import { counted } from "../core/text";
import type { Analysis } from "../findings/analysis";
import { intervalKind } from "../findings/forecast";
import { confidenceText } from "./figures";
import { OutcomeWords } from "./outcome";
import { RowNames } from "./row-names";

/** What a reader should know of the intervals of predictions. */
export function intervalNote(model: Model): string {
  const kind = intervalKind(model);
  if (!kind) return "This model gives no intervals.";
  return kind === "prediction"
    ? `A single outcome should fall between Lower and Upper ${confidenceText(model)} of the time.`
    : `Lower and Upper are the ${confidenceText(model)} interval of the expected value, not of a single outcome.`;
}

export function forecastSentence(analysis: Analysis): string {
  const { model, request, blankRows, forecast } = analysis;
  const { classes } = analysis.outcome;
  const outcome = new OutcomeWords(model, analysis.predicted);
  const blank = blankRows();
  if (blank.length === 0) {
    return `There is nothing to forecast yet. Add rows with the drivers filled in and ${outcome.name} left blank, or use "What if" below.`;
  }
  const { rows, average, prediction } = forecast();
  if (rows.length === 0) {
    return `None of the ${counted(blank.length, "row")} with a blank ${outcome.name} can be forecast. ${prediction.reasonAt(blank[0])}`;
  }
  const lacking = blank.length - rows.length;
  const rest = lacking > 0 ? ` ${counted(lacking, "more blank row")} cannot be forecast; "Forecast" says why.` : "";
  const [{ estimate, lower, upper }] = prediction.outcomes;
  const [first] = rows;
  const { value } = outcome.units;
  const interval =
    lower && upper && !Number.isNaN(lower[first] + upper[first])
      ? ` (${confidenceText(model)} interval ${value(lower[first])} to ${value(upper[first])})`
      : "";
  const subject = outcome.subject(prediction.outcomes.length > 1 ? classes[0] : undefined);
  const own = `${value(estimate[first])}${interval}`;
  const name = new RowNames(model, request.identifier).of(first);
  return rows.length > 1
    ? `Over the ${counted(rows.length, "row")} left blank, the forecast of ${subject} averages ${value(average)}. For the first, ${name}, it is ${own}.${rest}`
    : `For ${name}, the forecast of ${subject} is ${own}.${rest}`;
}
