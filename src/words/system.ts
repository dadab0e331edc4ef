import { equationLabel } from "../core/design/formula-for";
import type { Model } from "../core/model/model";
import { listed } from "../core/text";
import { exists } from "../core/value";
import type { Tie } from "../findings/system";
import { pClause } from "./figures";
import { OutcomeWords } from "./outcome";

/** What it means for the first equation that it was fitted with others. */
export function tieSentence(model: Model, { isSelection, correlation }: Tie): string {
  const { name } = new OutcomeWords(model);
  const others = listed(model.formula.among!.after.map(equationLabel));
  if (!correlation || !exists(correlation.estimate))
    return `This was fitted together with ${others}, whose figures are among the details.`;
  const isClear = correlation.evidence === "clear";
  const test = exists(correlation.p) ? ` (${pClause(correlation.p)})` : "";
  const isPositive = correlation.estimate > 0;
  if (isSelection) {
    const differ = isClear
      ? `Those who have one tend to have a ${isPositive ? "higher" : "lower"} one than the others would`
      : "There is no clear evidence that those who have one differ from the others in it";
    return `These figures are for everyone, also where ${name} is not seen. ${differ}, with the drivers equal${test}.`;
  }
  return isClear
    ? `With the drivers equal, ${name} and ${others} tend to ${isPositive ? "come together" : "exclude each other"}${test}.`
    : `With the drivers equal, there is no clear evidence that ${name} and ${others} go together${test}.`;
}
