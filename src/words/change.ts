import type { Model } from "../core/model/model";
import { exists } from "../core/value";
import type { JudgedLift } from "../findings/change";
import { outcomeFacts, zeroAndOne } from "../findings/outcome";
import { languageOf } from "../guides";
import type { Lift, Sides } from "../tables/lift";
import { named, numberText, pClause } from "./figures";
import { levelWords } from "./names";
import { OutcomeWords } from "./outcome";

/** The control and the treated, or before and after. */
export const sideNames = (model: Model, { factor, levels }: Sides): string[] =>
  levels.map((level) =>
    factor.levels ? levelWords(model, factor, level) : zeroAndOne(model, factor.expression)[level],
  );

/** `a lift of 8.0% in Sales (95% interval …)`. Where the model is not linear, it is told on the model's own scale. */
function liftSize(model: Model, { size }: Lift): string | undefined {
  const [outcome, { toLog, classes }] = [new OutcomeWords(model), outcomeFacts(model)];
  const change = outcome.change(size);
  if (!change) return undefined;
  const { index } = languageOf(model);
  const kind = change.estimate < 0 ? "a drop" : "a lift";
  if (!index || toLog)
    return `${kind} of ${outcome.amount(change.estimate, change.like)} in ${outcome.subject()}${outcome.interval(change)}`;
  if (model.estimator.link !== "logit") return `${kind} of ${numberText(Math.abs(change.estimate))} in ${index}`;
  return `${kind} in the odds that ${outcome.name} is ${named(classes[1])} (odds ratio ${numberText(Math.exp(change.estimate))})`;
}

function liftSentence(model: Model, lift: JudgedLift): string {
  const {
    group,
    period,
    test,
    size: { estimate },
  } = lift;
  const size = liftSize(model, lift);
  if (!size) return `The lift cannot be measured. ${exists(estimate) ? "" : estimate.reason}`;
  const [control, treated] = sideNames(model, group).map(named);
  const [before, after] = sideNames(model, period).map(named);
  const meaning = `That is its change from ${period.name} ${before} to ${after}, over and above the change for ${control}.`;
  return test.evidence === "none"
    ? `There is no clear evidence of a lift or a drop where ${group.name} is ${treated} (${pClause(test.p)}). The estimate is ${size}. ${meaning}`
    : `Where ${group.name} is ${treated} there is ${size}. ${meaning}`;
}

export const changeSentences = (model: Model, lifts: JudgedLift[]): string[] => [
  ...lifts.map((lift) => liftSentence(model, lift)),
  "This is a difference in differences. It holds if the groups would otherwise have moved in step, so check that they did beforehand.",
];
