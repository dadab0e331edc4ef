// What a reader calls the parts of a formula.
import { MONTH_NAMES, WEEKDAY_NAMES } from "../core/data/dates";
import { type DesignColumn, type Factor, isIndicator, type Term } from "../core/formula/coding";
import { asPower, type Call, type Expression, functionOf, isCall, labelOf, traitsOf } from "../core/formula/expression";
import { IS_AMONG } from "../core/formula/functions";
import type { Model } from "../core/model/model";
import { fold, listed } from "../core/text";
import { dateText, periodOf } from "./calendar";
import { capitalised } from "./figures";
import { DATE_UNITS, dateOffset, PLAIN_UNITS, type Units, unitsOf } from "./units";

function inWords(expression: Expression, opening: (ours: string) => string): string {
  const words = expression.kind === "call" && expression.label === undefined && functionOf(expression).words;
  if (!words) return labelOf(expression);
  const { argument, constants } = expression;
  if (words.opensWith === "argument") return words.phrase(inWords(argument, opening), constants);
  // A lag's words come last, where they could be read as those of the whole.
  const inner = traitsOf(argument).isShift ? `(${nameOf(argument)})` : nameOf(argument);
  return opening(words.phrase(inner, constants));
}

/** An expression in everyday words: `Price 2 periods earlier`, `the month of Hired`. */
export const nameOf = (expression: Expression): string => inWords(expression, (ours) => ours);

const unshifted = (expression: Expression): Expression =>
  expression.kind === "call" && functionOf(expression).isShift ? unshifted(expression.argument) : expression;

const cutsDates = ({ table }: Model, expression: Expression): expression is Call => {
  const cut = isCall(expression, "bin") && unshifted(expression.argument);
  return cut && cut.kind === "column" && unitsOf(table, cut.name) === DATE_UNITS;
};

/** It is a part of the rows' own dates, so that their column goes without saying. */
export function isOfCalendar(model: Model, expression: Expression): expression is Call {
  if (expression.kind !== "call" || expression.argument.kind !== "column") return false;
  const isOwn = [model.options.time ?? "date", expression.name].map(fold).includes(fold(expression.argument.name));
  return isOwn && (traitsOf(expression).readsDates ?? cutsDates(model, expression));
}

const calendarName = ({ name }: Call): string => `the ${name === "bin" ? "date" : name}`;

/** The same, among a model's other drivers: `the month`, `the trend`. */
export const nameIn = (model: Model, expression: Expression): string =>
  isOfCalendar(model, expression) ? calendarName(expression) : nameOf(expression);

/** That name, fit to begin a line. A column's name stays as the user spelled it. */
export const headingOf = (model: Model, expression: Expression): string =>
  isOfCalendar(model, expression) ? capitalised(calendarName(expression)) : inWords(expression, capitalised);

/** A lag or a difference has the units of its column; anything else that is worked out has none. */
export function unitsOfExpression(model: Model, expression: Expression): Units {
  if (expression.kind === "column") return unitsOf(model.table, expression.name);
  const keepsUnits = expression.kind === "call" && functionOf(expression).keepsUnits;
  return keepsUnits ? unitsOfExpression(model, expression.argument) : PLAIN_UNITS;
}

function spanOfDates(model: Model, { argument, constants }: Call, bin: number): string {
  // Dates read from text are counted from 1900 in any workbook.
  const isText = model.frame.source.numbers(labelOf(unshifted(argument))).holds === "dates";
  const edges = constants.map((edge) => dateText(edge + (isText ? 0 : dateOffset(model.options)), periodOf(model)));
  const [from, until] = [edges[bin - 1], edges[bin]];
  return from ? `from ${from}${until ? ` until ${until}` : ""}` : `before ${until}`;
}

/** A level for a reader: `West`, `February`, `from February 1983`. */
export function levelWords(model: Model, { expression, levels = [], keys = [] }: Factor, level: number): string {
  const grouping = unshifted(expression);
  if (isCall(grouping, "among")) return levels[level] === IS_AMONG ? listed(grouping.members!, "or", 4) : "any other";
  if (isCall(grouping, "month")) return MONTH_NAMES[keys[level] - 1];
  if (isCall(grouping, "weekday")) return WEEKDAY_NAMES[keys[level] - 1];
  return cutsDates(model, grouping) ? spanOfDates(model, grouping, keys[level]) : levels[level];
}

/** What a level is a level of. */
export const categoryHeading = (model: Model, expression: Expression): string =>
  headingOf(model, isCall(expression, "blank") ? expression.argument : expression);

/** The level with what it is a level of: `Region: West`, but just `February`. */
export function levelHeading(model: Model, factor: Factor, level: number): string {
  const words = levelWords(model, factor, level);
  return isOfCalendar(model, factor.expression)
    ? capitalised(words)
    : `${categoryHeading(model, factor.expression)}: ${words}`;
}

function withPower(expression: Expression, name: (expression: Expression) => string): string {
  const { base, power } = asPower(expression);
  const raised = { 2: "²", 3: "³" }[power];
  if (!raised || base.kind === "arithmetic") return name(expression);
  return base.kind === "call" && functionOf(base).words
    ? `${name(base)}, ${power === 2 ? "squared" : "cubed"}`
    : name(base) + raised;
}

/** `Age² × Region` */
export const termName = (model: Model, { factors }: Term): string =>
  factors.map(({ expression }) => withPower(expression, (part) => nameIn(model, part))).join(" × ");

/** A row of the coefficient table: `Region: West × Price`, `From February 1983`. */
export function columnHeading(model: Model, { name, parts }: DesignColumn): string {
  const names = parts.map((part) =>
    isIndicator(part)
      ? levelHeading(model, part.factor, part.level)
      : withPower(part.factor.expression, (expression) => headingOf(model, expression)),
  );
  return names.join(" × ") || name;
}

/** Any coefficient, with its equation where there are several. */
export const coefficientName = (model: Model, row: { term: string; column?: DesignColumn; indexLabel?: string }) =>
  row.column ? [row.indexLabel, columnHeading(model, row.column)].filter(Boolean).join(" / ") : row.term;

/** ` (Hire date)`, where a trend is not that of the rows' own dates. */
export const whichTrend = (model: Model, trend: Call): string =>
  isOfCalendar(model, trend as Expression) ? "" : ` (${nameOf(trend.argument)})`;

/** Whether a header takes "are": `Sales`, `Units per store`, but not `Price of goods` or `Status`. */
export const isPlural = (name: string): boolean =>
  /\p{L}[^\P{L}sui]s$/iu.test(name.split(/ (?:of|per|in|by|for|\()/)[0]);

/** One of what a column counts: `Holder`, `Policy`, `unit of Exposure`. */
export const oneOf = (name: string): string =>
  isPlural(name) && name.endsWith("s") ? name.replace(/ies$/, "ys").slice(0, -1) : `unit of ${name}`;
