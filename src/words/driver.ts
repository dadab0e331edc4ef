// One driver, or one interaction, in a sentence or two.
import { isCall } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { listed } from "../core/text";
import { exists } from "../core/value";
import type { Analysis } from "../findings/analysis";
import { curveOf, type Parabola } from "../findings/curve";
import { counterpartOf, type Driver } from "../findings/drivers";
import type { HeldEffects, Interaction } from "../findings/interactions";
import { outcomeFacts } from "../findings/outcome";
import type { EffectRow } from "../tables/effects";
import { capitalised, named, numberText, pClause, shareText } from "./figures";
import { driverName, heldValue, moveOf, sidesOf } from "./moves";
import { unitsOfExpression, whichTrend } from "./names";
import { type Change, OutcomeWords } from "./outcome";
import { whereWords } from "./where";

const MOST_LEVELS_IN_FULL = 5;

const subjectOf = (model: Model, { effects }: Driver): string => new OutcomeWords(model).subject(effects[0].response);

const changeOf = (model: Model, driver: Driver, effect: EffectRow): Change | undefined =>
  new OutcomeWords(model).change(effect, moveOf(model, driver, effect).step);

function moveWords(model: Model, driver: Driver): string {
  const { size } = moveOf(model, driver, driver.effects[0]);
  if (!isCall(driver.expression, "trend")) return `a rise of ${size} in ${driverName(model, driver)}`;
  return `each year that passes${whichTrend(model, driver.expression)}`;
}

function slopeClause(model: Model, driver: Driver, change: Change): string {
  const outcome = new OutcomeWords(model);
  const [{ kind, estimate }] = driver.effects;
  const { toLog } = outcomeFacts(model);
  const isElasticity = kind === "log" && toLog && exists(estimate);
  const elasticity = isElasticity ? `, an elasticity of ${numberText(estimate * toLog, 2)}` : "";
  const result = `${outcome.riseOrFall(change)} in ${subjectOf(model, driver)}${outcome.interval(change)}`;
  return `${moveWords(model, driver)} is associated with ${result}${elasticity}`;
}

function twoWayClause(model: Model, driver: Driver, change: Change): string {
  const outcome = new OutcomeWords(model);
  const { factor, effects } = driver;
  const [to, from] = factor ? [factor.levels!.indexOf(effects[0].level!), factor.base!] : [1, 0];
  const result = `${subjectOf(model, driver)} is ${outcome.higherOrLower(change)}`;
  return `${whereWords(model, driver, to)}, ${result} than ${whereWords(model, driver, from, true)}${outcome.interval(change)}`;
}

function levelsSentence(model: Model, driver: Driver, ending: string): string {
  const outcome = new OutcomeWords(model);
  const levels = driver.effects
    .flatMap((effect) => {
      const change = outcome.change(effect);
      const isDoubtful = effect.evidence === "none";
      return change ? [{ change, isDoubtful, name: named(sidesOf(model, driver, effect)[0]) }] : [];
    })
    .sort((a, b) => b.change.estimate - a.change.estimate);
  const told = ({ change, name }: (typeof levels)[number], at: number): string =>
    `${outcome.higherOrLower(change)} for ${name}${outcome.interval(change, at === 0)}`;
  const base = named(sidesOf(model, driver, driver.effects[0])[1]);
  const opening = `compared with ${base}, the base for ${driverName(model, driver)}, ${subjectOf(model, driver)}`;
  const firm = levels.filter(({ isDoubtful }) => !isDoubtful);
  if (levels.length > 1 && (firm.length > MOST_LEVELS_IN_FULL || firm.length === 0)) {
    return `${opening} ranges from ${told(levels[levels.length - 1], 0)} to ${told(levels[0], 1)}${ending}.`;
  }
  if (firm.length === 0) return `${opening} is ${listed(levels.map(told))}${ending}.`;
  const doubtful = levels.filter(({ isDoubtful }) => isDoubtful).map(({ name }) => name);
  const rest =
    doubtful.length > 0 ? ` There is no clear evidence of a difference for ${listed(doubtful, "or", 5)}.` : "";
  return `${opening} is ${listed(firm.map(told))}${ending}.${rest}`;
}

/** `a rise of 1.4% where Gender is “Male” (95% interval …) and a rise of 1.1% where it is “Female” (…)` */
function heldWords(model: Model, focus: Driver, other: Driver, groups: HeldEffects[]): string | undefined {
  const outcome = new OutcomeWords(model);
  const { step, size } = moveOf(model, focus, focus.effects[0]);
  const parts = groups.flatMap(({ value, effects }, at) => {
    const change = outcome.change(effects[0], step);
    if (!change) return [];
    const amount = size ? outcome.riseOrFall(change) : outcome.higherOrLower(change);
    return `${amount} where ${at === 0 ? driverName(model, other) : "it"} is ${heldValue(model, other, value)}${outcome.interval(change, at === 0)}`;
  });
  if (parts.length < Math.max(2, groups.length) || parts.length > MOST_LEVELS_IN_FULL || focus.effects.length > 1)
    return undefined;
  if (size) return `${capitalised(moveWords(model, focus))} is associated with ${listed(parts)}.`;
  const [to, from] = sidesOf(model, focus, focus.effects[0]).map(named);
  return `For ${driverName(model, focus)} ${to} against ${from}, ${subjectOf(model, focus)} is ${listed(parts)}.`;
}

function parabolaSentence(model: Model, driver: Driver, { turn, isPeak, bend, place, few }: Parabola): string {
  if (bend.evidence === "none")
    return `There is no clear evidence that the link with ${driverName(model, driver)} is curved (${pClause(bend.p)}).`;
  const [before, after] = isPeak ? ["rises", "falls"] : ["falls", "rises"];
  const opening = `The link with ${driverName(model, driver)} is a curve: ${subjectOf(model, driver)}`;
  if (place === "above") return `${opening} ${before} ever more slowly, and does not turn within the data.`;
  if (place === "below") return `${opening} ${after} ever faster, and does not turn within the data.`;
  const point = isCall(driver.expression, "trend")
    ? `about ${numberText(turn, 1)} years in`
    : `${driverName(model, driver)} is about ${unitsOfExpression(model, driver.expression).value(turn)}`;
  const caution = few ? ` Only ${shareText(few.share)} of rows lie ${few.side} that point.` : "";
  return `${opening} ${before} until ${point}, and ${after} after that.${caution}`;
}

function curveSentence(model: Model, driver: Driver): string | undefined {
  const curve = curveOf(model, driver);
  if (curve?.kind === "parabola") return parabolaSentence(model, driver, curve);
  const slopes = curve && heldWords(model, driver, driver, curve.slopes);
  return slopes && `The link with ${driverName(model, driver)} is modelled as a curve. ${slopes}`;
}

/** Its size, direction and interval. It begins in lower case, so that a clause can go before it; `ending` goes before its full stop. */
export function effectClause(model: Model, driver: Driver, ending = ""): string {
  if (driver.effects.length > 1) return levelsSentence(model, driver, ending);
  const [effect] = driver.effects;
  const change = changeOf(model, driver, effect);
  if (!change) return `the link with ${driverName(model, driver)} is too large to put as a percentage${ending}.`;
  const clause = ["level", "binary"].includes(effect.kind) ? twoWayClause : slopeClause;
  return `${clause(model, driver, change)}${ending}.`;
}

/** With several classes a chance that rises takes from the others. */
function counterpartSentence({ model, allEffects }: Analysis, driver: Driver): string {
  const outcome = new OutcomeWords(model);
  const other = counterpartOf(model, driver, allEffects());
  const change = other && changeOf(model, driver, other);
  return change
    ? ` For ${named(other.response!)} it is ${outcome.riseOrFall(change)}${outcome.interval(change, false)}.`
    : "";
}

export function driverSentence(analysis: Analysis, driver: Driver): string {
  const curve = curveSentence(analysis.model, driver);
  const clause = effectClause(analysis.model, driver) + counterpartSentence(analysis, driver);
  const varies = curve !== undefined || driver.terms.some(({ factors }) => factors.length > 1);
  const average = varies ? `Averaged over all rows, ${clause}` : capitalised(clause);
  return curve ? `${curve} ${average}` : average;
}

export function interactionSentence(model: Model, { focus, other, test, byGroup }: Interaction): string {
  const link = `link between ${driverName(model, focus)} and ${new OutcomeWords(model).name}`;
  const verdict =
    test.evidence === "untested"
      ? `The ${link} is allowed to differ by ${driverName(model, other)}.`
      : test.evidence === "clear"
        ? `The ${link} differs by ${driverName(model, other)} (${pClause(test.p)}).`
        : `There is no clear evidence that the ${link} differs by ${driverName(model, other)} (${pClause(test.p)}).`;
  return [verdict, heldWords(model, focus, other, byGroup())].filter(Boolean).join(" ");
}
