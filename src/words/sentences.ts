// "What this says": the answer first, then the drivers by strength.
import type { Model } from "../core/model/model";
import { counted, listed, wholeNumber } from "../core/text";
import type { Analysis } from "../findings/analysis";
import type { Driver } from "../findings/drivers";
import { type Evidence, isFinding } from "../findings/evidence";
import type { Interaction } from "../findings/interactions";
import type { StraightLine } from "../findings/line";
import type { Overview } from "../findings/overview";
import type { Share } from "../findings/shares";
import type { Together } from "../findings/verdicts";
import type { Mover } from "../tables/movers";
import { exactSentence } from "./accuracy";
import { byGroupSentence, driverSentence, effectClause, interactionSentence } from "./driver";
import { droppedLine } from "./dropped";
import { intervalName, numberText, pClause, shareText } from "./figures";
import { driverName } from "./moves";
import { isOfCalendar, unitsOfExpression } from "./names";
import { OutcomeWords } from "./outcome";
import { decimalsFor } from "./precision";

const MOST_DRIVERS = 6;

const namesOf = (model: Model, drivers: Mover[], conjunction = "and"): string =>
  listed(
    drivers.map((driver) => driverName(model, driver)),
    conjunction,
    6,
  );

function nothingFound(model: Model, drivers: Driver[]): string[] {
  const opening = `There is no clear evidence that ${new OutcomeWords(model).name} is associated with`;
  if (drivers.length === 1)
    return [
      `${opening} ${driverName(model, drivers[0])}.`,
      `As the estimate stands, ${effectClause(model, drivers[0])}`,
    ];
  const weak = drivers.filter(({ evidence }) => evidence === "weak");
  const byChance = `Taken alone, ${namesOf(model, weak)} would pass the usual bar, but among ${counted(drivers.length, "driver")} that often happens by chance.`;
  return [
    `${opening} ${drivers.length > 3 ? `any of the ${wholeNumber(drivers.length)} drivers` : namesOf(model, drivers, "or")}.`,
    ...(weak.length > 0 ? [byChance] : []),
  ];
}

/** Columns are ranked whole, so the parts of one are named together. */
function rankedName(model: Model, { name, drivers: [first, ...others] }: Share): string {
  if (!first) return name;
  if (others.length === 0) return driverName(model, first);
  return isOfCalendar(model, first.expression) ? "the calendar" : name;
}

function headline({ model, shares }: Analysis): string[] {
  const outcome = new OutcomeWords(model);
  const judged = shares().filter(({ evidence }) => evidence !== undefined);
  const [first, ...rest] = judged.filter(({ evidence }) => evidence !== "weak" && evidence !== "none");
  if (!first)
    return [
      `Taken together the drivers are associated with ${outcome.name}, but the data do not show clearly which of them matters.`,
    ];
  if (judged.length === 1) return [];
  const next = rest.slice(0, 2).map((one) => `${rankedName(model, one)} (${shareText(one.share)})`);
  const following = next.length > 0 ? `, followed by ${listed(next)}` : "";
  const isPassedOver = judged.indexOf([first, ...rest][next.length]) > next.length;
  const field = isPassedOver
    ? `${counted(rest.length + 1, "driver")} with clear evidence`
    : counted(judged.length, "driver");
  const share = `${shareText(first.share)} of what the model explains`;
  return [
    isPassedOver && rest.length === 0
      ? `Of the ${counted(judged.length, "driver")}, only ${rankedName(model, first)} is clearly associated with ${outcome.name} (${share}).`
      : `Of the ${field}, ${rankedName(model, first)} is the most strongly associated with ${outcome.name} (${share})${following}.`,
  ];
}

function togetherSentence(model: Model, { members, p }: Together): string {
  const shared = members.filter(({ evidence }) => evidence === "together");
  const which = shared.length === members.length ? "each" : namesOf(model, shared, "or");
  return `There is clear evidence of a link with ${namesOf(model, members)} taken together (${pClause(p)}). They overlap too much to show what ${which} adds by itself.`;
}

/** An average hides an effect that clearly differs by group, so the groups take its place. */
function sizeSentence(analysis: Analysis, driver: Driver, differing: Interaction[]): string[] {
  const { model } = analysis;
  const own = differing.filter(({ focus }) => focus === driver);
  if (own.length > 0) return own.map((interaction) => interactionSentence(model, interaction));
  const isToldThere = differing.some(({ other }) => other === driver);
  if (isToldThere && !driver.effects.some(({ evidence }) => evidence === "clear")) return [];
  const count = counted(analysis.verdicts().movers.length, "driver");
  const caution = {
    weak: ` The evidence for ${driverName(model, driver)} is weaker: among ${count} it could be chance.`,
    untested: model.fit.precision && !model.fit.isExact ? " These data cannot say how certain that is." : "",
  }[driver.evidence as string];
  return [driverSentence(analysis, driver) + (caution ?? "")];
}

function driverSentences(analysis: Analysis, overview: Overview, isAnswered: boolean): string[] {
  const { model } = analysis;
  const { drivers, together, interactions } = overview;
  const having = (...verdicts: Evidence[]) => drivers.filter(({ evidence }) => verdicts.includes(evidence));
  const told = [...having("clear", "untested"), ...having("weak")];
  const [shown, more] = [told.slice(0, MOST_DRIVERS), told.slice(MOST_DRIVERS)];
  const differing = interactions.filter(
    (one) => one.test.evidence === "clear" && shown.includes(one.focus) && byGroupSentence(model, one),
  );
  const others = interactions.filter((one) => !differing.includes(one)).map((one) => interactionSentence(model, one));
  if (drivers.length > 0 && overview.isNothingFound) return [...nothingFound(model, drivers), ...others];
  const groups = together.map((group) => togetherSentence(model, group));
  const sizes = shown.flatMap((driver) => sizeSentence(analysis, driver, differing));
  // What leads is what the model leans on most, which may be a group.
  const [firm, unclear] = [having("clear", "untested", "together"), having("none")];
  const isGroupFirst = groups.length > 0 && (firm[0]?.evidence ?? "together") === "together";
  const hasHeadline =
    !isAnswered && drivers.length > 0 && !(isGroupFirst && !firm.some(({ evidence }) => evidence === "clear"));
  return [
    ...(hasHeadline ? headline(analysis) : []),
    ...(isGroupFirst ? [...groups, ...sizes] : [...sizes, ...groups]),
    ...(more.length > 0
      ? [`There are smaller or less certain links with ${namesOf(model, more)}; the tables of details have them.`]
      : []),
    ...(unclear.length > 0 ? [`There is no clear evidence of a link with ${namesOf(model, unclear, "or")}.`] : []),
    ...others,
  ];
}

function lineSentence(model: Model, { driver, intercept, interval, slope, awayFromZero }: StraightLine): string {
  const outcome = new OutcomeWords(model);
  const amount = (value: number): string => outcome.units.difference(value, intercept);
  const precise = (value: number): string => numberText(value, decimalsFor(value, 4));
  const line = `${precise(intercept)} ${slope < 0 ? "−" : "+"} ${precise(Math.abs(slope))} × ${driverName(model, driver)}`;
  const margin = interval ? ` (${intervalName(model)} ${interval.map(amount).join(" to ")})` : "";
  const { value } = unitsOfExpression(model, driver.expression);
  const reach = awayFromZero
    ? `, which lies outside the data (${value(awayFromZero.min)} to ${value(awayFromZero.max)})`
    : "";
  const fixed = `The fixed part, ${amount(intercept)}${margin}, is its height where ${driverName(model, driver)} is 0${reach}.`;
  return `The line is ${outcome.subject()} = ${line}. ${fixed}`;
}

export function sentencesOf(analysis: Analysis, answer: string[], overview: Overview): string[] {
  const { model } = analysis;
  const { unmeasured, line } = overview;
  const [clear, rest] = [unmeasured.filter(isFinding), unmeasured.filter((mover) => !isFinding(mover))];
  const sizeless = `There is clear evidence of a link with ${namesOf(model, clear)}, but no one figure for its size.`;
  const drivers = driverSentences(analysis, overview, answer.length > 0);
  // A clear link without a size says more than any number of unclear ones.
  if (clear.length > 0) drivers.splice(analysis.drivers().some(isFinding) ? drivers.length : 0, 0, sizeless);
  const told = [
    ...answer,
    ...drivers,
    ...(rest.length > 0
      ? [`The link with ${namesOf(model, rest, "or")} cannot be measured. ${droppedLine(model) ?? ""}`.trim()]
      : []),
    ...(line ? [lineSentence(model, line)] : []),
  ];
  // An exact fit changes how all the rest is to be read.
  return model.fit.isExact ? [exactSentence(model), ...told] : told;
}
