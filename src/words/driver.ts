// One driver, or one interaction, in a sentence or two.
import { evaluate } from "../core/formula/evaluate";
import { asPower, isCall, sourceOf } from "../core/formula/expression";
import { hasClasses } from "../core/model/traits";
import { meanOf } from "../core/numeric/summaries";
import { range } from "../core/numeric/vectors";
import { listed } from "../core/text";
import { exists } from "../core/value";
import type { Analysis } from "../findings/analysis";
import { type Driver, effectsOf, moveOf } from "../findings/drivers";
import { effectsBy, type HeldEffects, type Interaction } from "../findings/interactions";
import type { EffectRow } from "../tables/effects";
import { capitalised, named, numberText, pClause, shareText } from "./figures";
import { levelWords, unitsOfExpression } from "./names";
import type { Change } from "./outcome";

const MOST_LEVELS_IN_FULL = 5;

const subjectOf = ({ outcome }: Analysis, { effects }: Driver): string => outcome.subject(effects[0].response);

/** The level that an effect leads to, and the one that it starts from. */
export function sidesOf(
  { model }: Analysis,
  { factor, expression }: Driver,
  effect: EffectRow,
): [to: string, from: string] {
  if (factor) {
    const words = (level: number): string => levelWords(model, factor, level);
    return [words(factor.levels!.indexOf(effect.level!)), words(factor.base!)];
  }
  const isBoolean = expression.kind === "column" && model.frame.source.numbers(expression.name).holds === "booleans";
  return isBoolean ? ["TRUE", "FALSE"] : ["1", "0"];
}

const changeOf = (analysis: Analysis, driver: Driver, effect: EffectRow): Change | undefined =>
  analysis.outcome.change(effect, moveOf(analysis, driver, effect).step);

function moveWords(analysis: Analysis, driver: Driver): string {
  const { size } = moveOf(analysis, driver, driver.effects[0]);
  return isCall(driver.expression, "trend") ? "each year that passes" : `a rise of ${size} in ${driver.name}`;
}

function slopeSentence(analysis: Analysis, driver: Driver, change: Change): string {
  const { outcome } = analysis;
  const [{ kind, estimate }] = driver.effects;
  const isElasticity = kind === "log" && outcome.toLog && exists(estimate);
  const elasticity = isElasticity ? `, an elasticity of ${numberText(estimate * outcome.toLog!, 2)}` : "";
  const result = `${outcome.riseOrFall(change)} in ${subjectOf(analysis, driver)}${outcome.interval(change)}`;
  return `${moveWords(analysis, driver)} is associated with ${result}${elasticity}.`;
}

function twoWaySentence(analysis: Analysis, driver: Driver, change: Change): string {
  const { outcome } = analysis;
  const [to, from] = sidesOf(analysis, driver, driver.effects[0]).map(named);
  const result = `${subjectOf(analysis, driver)} is ${outcome.higherOrLower(change)}`;
  return `where ${driver.name} is ${to}, ${result} than where it is ${from}${outcome.interval(change)}.`;
}

function levelsSentence(analysis: Analysis, driver: Driver): string {
  const { outcome } = analysis;
  const levels = driver.effects
    .flatMap((effect) => {
      const change = outcome.change(effect);
      const isDoubtful = exists(effect.p) && !analysis.isClear(effect.p);
      return change ? [{ change, isDoubtful, name: named(sidesOf(analysis, driver, effect)[0]) }] : [];
    })
    .sort((a, b) => b.change.estimate - a.change.estimate);
  const told = ({ change, name }: (typeof levels)[number], at: number): string =>
    `${outcome.higherOrLower(change)} for ${name}${outcome.interval(change, at === 0)}`;
  const base = named(sidesOf(analysis, driver, driver.effects[0])[1]);
  const opening = `compared with ${base}, the base for ${driver.name}, ${subjectOf(analysis, driver)}`;
  const firm = levels.filter(({ isDoubtful }) => !isDoubtful);
  if (levels.length > 1 && (firm.length > MOST_LEVELS_IN_FULL || firm.length === 0)) {
    return `${opening} ranges from ${told(levels[levels.length - 1], 0)} to ${told(levels[0], 1)}.`;
  }
  if (firm.length === 0) return `${opening} is ${listed(levels.map(told))}.`;
  const doubtful = levels.filter(({ isDoubtful }) => isDoubtful).map(({ name }) => name);
  const rest =
    doubtful.length > 0 ? ` There is no clear evidence of a difference for ${listed(doubtful, "or", 5)}.` : "";
  return `${opening} is ${listed(firm.map(told))}.${rest}`;
}

/** `a rise of 1.4% where Gender is “Male” (95% interval …) and a rise of 1.1% where it is “Female” (…)` */
function heldWords(analysis: Analysis, focus: Driver, other: Driver, groups: HeldEffects[]): string | undefined {
  const { outcome } = analysis;
  const { step, size } = moveOf(analysis, focus, focus.effects[0]);
  const parts = groups.flatMap(({ value, effects }, at) => {
    const change = outcome.change(effects[0], step);
    if (!change) return [];
    const amount = size ? outcome.riseOrFall(change) : outcome.higherOrLower(change);
    return `${amount} where ${at === 0 ? other.name : "it"} is ${value}${outcome.interval(change, at === 0)}`;
  });
  if (parts.length < Math.max(2, groups.length) || parts.length > MOST_LEVELS_IN_FULL || focus.effects.length > 1)
    return undefined;
  if (size) return `${capitalised(moveWords(analysis, focus))} is associated with ${listed(parts)}.`;
  const [to, from] = sidesOf(analysis, focus, focus.effects[0]).map(named);
  return `For ${focus.name} ${to} against ${from}, ${subjectOf(analysis, focus)} is ${listed(parts)}.`;
}

/** The coefficients of b₁x + b₂x², where that is all there is of the driver. x may be its logarithm. */
function parabolaOf(analysis: Analysis, { terms, expression }: Driver) {
  const powers = terms.map(({ factors }) => (factors.length === 1 ? asPower(factors[0].expression) : undefined));
  const [line, square] = [1, 2].map((wanted) => powers.findIndex((found) => found?.power === wanted));
  if (terms.length !== 2 || line < 0 || square < 0 || hasClasses(analysis.model)) return undefined;
  const { base } = powers[line]!;
  const logBase = isCall(base, "ln") ? Math.E : isCall(base, "log10") ? 10 : undefined;
  const inner = logBase && base.kind === "call" ? base.argument : base;
  if (sourceOf(base) !== sourceOf(powers[square]!.base) || sourceOf(inner) !== sourceOf(expression)) return undefined;
  const [first, second] = [line, square].map((at) =>
    analysis.coefficients().find(({ column }) => column?.term === terms[at])!,
  );
  if (!exists(first.estimate) || !exists(second.estimate)) return undefined;
  const vertex = -first.estimate / (2 * second.estimate);
  return { turn: logBase ? logBase ** vertex : vertex, isPeak: second.estimate < 0, p: second.p };
}

/** A turning point with fewer of the rows than this beyond it is a levelling off, for all that the data show. */
const FEW_BEYOND = 0.05;

function parabolaSentence(
  analysis: Analysis,
  driver: Driver,
  { turn, isPeak, p }: NonNullable<ReturnType<typeof parabolaOf>>,
): string {
  const { model } = analysis;
  const subject = subjectOf(analysis, driver);
  if (exists(p) && !analysis.isClear(p))
    return `There is no clear evidence that the link with ${driver.name} is curved (${pClause(p)}).`;
  const values = evaluate(driver.expression, model.frame);
  const { min, max } = range(values);
  const [before, after] = isPeak ? ["rises", "falls"] : ["falls", "rises"];
  const opening = `The link with ${driver.name} is a curve: ${subject}`;
  if (turn >= max) return `${opening} ${before} ever more slowly, and does not turn within the data.`;
  if (turn <= min) return `${opening} ${after} ever faster, and does not turn within the data.`;
  const place = isCall(driver.expression, "trend")
    ? `about ${numberText(turn, 1)} years in`
    : `${driver.name} is about ${unitsOfExpression(model, driver.expression).value(turn)}`;
  const beyond = meanOf(values.length, (at) => Number(values[at] > turn));
  const thin = Math.min(beyond, 1 - beyond);
  const caution =
    thin < FEW_BEYOND ? ` Only ${shareText(thin)} of rows lie ${beyond < 0.5 ? "beyond" : "before"} that point.` : "";
  return `${opening} ${before} until ${place}, and ${after} after that.${caution}`;
}

function curveSentence(analysis: Analysis, driver: Driver): string | undefined {
  const parabola = parabolaOf(analysis, driver);
  if (parabola) return parabolaSentence(analysis, driver, parabola);
  const own = driver.terms.filter(({ factors }) => factors.length === 1).map(({ factors }) => factors[0]);
  const isStraight = ({ expression }: (typeof own)[number]): boolean =>
    [expression, isCall(expression, "ln", "log10") ? expression.argument : expression]
      .map(sourceOf)
      .includes(sourceOf(driver.expression));
  const isCurved = !driver.factor && driver.effects[0].kind !== "binary" && (own.length > 1 || !own.every(isStraight));
  const slopes =
    isCurved &&
    own.every(({ variables }) => variables.length === 1) &&
    heldWords(analysis, driver, driver, effectsBy(analysis, driver, driver));
  return slopes ? `The link with ${driver.name} is modelled as a curve. ${slopes}` : undefined;
}

/** Its size, direction and interval. It begins in lower case, so that a clause can go before it. */
export function effectClause(analysis: Analysis, driver: Driver): string {
  if (driver.effects.length > 1) return levelsSentence(analysis, driver);
  const [effect] = driver.effects;
  const change = changeOf(analysis, driver, effect);
  if (!change) return `the link with ${driver.name} is too large to put as a percentage.`;
  return (["level", "binary"].includes(effect.kind) ? twoWaySentence : slopeSentence)(analysis, driver, change);
}

/** With several classes a chance that rises takes from the others. This names the one that moves most the other way. */
function counterpart(analysis: Analysis, driver: Driver): string {
  const [own, ...levels] = driver.effects;
  if (!hasClasses(analysis.model) || levels.length > 0 || !exists(own.estimate)) return "";
  const sign = Math.sign(own.estimate);
  const [other] = effectsOf(driver, analysis.allEffects()).sort(
    (a, b) => sign * (Number(a.estimate) - Number(b.estimate)),
  );
  const change = changeOf(analysis, driver, other);
  return change
    ? ` For ${named(other.response!)} it is ${analysis.outcome.riseOrFall(change)}${analysis.outcome.interval(change, false)}.`
    : "";
}

export function driverSentence(analysis: Analysis, driver: Driver): string {
  const curve = curveSentence(analysis, driver);
  const clause = effectClause(analysis, driver) + counterpart(analysis, driver);
  const varies = curve !== undefined || driver.terms.some(({ factors }) => factors.length > 1);
  const average = varies ? `Averaged over all rows, ${clause}` : capitalised(clause);
  return curve ? `${curve} ${average}` : average;
}

export function interactionSentence(analysis: Analysis, { focus, other, p, byGroup }: Interaction): string {
  const link = `link between ${focus.name} and ${analysis.outcome.name}`;
  const verdict =
    p === undefined
      ? `The ${link} is allowed to differ by ${other.name}.`
      : analysis.isClear(p)
        ? `The ${link} differs by ${other.name} (${pClause(p)}).`
        : `There is no clear evidence that the ${link} differs by ${other.name} (${pClause(p)}).`;
  return [verdict, heldWords(analysis, focus, other, byGroup())].filter(Boolean).join(" ");
}
