import { isoDate } from "../core/data/dates";
import type { Factor } from "../core/formula/coding";
import { type Call, type Expression, functionOf, isCall, labelOf, traitsOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { capitalised } from "./figures";
import { DATE_UNITS, dateOffset, PLAIN_UNITS, type Units, unitsOf } from "./units";

function inWords(expression: Expression, opening: (ours: string) => string): string {
  const words = expression.kind === "call" && functionOf(expression).words;
  if (!words) return labelOf(expression);
  const { argument, constants } = expression;
  if (words.opensWith === "argument") return words.phrase(inWords(argument, opening), constants);
  // A lag's words come last, where they could be read as those of the whole.
  const inner = traitsOf(argument).isShift ? `(${nameOf(argument)})` : nameOf(argument);
  return opening(words.phrase(inner, constants));
}

/** An expression in everyday words: `Price 2 periods earlier`, `the month of Week`. */
export const nameOf = (expression: Expression): string => inWords(expression, (ours) => ours);

/** The name, fit to begin a line: `The month of Week`. A column's name stays as the user spelled it. */
export const headingOf = (expression: Expression): string => inWords(expression, capitalised);

/** A lag or a difference has the units of its column; anything else that is worked out has none. */
export function unitsOfExpression(model: Model, expression: Expression): Units {
  if (expression.kind === "column") return unitsOf(model.table, expression.name);
  const keepsUnits = expression.kind === "call" && functionOf(expression).keepsUnits;
  return keepsUnits ? unitsOfExpression(model, expression.argument) : PLAIN_UNITS;
}

const unshifted = (expression: Expression): Expression =>
  expression.kind === "call" && functionOf(expression).isShift ? unshifted(expression.argument) : expression;

/** The edges of bins as dates, if it is a column of dates that they cut. */
function dateEdges(model: Model, { argument, constants }: Call): string[] | undefined {
  const cut = unshifted(argument);
  if (cut.kind !== "column" || unitsOf(model.table, cut.name) !== DATE_UNITS) return undefined;
  // Dates read from text are counted from 1900 in any workbook.
  const offset = model.frame.source.numbers(cut.name).holds === "dates" ? 0 : dateOffset(model.options);
  return constants.map((edge) => isoDate(edge + offset));
}

/** A level for a reader, who would not know the bins of a date by their serial numbers. */
export function levelWords(model: Model, { expression, levels = [], keys = [] }: Factor, level: number): string {
  const bins = unshifted(expression);
  const edges = isCall(bins, "bin") && dateEdges(model, bins);
  if (!edges) return levels[level];
  const [from, until] = [edges[keys[level] - 1], edges[keys[level]]];
  return from && until ? `${from} to before ${until}` : from ? `from ${from}` : `before ${until}`;
}

/** ` (Hire date)`, where a model has more trends than one. */
export const whichTrend = ({ frame }: Model, { argument }: Call): string =>
  (frame.origins?.size ?? 0) > 1 ? ` (${nameOf(argument)})` : "";
