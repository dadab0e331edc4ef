import { isCall } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { counted, listed, wholeNumber } from "../core/text";
import { exists } from "../core/value";
import { Analysis } from "../findings/analysis";
import type { Impact } from "../findings/change";
import { inStepFinding } from "../findings/checks/in-step";
import { zeroAndOne } from "../findings/outcome";
import type { Sides } from "../tables/lift";
import { periodNamed, periodOf } from "./calendar";
import { capitalised, intervalName, named, pClause } from "./figures";
import { levelWords } from "./names";
import { OutcomeWords } from "./outcome";
import { telling } from "./precision";
import { PLAIN_UNITS, SHARE_UNITS } from "./units";
import { whereWords } from "./where";

/** The control and the treated, or before and after. */
export const sideNames = (model: Model, { factor, levels }: Sides): string[] =>
  levels.map((level) =>
    factor.levels ? levelWords(model, factor, level) : zeroAndOne(model, factor.expression)[level],
  );

/** As the heads of rows or columns. */
export function sideLabels(model: Model, sides: Sides, role: "group" | "period"): string[] {
  const { expression } = sides.factor;
  if (role === "period" && isCall(expression, "among", "bin")) return ["Before", "After"];
  return isCall(expression, "among") ? ["The others", listed(expression.members!, "and", 3)] : sideNames(model, sides);
}

/** `from February 1983`, `from Month 7`, `where Phase is “After”` */
function whenWords(model: Model, period: Sides): string {
  const { name, factor } = period;
  if (isCall(factor.expression, "among")) return `from ${factor.expression.members![0]}`;
  const [, after] = sideNames(model, period);
  if (!isCall(factor.expression, "bin"))
    return whereWords(model, { expression: factor.expression, factor: factor.levels && factor }, period.levels[1]);
  return after.startsWith("from ") ? after : `from ${name} ${after.replace("+", "")}`;
}

function whoWords(model: Model, { group, period, rollout }: Impact): string {
  if (rollout) return `where a ${rollout.unit} has the change`;
  if (!group) return whenWords(model, period!);
  const { expression } = group.factor;
  return isCall(expression, "among")
    ? `for ${group.name} ${listed(expression.members!, "and", 4)}`
    : `where ${group.name} is ${named(sideNames(model, group)[1])}`;
}

/** What the lift is measured against. */
function meaningOf(model: Model, { group, period, rollout }: Impact): string {
  if (rollout)
    return `Each of the ${wholeNumber(rollout.units)} that got it is set against those that did not have it yet.`;
  if (!group) return "That is against what the time before would lead one to expect.";
  const control = isCall(group.factor.expression, "among") ? "the others" : named(sideNames(model, group)[0]);
  if (!period) return `That is against ${control}.`;
  const [before, after] = sideNames(model, period).map(named);
  const when = isCall(period.factor.expression, "among", "bin")
    ? whenWords(model, period)
    : `from ${period.name} ${before} to ${after}`;
  return `That is its change ${when}, over and above the change for ${control}.`;
}

function liftSentence(analysis: Analysis, impact: Impact): string {
  const { model } = analysis;
  const { test, size } = impact;
  const outcome = new OutcomeWords(model);
  const change = outcome.change(size);
  if (!change) return `The lift cannot be measured. ${exists(size.estimate) ? "" : size.estimate.reason}`;
  const amount = `${change.estimate < 0 ? "a drop" : "a lift"} of ${outcome.amount(change.estimate, change.like)} in ${outcome.subject()}${outcome.interval(change)}`;
  const [who, meaning] = [whoWords(model, impact), meaningOf(model, impact)];
  if (test.evidence === "none")
    return `There is no clear evidence of a lift or a drop ${who} (${pClause(test.p)}). The estimate is ${amount}. ${meaning}`;
  const doubt =
    inStepFinding(analysis, impact)?.verdict === "problem"
      ? ", but the groups were already parting before the change, which may account for it"
      : test.evidence === "untested"
        ? ", but these data cannot say how certain that is"
        : "";
  return `${capitalised(who)} there is ${amount}${doubt}. ${meaning}`;
}

/** A size that is shown without decimals. */
const WHOLE = 100;

/** What a lift adds up to, and what that is counted in. Percentages add up to nothing. */
export function totalWords({ model, outcome, predicted }: Analysis, { total, course, period: sides }: Impact) {
  const words = new OutcomeWords(model, predicted);
  if (!exists(total.estimate) || (words.units === SHARE_UNITS && !outcome.isChance)) return undefined;
  const units = outcome.isChance ? PLAIN_UNITS : words.units;
  const periods = course?.points.filter(({ isAfter }) => isAfter).length;
  const like = exists(total.upper) ? telling(total.estimate, Math.abs(total.upper - total.estimate)) : total.estimate;
  const signed = (value: number, size = like) =>
    `${value < 0 ? "−" : "+"}${units.difference(Math.abs(value), outcome.isChance ? Math.max(Math.abs(size), WHOLE) : size)}`;
  const period = periodOf(model) ?? periodNamed(model.options.time ?? sides?.name) ?? "period";
  return {
    all: signed(total.estimate),
    range: [total.lower, total.upper]
      .filter(exists)
      .map((end) => signed(end))
      .join(" to "),
    noun: outcome.isClass ? `cases of ${named(outcome.classes[1])}` : `in ${words.name}`,
    over: periods ? `over ${counted(periods, period)}` : "over all the rows with the change",
    each:
      periods && periods > 1
        ? { amount: signed(total.estimate / periods, Math.max(Math.abs(total.estimate), like) / periods), period }
        : undefined,
  };
}

function totalSentence(analysis: Analysis, impact: Impact): string[] {
  const total = totalWords(analysis, impact);
  if (!total) return [];
  const { all, range: ends, noun, over, each } = total;
  const opening = impact.test.evidence === "none" ? "As it stands, the estimate comes" : "In all, that comes";
  return [
    `${opening} to ${all} ${noun} ${over}${ends && ` (${intervalName(analysis.model)} ${ends})`}${each ? `, or ${each.amount} a ${each.period}` : ""}.`,
  ];
}

/** What must be true for the lift to be the change's doing. */
export function assumptionOf({ group, period, rollout, course }: Impact): string {
  if (!group && !rollout) return "With no control group, anything else that began at the same time is counted too.";
  if (!period && !rollout) return "That is the change's doing only if chance decided who got it.";
  const inStep = "This holds if the groups would otherwise have moved in step";
  const unmatched = rollout?.unmatched
    ? ` It leaves out ${counted(rollout.unmatched, "row")} with the change that had nothing to be set against.`
    : "";
  return `${inStep}${course?.drift() ? "" : ", and there are too few periods before the change to check that"}.${unmatched}`;
}

export const changeSentences = (analysis: Analysis, impacts: Impact[]): string[] => [
  ...impacts.map((impact) => liftSentence(analysis, impact)),
  ...(impacts.length === 1 ? totalSentence(analysis, impacts[0]) : []),
  assumptionOf(impacts[0]),
];
