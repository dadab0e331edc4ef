// One driver, or one interaction, in a sentence or two.
import { columnsOf, isCall, labelOf, partsOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { listed } from "../core/text";
import type { Analysis } from "../findings/analysis";
import { type Curve, curveOf } from "../findings/curve";
import { counterpartOf, type Driver } from "../findings/drivers";
import type { HeldEffects, Interaction } from "../findings/interactions";
import { capitalised, named, numberText, pClause } from "./figures";
import { levelsClause } from "./levels";
import { driverName, heldWhere, levelsOf, stepWords } from "./moves";
import { isPlural, unitsOfExpression, whichTrend } from "./names";
import { OutcomeWords } from "./outcome";
import { whereWords } from "./where";

const MOST_GROUPS_IN_FULL = 5;

/** `for each 1% on Price`, or `in Easter weeks than in other weeks`. */
function moveWords(model: Model, driver: Driver): string {
  const { expression, effects } = driver;
  const size = stepWords(model, driver, effects[0]);
  if (!size) {
    const [to, from] = levelsOf(driver, effects[0]);
    return `${whereWords(model, driver, to)} than ${whereWords(model, driver, from, true)}`;
  }
  if (isCall(expression, "trend")) return `for each ${size.slice(2)} that passes${whichTrend(model, expression)}`;
  const isCarried = driver.terms.some(({ factors }) =>
    factors.some((factor) =>
      partsOf(factor.expression).some((part) => isCall(part, "carry") && columnsOf(part).includes(labelOf(expression))),
    ),
  );
  const name = driverName(model, driver) + (isCarried ? " every period, carry-over included" : "");
  return effects[0].kind === "log" ? `for each ${size} on ${name}` : `for each rise of ${size} in ${name}`;
}

/**
 * Its size, direction and interval. It is not capitalised, so that a clause can go before it.
 * @param ending Goes before the full stop.
 */
export function effectClause(model: Model, driver: Driver, ending = ""): string {
  if (driver.effects.length > 1) return levelsClause(model, driver, ending);
  const [effect] = driver.effects;
  const outcome = new OutcomeWords(model);
  const change = outcome.change(effect);
  if (!change) return `the link with ${driverName(model, driver)} is too large to put as a percentage${ending}.`;
  const size = `${outcome.is(effect.response)} about ${outcome.higherOrLower(change)}`;
  return `${size} ${moveWords(model, driver)}${outcome.interval(change)}${ending}.`;
}

/** `1.4% higher where Gender is “Male” (likely …) and 1.1% higher where it is “Female” (…)` */
function heldWords(model: Model, focus: Driver, other: Driver, groups: HeldEffects[]): string | undefined {
  const outcome = new OutcomeWords(model);
  const parts = groups.flatMap(({ value, effects }, at) => {
    const change = outcome.change(effects[0]);
    const where = heldWhere(model, other, value, at > 0);
    return change ? `${outcome.higherOrLower(change)} ${where}${outcome.interval(change, at === 0)}` : [];
  });
  if (parts.length < Math.max(2, groups.length) || parts.length > MOST_GROUPS_IN_FULL || focus.effects.length > 1)
    return undefined;
  const [effect] = focus.effects;
  const move = moveWords(model, focus);
  const opening = effect.step === undefined ? move.replace(" than ", " rather than ") : move;
  return `${capitalised(opening)}, ${outcome.is(effect.response)} about ${listed(parts)}.`;
}

function curveSentences(model: Model, driver: Driver, { ends, turn, doubt }: Curve, average: string): string[] {
  const name = driverName(model, driver);
  if (doubt !== undefined) return [average, `There is no clear evidence that the link is curved (${pClause(doubt)}).`];
  const held = heldWords(model, driver, driver, ends) ?? "";
  if (!turn) return [average, "The link is a curve.", held];
  const subject = new OutcomeWords(model).subject(driver.effects[0].response);
  const [before, after] = (turn.isPeak ? ["rise", "fall"] : ["fall", "rise"]).map((verb) =>
    isPlural(subject) ? verb : `${verb}s`,
  );
  const point = isCall(driver.expression, "trend")
    ? `about ${numberText(turn.at, 1)} years in`
    : `${name} is about ${unitsOfExpression(model, driver.expression).value(turn.at)}`;
  return [`The link with ${name} turns: ${subject} ${before} until ${point}, and ${after} after that.`, held];
}

/** With several classes a chance that rises takes from the others. */
function counterpartSentence({ model, allEffects }: Analysis, driver: Driver): string {
  const outcome = new OutcomeWords(model);
  const other = counterpartOf(model, driver, allEffects());
  const change = other && outcome.change(other);
  return change
    ? ` For ${named(other.response!)} it is ${outcome.higherOrLower(change)}${outcome.interval(change, false)}.`
    : "";
}

export function driverSentence(analysis: Analysis, driver: Driver): string {
  const { model } = analysis;
  const curve = curveOf(model, driver);
  const clause = effectClause(model, driver) + counterpartSentence(analysis, driver);
  const varies = curve !== undefined || driver.terms.some(({ factors }) => factors.length > 1);
  const average = varies ? `On average, ${clause}` : new OutcomeWords(model).opening(clause);
  return (curve ? curveSentences(model, driver, curve, average) : [average]).join(" ").trim();
}

/** The effect in each group, if they are few enough to list. */
export const byGroupSentence = (model: Model, { focus, other, byGroup }: Interaction): string | undefined =>
  heldWords(model, focus, other, byGroup());

export function interactionSentence(model: Model, interaction: Interaction): string {
  const { focus, other, test } = interaction;
  const link = `link between ${driverName(model, focus)} and ${new OutcomeWords(model).name}`;
  const [by, p] = [driverName(model, other), test.p === undefined ? "" : pClause(test.p)];
  const verdict = {
    untested: `The ${link} is allowed to differ by ${by}.`,
    none: `There is no clear evidence that the ${link} differs by ${by} (${p}).`,
    weak: `The ${link} seems to differ by ${by} (${p}), but among so many drivers that could be chance.`,
    clear: `The ${link} differs by ${by} (${p}).`,
  }[test.evidence];
  return [verdict, byGroupSentence(model, interaction)].filter(Boolean).join(" ");
}
