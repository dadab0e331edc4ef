// A ready-made curve's unknowns, by what they mean.
import { isYear } from "../core/data/dates";
import { type Expression, labelOf } from "../core/formula/expression";
import type { Estimate } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import { exists } from "../core/value";
import type { CurveFound } from "../findings/ready-curve";
import { dateText } from "./calendar";
import { intervalName, shareText } from "./figures";
import { driverName } from "./moves";
import { isPlural, unitsOfExpression } from "./names";
import { OutcomeWords } from "./outcome";
import { telling } from "./precision";
import { DATE_UNITS, dateOffset, SHARE_UNITS } from "./units";

/** Short of this share of the way, the last height is more the shape's than the data's. */
const NEARLY_THERE = 0.8;

/** One of the figures of a curve. */
export interface CurveFigure {
  label: string;
  row: Estimate;
  say(value: number): string;
}

function figureOf(label: string, row: Estimate, say: (value: number, like: number) => string): CurveFigure {
  const like = telling(Number(row.estimate), exists(row.upper) ? row.upper - Number(row.estimate) : 0);
  return { label, row, say: (value) => say(value, like) };
}

/** An estimated value of a column: a date to the day, and a year without a separator. */
function valueWords(model: Model, expression: Expression): (value: number, like: number) => string {
  const units = unitsOfExpression(model, expression);
  const { holds, values } = model.frame.source.numbers(labelOf(expression));
  if (units === DATE_UNITS)
    return (date) => dateText(Math.round(date) + (holds === "dates" ? 0 : dateOffset(model.options)));
  if (model.sample.rows.every((row) => isYear(values[row]))) return (year) => year.toFixed(1);
  return units === SHARE_UNITS ? units.value : units.difference;
}

const isOverTime = (model: Model, { driver }: CurveFound): boolean =>
  unitsOfExpression(model, driver.expression) === DATE_UNITS;

const alongWords = (model: Model, found: CurveFound): string =>
  isOverTime(model, found) ? "over time" : `with ${driverName(model, found.driver)}`;

export function curveQuestion(model: Model, found: CurveFound): string {
  const { name } = new OutcomeWords(model);
  return `How ${isPlural(name) ? "do" : "does"} ${name} change ${alongWords(model, found)}?`;
}

export function curveFigures(model: Model, found: CurveFound) {
  const { shape, driver, isRising, first, last, place, length } = found;
  const [heights, along] = [model.outcome, driver].map(({ expression }) => valueWords(model, expression));
  const { difference } = unitsOfExpression(model, driver.expression);
  const of = isOverTime(model, found) ? "" : `, in ${driverName(model, driver)}`;
  return {
    last: figureOf((shape.returns ? ["Dip", "Peak"] : ["Floor", "Ceiling"])[Number(isRising)], last, heights),
    place: figureOf(`${shape.returns ? "Turning" : "Half-way"} point${of}`, place, along),
    first: figureOf(shape.returns ? "Base level" : "Starting level", first, heights),
    ...(length && { length: figureOf(`${shape.length}${of}`, length, difference) }),
  };
}

function about(model: Model, { row: { estimate, lower, upper }, say }: CurveFigure): string {
  const hasRange = exists(lower) && exists(upper) && lower < upper;
  return `about ${say(Number(estimate))}${hasRange ? ` (${intervalName(model)} ${say(lower)} to ${say(upper)})` : ""}`;
}

export function readyCurveSentences(model: Model, found: CurveFound): string[] {
  const { shape, driver, isRising, shows, reached, hasOthers } = found;
  const { first, last, place } = curveFigures(model, found);
  const [{ name }, along, end] = [new OutcomeWords(model), driverName(model, driver), last.label.toLowerCase()];
  const verb = (words: string) => (isPlural(name) ? words : words.replace(/^\w+/, "$&s"));
  const moves = `${name} ${verb(shape.returns ? "change" : isRising ? "rise" : "fall")} ${alongWords(model, found)}`;
  if (!shows.last) return [`${moves}, but the data do not show where the ${end} lies.`];

  const reaches = shape.returns ? `${name} ${verb(end)} at` : `${moves} and ${verb("level off")} at a ${end} of`;
  const others = hasOthers ? ", with the other drivers at their averages" : "";
  const caution =
    reached < NEARLY_THERE
      ? ` No row gets more than ${shareText(reached)} of the way there, so that rests on the shape of the curve.`
      : "";
  const opening = `${reaches} ${about(model, last)}${others}.${caution}`;
  const where = `${isOverTime(model, found) ? "on" : `where ${along} ${isPlural(along) ? "are" : "is"}`} ${about(model, place)}`;
  if (shape.returns) return [opening, `The ${end} is ${where}.`];
  const start = first.say(Number(first.row.estimate));
  return shows.first ? [opening, `From a start of ${start}, the half-way point is ${where}.`] : [opening];
}
