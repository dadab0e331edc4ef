// R code that prepares the data frame `d`: the model's rows, its lags, and its categories with their bases.
import type { Factor } from "../../core/formula/coding";
import {
  asPower,
  type Call,
  type Expression,
  isCall,
  labelOf,
  looksBack,
  partsOf,
  sourceOf,
} from "../../core/formula/expression";
import { isCategorical } from "../../core/formula/labels";
import { spelling } from "../../core/model/formula-for";
import type { Model } from "../../core/model/model";
import { selectedRows } from "../../core/model/scope";
import { findLevel } from "../../core/data/levels";
import { isoDate } from "../../core/data/dates";
import { dateOffset } from "../words/units";

/** JSON's escapes are R's too. */
export const rText = (text: string): string => JSON.stringify(text);

const RESERVED = /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+_)?)$/;

export const rName = (name: string): string =>
  /^[A-Za-z][\w.]*$/.test(name) && !RESERVED.test(name)
    ? name
    : `\`${name.replace(/[\\`]/g, "\\$&").replaceAll("\n", "\\n")}\``;

export const rVector = (items: (string | number)[]): string =>
  items.length === 1 ? String(items[0]) : `c(${items.join(", ")})`;

const DATE_PARTS: Record<string, (date: string) => string> = {
  year: (date) => `format(${date}, "%Y")`,
  quarter: (date) => `quarters(${date})`,
  month: (date) => `month.abb[as.POSIXlt(${date})$mon + 1]`,
  weekday: (date) => `c("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat")[as.POSIXlt(${date})$wday + 1]`,
};

export class RData {
  /** The columns that the script adds, by their names. */
  private readonly made = new Map<string, string>();
  /** Every column that must have a value in a row that is used. */
  private readonly needed = new Set<string>();

  constructor(private readonly model: Model) {}

  /** One of the sheet's columns. */
  column(name: string): string {
    const spelled = rName(spelling(this.model.table, name));
    this.needed.add(spelled);
    return `d$${spelled}`;
  }

  private date(argument: Expression): string {
    const origin = isoDate(61 + dateOffset(this.model.options)).startsWith("1900") ? "1899-12-30" : "1904-01-01";
    return `as.Date(${argument.kind === "column" ? `d$${rName(argument.name)}` : this.code(argument, "d$")}, origin = "${origin}")`;
  }

  private callCode(expression: Call, prefix: string): string {
    const { name, argument, constants } = expression;
    if (name in DATE_PARTS) return DATE_PARTS[name](this.date(argument));
    if (name === "trend") {
      return `as.numeric(${this.date(argument)} - as.Date("${isoDate(this.model.frame.origins!.get(sourceOf(expression))!)}")) / 365.25`;
    }
    const inner = this.code(argument, prefix);
    if (name === "lag") return `earlier(${inner}, ${constants[0]})`;
    if (name === "diff") return `(${inner} - earlier(${inner}, ${constants[0]}))`;
    if (name === "bin") return `cut(${inner}, c(-Inf, ${constants.join(", ")}, Inf), right = FALSE, dig.lab = 15)`;
    return name === "cat" ? inner : `${name === "ln" ? "log" : name}(${inner})`;
  }

  private code(expression: Expression, prefix: string): string {
    switch (expression.kind) {
      case "column": {
        const name = prefix + rName(expression.name);
        return this.isDate(expression) ? `(as.numeric(${this.date(expression)}) + 25569)` : name;
      }
      case "constant":
        return expression.value < 0 ? `(${expression.value})` : String(expression.value);
      case "negate":
        return `(-${this.code(expression.operand, prefix)})`;
      case "arithmetic":
        return `(${this.code(expression.left, prefix)} ${expression.operator} ${this.code(expression.right, prefix)})`;
      case "call":
        return this.callCode(expression, prefix);
    }
  }

  /** A date that is used as a number is Excel's serial number. */
  private isDate(expression: Expression): boolean {
    if (expression.kind !== "column") return false;
    const found = this.model.frame.source.column(expression.name);
    return (
      found.kind === "number" &&
      (found.holds === "dates" || this.model.table.display(this.model.table.indexOf(expression.name))?.isDate === true)
    );
  }

  /** Adds a column that is named after the expression. */
  private make(expression: Expression, code: string): string {
    const name = rName(
      sourceOf(expression) === labelOf(expression) || expression.kind === "column"
        ? labelOf(expression)
        : sourceOf(expression),
    );
    this.made.set(name, code);
    return name;
  }
}
