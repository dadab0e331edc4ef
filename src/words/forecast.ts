import type { Model } from "../core/model/model";
import { intervalKind } from "../findings/forecast";
import { confidenceText } from "./figures";

/** What a reader should know of the intervals of predictions. */
export function intervalNote(model: Model): string {
  const kind = intervalKind(model);
  if (!kind) return "This model gives no intervals.";
  return kind === "prediction"
    ? `A single outcome should fall between Lower and Upper ${confidenceText(model)} of the time.`
    : `Lower and Upper are the ${confidenceText(model)} interval of the expected value, not of a single outcome.`;
}
