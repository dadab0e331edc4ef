import { isoDate } from "../core/data/dates";
import type { Factor } from "../core/formula/coding";
import { type Expression, isCall, labelOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { counted } from "../core/text";
import { DATE_UNITS, PLAIN_UNITS, type Units, unitsOf } from "./units";

/** An expression in everyday words: `Price 2 periods earlier`, `the month of Week`. */
export function nameOf(expression: Expression): string {
  if (expression.kind !== "call") return labelOf(expression);
  const { name, argument, constants } = expression;
  const inner = nameOf(argument);
  if (name === "cat" || name === "bin") return inner;
  if (name === "lag") return `${inner} ${counted(constants[0], "period")} earlier`;
  if (name === "diff") return `the change in ${inner}`;
  if (name === "trend") return "the trend over time";
  return ["year", "quarter", "month", "weekday"].includes(name) ? `the ${name} of ${inner}` : labelOf(expression);
}

/** A lag or a difference has the units of its column; anything else that is worked out has none. */
export function unitsOfExpression(model: Model, expression: Expression): Units {
  if (expression.kind === "column") return unitsOf(model.table, expression.name);
  return isCall(expression, "lag", "diff") ? unitsOfExpression(model, expression.argument) : PLAIN_UNITS;
}

/** A level for a reader, who would not know the bins of a date by their serial numbers. */
export function levelWords(model: Model, { expression, levels = [] }: Factor, level: number): string {
  if (!isCall(expression, "bin") || unitsOfExpression(model, expression.argument) !== DATE_UNITS) return levels[level];
  return levels[level]
    .replace(/\d{5}[\d.]*/g, (serial) => isoDate(Number(serial)))
    .replace("<", "before ")
    .replace(/(.*)\+$/, "from $1");
}
