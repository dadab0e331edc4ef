// "What this says": the answer first, then the drivers by strength, then how well the model does.
import { evaluate } from "../core/formula/evaluate";
import { columnsOf } from "../core/formula/expression";
import { isPlainLeastSquares } from "../core/model/traits";
import { meanOf } from "../core/numeric/summaries";
import { range, sum } from "../core/numeric/vectors";
import { counted, fold, listed, wholeNumber } from "../core/text";
import { exists } from "../core/value";
import type { Analysis } from "../findings/analysis";
import { type Driver, unmeasuredOf } from "../findings/drivers";
import { decimalsFor } from "../sheet/layout/number-formats";
import { classificationTable } from "../tables/classification";
import { driverSentence, effectClause, interactionSentence } from "./driver";
import { named, numberText, pClause, shareText } from "./figures";
import { answerOf } from "./goals";
import { nameOf, unitsOfExpression } from "./names";

const MOST_DRIVERS = 6;
const MOST_UNMEASURED = 3;

const namesOf = (drivers: Driver[], conjunction = "and"): string =>
  listed(
    drivers.map(({ name }) => name),
    conjunction,
    6,
  );

function nothingFound(analysis: Analysis, drivers: Driver[]): string[] {
  const opening = `There is no clear evidence that ${analysis.outcome.name} is associated with`;
  if (drivers.length === 1)
    return [`${opening} ${drivers[0].name}.`, `As the estimate stands, ${effectClause(analysis, drivers[0])}`];
  const weak = drivers.filter(({ evidence }) => evidence === "weak");
  const byChance = `Taken alone, ${namesOf(weak)} would pass the usual bar, but among ${counted(drivers.length, "driver")} that often happens by chance.`;
  return [
    `${opening} ${drivers.length > 3 ? `any of the ${wholeNumber(drivers.length)} drivers` : namesOf(drivers, "or")}.`,
    ...(weak.length > 0 ? [byChance] : []),
  ];
}

function headline({ outcome }: Analysis, told: Driver[], count: number): string[] {
  const [first, ...rest] = told.filter(({ evidence }) => evidence !== "weak");
  if (!first)
    return [
      `Taken together the drivers are associated with ${outcome.name}, but the data do not show clearly which of them matters.`,
    ];
  if (count === 1) return [];
  const following = rest.length > 0 ? `, followed by ${namesOf(rest.slice(0, 2))}` : "";
  return [
    `Of the ${counted(count, "driver")}, ${first.name} is the most strongly associated with ${outcome.name}${following}.`,
  ];
}

function driverSentences(analysis: Analysis, drivers: Driver[], isAnswered: boolean): string[] {
  const isAnyFirm = analysis.drivers().some(({ evidence }) => evidence === "clear" || evidence === "untested");
  if (drivers.length === 0) return [];
  if (!isAnyFirm && (drivers.length === 1 || !analysis.isClear(analysis.overallP())))
    return nothingFound(analysis, drivers);
  const told = drivers.filter(({ evidence }) => evidence !== "none");
  const caution = ({ name }: Driver) =>
    ` The evidence for ${name} is weaker: among ${counted(analysis.drivers().length, "driver")} it could be chance.`;
  const byEvidence = told.toSorted((a, b) => Number(a.evidence === "weak") - Number(b.evidence === "weak"));
  const [shown, more] = [byEvidence.slice(0, MOST_DRIVERS), byEvidence.slice(MOST_DRIVERS)];
  const unclear = drivers.filter(({ evidence }) => evidence === "none");
  return [
    ...(isAnswered ? [] : headline(analysis, told, drivers.length)),
    ...shown.map((driver) => driverSentence(analysis, driver) + (driver.evidence === "weak" ? caution(driver) : "")),
    ...(more.length > 0
      ? [`There are smaller or less certain links with ${namesOf(more)}; the tables below have them.`]
      : []),
    ...(unclear.length > 0 ? [`There is no clear evidence of a link with ${namesOf(unclear, "or")}.`] : []),
  ];
}

/** A straight line in one number, such as a fixed cost and a cost per unit. */
function lineSentence(analysis: Analysis): string[] {
  const { model, outcome } = analysis;
  const [intercept, slope, ...others] = analysis.coefficients();
  const [driver] = analysis.drivers();
  const isLine =
    model.formula.intercept &&
    !model.equation.absorbed &&
    model.fit.responses[0].isLinear &&
    !outcome.toLog &&
    !outcome.isChance;
  if (!isLine || others.length > 0 || driver?.effects[0].kind !== "slope" || slope.term !== driver.name) return [];
  const { estimate, lower, upper } = intercept;
  if (!exists(estimate) || !exists(slope.estimate) || driver.evidence === "none") return [];
  const amount = (value: number): string => outcome.units.difference(value, estimate);
  const precise = (value: number): string => numberText(value, decimalsFor(value, 4));
  const line = `${precise(estimate)} ${slope.estimate < 0 ? "−" : "+"} ${precise(Math.abs(slope.estimate))} × ${driver.name}`;
  const interval =
    exists(lower) && exists(upper) && lower < upper
      ? ` (${analysis.level} interval ${amount(lower)} to ${amount(upper)})`
      : "";
  const { min, max } = range(evaluate(driver.expression, model.frame));
  const { value } = unitsOfExpression(model, driver.expression);
  const reach = min > 0 || max < 0 ? `, which lies outside the data (${value(min)} to ${value(max)})` : "";
  const fixed = `The fixed part, ${amount(estimate)}${interval}, is its height where ${driver.name} is 0${reach}.`;
  return [`The line is ${outcome.subject()} = ${line}. ${fixed}`];
}

/** The share of rows whose likeliest class is their actual one, and what guessing the commonest class would get. */
export function hitRates({ outcome }: Analysis, counts: number[][]) {
  const totals = counts.map(sum);
  const commonest = totals.indexOf(Math.max(...totals));
  const rows = sum(totals);
  return {
    model: sum(counts.map((row, at) => row[at])) / rows,
    guessing: totals[commonest] / rows,
    guess: named(outcome.classes[commonest]),
  };
}

/** Past this, errors upwards and downwards are too different as percentages to be told as one. */
const LARGEST_AS_PERCENTAGE = 1.3;

function typicalError(analysis: Analysis): string {
  const { model, outcome } = analysis;
  const [{ y }, fitted] = [model.equation, analysis.fitted()];
  // Other methods report the error of rows that they have weighted or filtered.
  const own = analysis.statistic(isPlainLeastSquares(model) && !model.equation.weights ? "rmse" : "mae");
  const error = own ?? Math.sqrt(meanOf(y.length, (at) => (y[at] - fitted[at]) ** 2));
  if (!model.outcome.logged) return `about ${outcome.units.difference(error)}`;
  const factor = Math.exp(error * outcome.toLog!);
  return factor > LARGEST_AS_PERCENTAGE
    ? `a factor of about ${numberText(factor, 1)}`
    : `about ${shareText(Math.log(factor))}`;
}

function exactSentence({ model, outcome }: Analysis): string {
  const why =
    model.fit.df > 0
      ? `so ${outcome.name} is most likely worked out from the drivers`
      : "as it must with no more rows than coefficients";
  return `The model fits every row exactly, ${why}. There is no error to test against.`;
}

function fitSentence(analysis: Analysis): string {
  const { model, outcome } = analysis;
  if (outcome.isChance) {
    const rates = hitRates(analysis, classificationTable(model));
    return `The model gets ${outcome.name} right for ${shareText(rates.model)} of the rows it was fitted to, against ${shareText(rates.guessing)} from always guessing ${rates.guess}.`;
  }
  const [r2, within] = ["r2", "withinr2"].map((name) => analysis.statistic(name));
  const typical = `A typical prediction is off by ${typicalError(analysis)}.`;
  if (r2 === undefined || r2 < 0 || model.coding.terms.length === 0 || !isPlainLeastSquares(model)) return typical;
  const variation = model.equation.span.constant() ? "variation" : "variation about zero";
  const inGroups =
    within === undefined
      ? ""
      : `, and ${shareText(within)} of the variation within each ${model.equation.absorbed!.name}`;
  const byChance = analysis.overallP() ?? 0;
  const noise =
    byChance >= analysis.alpha && !inGroups ? `, no more than chance could give (${pClause(byChance)})` : "";
  return `The model explains ${shareText(r2)} of the ${variation} in ${model.outcome.logged ? "the log of " : ""}${outcome.name}${inGroups}${noise}. ${typical}`;
}

/** A group that is absorbed, or a period that dates repeat, is expected to have no figure when a lift is the question. */
function unmeasuredSentences(analysis: Analysis): string[] {
  const { goal } = analysis.request;
  const expected = goal.kind === "change" ? [goal.group, goal.period].map(fold) : [];
  return unmeasuredOf(analysis)
    .filter(({ expression }) => !columnsOf(expression).some((name) => expected.includes(fold(name))))
    .slice(0, MOST_UNMEASURED)
    .map(({ expression, reason, p }) =>
      analysis.isClear(p)
        ? `There is clear evidence of a link with ${nameOf(expression)}, but no one figure for its size. ${reason}`
        : `The link with ${nameOf(expression)} cannot be measured. ${reason}`,
    );
}

export function sentencesOf(analysis: Analysis): string[] {
  const { sentences, covers } = answerOf(analysis);
  const drivers = analysis.drivers().filter((driver) => !covers.includes(driver));
  const interactions = analysis
    .interactions()
    .filter(({ focus, other }) => !(covers.includes(focus) && covers.includes(other)));
  const findings = [
    ...sentences,
    ...driverSentences(analysis, drivers, sentences.length > 0),
    ...interactions.map((interaction) => interactionSentence(analysis, interaction)),
    ...unmeasuredSentences(analysis),
    ...lineSentence(analysis),
  ];
  // An exact fit changes how all the rest is to be read.
  return analysis.model.fit.isExact ? [exactSentence(analysis), ...findings] : [...findings, fitSentence(analysis)];
}
