import type { Model } from "../core/model/model";
import { listed } from "../core/text";
import type { Instrumented } from "../findings/instrumented";
import { effectClause } from "./driver";
import { pClause } from "./figures";
import { driverName } from "./moves";

export function instrumentedSentence(model: Model, { driver, test }: Instrumented): string {
  const name = driverName(model, driver);
  const size = `Using only the part of ${name} that follows ${listed(model.settings.instruments ?? [])}, ${effectClause(model, driver)}`;
  return test.evidence === "none"
    ? `There is no clear evidence of a link with ${name} (${pClause(test.p)}). ${size}`
    : size;
}
