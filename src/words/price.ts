import type { Model } from "../core/model/model";
import { listed } from "../core/text";
import type { Elasticity, PriceFinding } from "../findings/price";
import { intervalName, numberText, pClause } from "./figures";
import { driverName } from "./moves";
import { OutcomeWords } from "./outcome";
import { whereWords } from "./where";

const percent = (share: number): string => numberText(100 * Math.abs(share), Math.abs(share) < 0.001 ? 2 : 1);

export const elasticityText = ({ estimate }: Elasticity): string => `${estimate < 0 ? "−" : "+"}${percent(estimate)}%`;

const moveOf = ({ estimate }: Elasticity): string => `${percent(estimate)}% ${estimate < 0 ? "lower" : "higher"}`;

export function elasticitySentence(model: Model, { driver, elasticity }: PriceFinding): string {
  const outcome = new OutcomeWords(model);
  const { lower, upper } = elasticity;
  const ends =
    upper < 0 ? `${percent(upper)} to ${percent(lower)}%` : `${percent(lower)}% lower to ${percent(upper)}% higher`;
  return outcome.opening(
    `${outcome.is()} about ${moveOf(elasticity)} for each 1% on ${driverName(model, driver)} (${intervalName(model)} ${ends}).`,
  );
}

export function elasticityByGroupSentence(
  model: Model,
  { group, test, levels }: NonNullable<PriceFinding["byGroup"]>,
): string {
  const name = driverName(model, group);
  if (test.evidence !== "clear")
    return `There is no clear evidence that this differs by ${name}${test.p === undefined ? "" : ` (${pClause(test.p)})`}.`;
  const each = levels.map(
    ({ level, elasticity }, at) => `${moveOf(elasticity)} ${whereWords(model, group, level, at > 0)}`,
  );
  return `That differs by ${name} (${pClause(test.p)}): ${listed(each)}.`;
}
