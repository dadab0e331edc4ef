// "What this says": the answer first, then the drivers by strength, then how well the model does.
import type { Overview } from "../findings/overview";
import type { Model } from "../core/model/model";
import { counted, listed, wholeNumber } from "../core/text";
import type { Analysis } from "../findings/analysis";
import type { Driver, Unmeasured } from "../findings/drivers";
import type { StraightLine } from "../findings/line";
import { accuracySentence, exactSentence } from "./accuracy";
import { driverSentence, effectClause, interactionSentence } from "./driver";
import { confidenceText, numberText } from "./figures";
import { driverName } from "./moves";
import { nameOf, unitsOfExpression } from "./names";
import { OutcomeWords } from "./outcome";
import { decimalsFor } from "./precision";

const MOST_DRIVERS = 6;
const MOST_UNMEASURED = 3;

const namesOf = (model: Model, drivers: Driver[], conjunction = "and"): string =>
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

function headline(model: Model, told: Driver[], count: number): string[] {
  const outcome = new OutcomeWords(model);
  const [first, ...rest] = told.filter(({ evidence }) => evidence !== "weak");
  if (!first)
    return [
      `Taken together the drivers are associated with ${outcome.name}, but the data do not show clearly which of them matters.`,
    ];
  if (count === 1) return [];
  const following = rest.length > 0 ? `, followed by ${namesOf(model, rest.slice(0, 2))}` : "";
  return [
    `Of the ${counted(count, "driver")}, ${driverName(model, first)} is the most strongly associated with ${outcome.name}${following}.`,
  ];
}

function driverSentences(analysis: Analysis, { drivers, isNothingFound }: Overview, isAnswered: boolean): string[] {
  const { model } = analysis;
  if (drivers.length === 0) return [];
  if (isNothingFound) return nothingFound(analysis.model, drivers);
  const told = drivers.filter(({ evidence }) => evidence !== "none");
  const caution = (driver: Driver) =>
    ` The evidence for ${driverName(model, driver)} is weaker: among ${counted(analysis.drivers().length, "driver")} it could be chance.`;
  const byEvidence = told.toSorted((a, b) => Number(a.evidence === "weak") - Number(b.evidence === "weak"));
  const [shown, more] = [byEvidence.slice(0, MOST_DRIVERS), byEvidence.slice(MOST_DRIVERS)];
  const unclear = drivers.filter(({ evidence }) => evidence === "none");
  return [
    ...(isAnswered ? [] : headline(analysis.model, told, drivers.length)),
    ...shown.map((driver) => driverSentence(analysis, driver) + (driver.evidence === "weak" ? caution(driver) : "")),
    ...(more.length > 0
      ? [`There are smaller or less certain links with ${namesOf(model, more)}; the tables below have them.`]
      : []),
    ...(unclear.length > 0 ? [`There is no clear evidence of a link with ${namesOf(model, unclear, "or")}.`] : []),
  ];
}

function lineSentence(model: Model, { driver, intercept, interval, slope, awayFromZero }: StraightLine): string {
  const outcome = new OutcomeWords(model);
  const amount = (value: number): string => outcome.units.difference(value, intercept);
  const precise = (value: number): string => numberText(value, decimalsFor(value, 4));
  const line = `${precise(intercept)} ${slope < 0 ? "−" : "+"} ${precise(Math.abs(slope))} × ${driverName(model, driver)}`;
  const margin = interval ? ` (${confidenceText(model)} interval ${interval.map(amount).join(" to ")})` : "";
  const { value } = unitsOfExpression(model, driver.expression);
  const reach = awayFromZero
    ? `, which lies outside the data (${value(awayFromZero.min)} to ${value(awayFromZero.max)})`
    : "";
  const fixed = `The fixed part, ${amount(intercept)}${margin}, is its height where ${driverName(model, driver)} is 0${reach}.`;
  return `The line is ${outcome.subject()} = ${line}. ${fixed}`;
}

const unmeasuredSentence = ({ expression, reason, evidence }: Unmeasured): string =>
  evidence === "clear"
    ? `There is clear evidence of a link with ${nameOf(expression)}, but no one figure for its size. ${reason}`
    : `The link with ${nameOf(expression)} cannot be measured. ${reason}`;

export function sentencesOf(analysis: Analysis, answer: string[], overview: Overview): string[] {
  const { model } = analysis;
  const { interactions, unmeasured, line, accuracy } = overview;
  const sizeless = unmeasured.slice(0, MOST_UNMEASURED);
  // A clear link without a size says more than any number of unclear ones.
  const isAnyClear = analysis.drivers().some(({ evidence }) => evidence === "clear");
  const leading = sizeless.filter(({ evidence }) => evidence === "clear" && !isAnyClear);
  const told = [
    ...answer,
    ...leading.map(unmeasuredSentence),
    ...driverSentences(analysis, overview, answer.length > 0),
    ...interactions.map((interaction) => interactionSentence(model, interaction)),
    ...sizeless.filter((mover) => !leading.includes(mover)).map(unmeasuredSentence),
    ...(line ? [lineSentence(model, line)] : []),
  ];
  // An exact fit changes how all the rest is to be read.
  return accuracy ? [...told, accuracySentence(model, accuracy)] : [exactSentence(model), ...told];
}
