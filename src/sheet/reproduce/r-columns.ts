// The model's expressions as R code over the data frame `d`.
import { answersFor } from "../../core/data/answers";
import { isoDate, SERIAL_OF_1970 } from "../../core/data/dates";
import { naturalOrder } from "../../core/data/levels";
import { spelling } from "../../core/design/formula-for";
import { areShares } from "../../core/design/shares";
import type { Factor } from "../../core/formula/coding";
import { evaluate } from "../../core/formula/evaluate";
import {
  type Call,
  columnsOf,
  type Expression,
  functionOf,
  isCall,
  partsOf,
  sourceOf,
  withoutCat,
} from "../../core/formula/expression";
import { IS_AMONG, NOT_AMONG } from "../../core/formula/functions";
import { isCategorical } from "../../core/formula/labels";
import { variablesOf } from "../../core/inference/terms";
import type { Model } from "../../core/model/model";
import { attempt } from "../../core/refusal";
import { fold } from "../../core/text";
import { rName, rText, rVector } from "../../guides/r-syntax";
import { DATE_UNITS, dateOffset, unitsOf } from "../../words/units";

/** As `carried` in the core. */
const R_CARRY = [
  "d$.step <- c(Inf, diff(d$.period)); d$.step[!(seq_len(nrow(d)) - before(d$.step)) %in% 1] <- Inf",
  "carry <- function(x, rate, step) { s <- NA; known <- is.finite(x)  # a gap or a blank adds nothing, and the next row has no value",
  "  for (i in seq_along(x)) if (is.na(s) || step[i] == Inf) s <- x[i] else { s <- rate^step[i] * s + if (known[i]) x[i] else 0; x[i] <- if (known[i] && known[i - 1] && step[i] == 1) s else NA }; x }",
];

export class RColumns {
  /** Assignments for what a formula cannot work out by itself, made before any row is left out. */
  readonly derived = new Set<string>();
  /** Those that must see the blanks, before they are filled in. */
  readonly blanks = new Set<string>();
  /** Assignments that make categories, made after. */
  readonly categories = new Set<string>();
  /** Stops for what R would misread without a word. */
  readonly guards = new Set<string>();
  /** The columns in which a row must have a value. */
  readonly needed = new Set<string>();

  constructor(private readonly model: Model) {
    for (const typed of model.options.yesno ?? []) {
      const column = `d$${rName(spelling(model.table, typed))}`;
      this.derived.add(`${column} <- as.numeric(!is.na(${column}) & trimws(${column}) != "")`);
    }
    for (const name of variablesOf(model)) {
      const { empty } = answersFor((typed) => fold(typed) === fold(name), model.options);
      if (empty === "zero")
        this.blanks.add(`if (is.numeric(d$${rName(name)})) d$${rName(name)}[is.na(d$${rName(name)})] <- 0`);
    }
  }

  /** A column that an option names. */
  option(typed: string): string {
    const name = spelling(this.model.table, typed);
    this.needed.add(name);
    return rName(name);
  }

  private isDate(part: Expression): boolean {
    return part.kind === "column" && unitsOf(this.model.table, part.name) === DATE_UNITS;
  }

  /** A column of times. R would sort `Jan 2025` as text, and take 20250131 for a count of days. */
  times(typed: string): string {
    const { frame, sample, options } = this.model;
    const name = rName(spelling(this.model.table, typed));
    const [row] = sample.rows;
    const plain = attempt(() => frame.source.numbers(typed)).value;
    const gap = frame.source.dates(typed).values[row] - (plain?.values[row] ?? NaN);
    if (plain?.holds === "dates" || ![0, dateOffset(options)].includes(gap)) {
      this.guards.add(`stopifnot(inherits(d$${name}, c("Date", "POSIXct")))  # first turn it into dates, with as.Date`);
    }
    return `d$${name}`;
  }

  /** A date that is used as a number is its serial number in the workbook. */
  private serial(part: Expression & { name: string }): string {
    const isText = this.model.frame.source.numbers(part.name).holds === "dates";
    return `(as.numeric(${this.date(part)}) + ${SERIAL_OF_1970 - (isText ? 0 : dateOffset(this.model.options))})`;
  }

  date(argument: Expression): string {
    const origin = dateOffset(this.model.options) > 0 ? "1904-01-01" : "1899-12-30";
    const value = argument.kind === "column" ? this.times(argument.name) : this.code(argument, "d$");
    return `as.Date(${value}, origin = "${origin}")`;
  }

  private callCode(expression: Call, prefix: string): string {
    const { argument, constants, unknown } = expression;
    const row = functionOf(expression);
    const inner = row.readsDates ? this.date(argument) : this.code(argument, prefix);
    switch (row.kind) {
      case "running":
      case "transformation":
        if (row.looksBack) for (const line of R_CARRY) this.derived.add(line);
        return row.r(inner, unknown ? [this.code(unknown, prefix)] : constants);
      case "grouping":
        return row.r(inner, constants);
      case "past":
        return row.r((periods) => (periods === 0 ? inner : `${inner}[before(${periods})]`), constants);
      case "elapsed":
        return row.r(inner, `as.Date("${isoDate(this.model.frame.origins!.get(sourceOf(expression))!)}")`);
      case "asLevels":
        return inner;
      case "membership":
        return `ifelse(is.na(${inner}), NA, ifelse(${inner} %in% ${rVector(expression.members!.map(rText))}, "${IS_AMONG}", "${NOT_AMONG}"))`;
    }
  }

  code(expression: Expression, prefix: string): string {
    switch (expression.kind) {
      case "column":
        return this.isDate(expression) ? this.serial(expression) : prefix + rName(expression.name);
      case "constant":
        return expression.value < 0 ? `(${expression.value})` : String(expression.value);
      case "unknown":
        return `b[[${rText(expression.name)}]]`;
      case "negate":
        return `(-${this.code(expression.operand, prefix)})`;
      case "arithmetic":
        return `(${this.code(expression.left, prefix)} ${expression.operator} ${this.code(expression.right, prefix)})`;
      case "call":
        return this.callCode(expression, prefix);
    }
  }

  /** The expression as a part of an R formula. */
  term(expression: Expression): string {
    const isInline = (part: Expression): boolean =>
      !this.isDate(part) && (part.kind !== "call" || functionOf(part).kind === "transformation");
    const isPlain = expression.kind === "column";
    if (partsOf(expression).every(isInline) && (isPlain || this.model.options.invalid !== "drop")) {
      for (const name of columnsOf(expression)) this.needed.add(name);
      const code = this.code(expression, "");
      return code.startsWith("(") ? `I${code}` : code;
    }
    const name = isPlain ? `${expression.name} as a number` : sourceOf(expression);
    const code = this.code(expression, "d$");
    const mayBeUndefined = this.model.options.invalid === "drop" && !isCategorical(expression, this.model.frame.source);
    (isCall(expression, "blank") ? this.blanks : this.derived).add(
      `d$${rName(name)} <- ${mayBeUndefined ? `(function(x) ifelse(is.finite(x), x, NA))(${code})` : code}`,
    );
    this.needed.add(name);
    return rName(name);
  }

  /** A category, with its base first. Numbers and bins are found by their place, since R spells them its own way. */
  category({ expression, levels = [], base = 0 }: Pick<Factor, "expression" | "levels" | "base">): string {
    const name = this.term(expression);
    const inner = withoutCat(expression);
    const isByPlace =
      isCall(inner, "bin") || this.isDate(inner) || levels.every((level) => String(Number(level)) === level);
    this.categories.add(`d$${name} <- relevel(factor(d$${name}), ref = ${isByPlace ? base + 1 : rText(levels[base])})`);
    return name;
  }

  /** A right-hand side. */
  sum(terms: Expression[][]): string {
    const { coding, frame } = this.model;
    const part = (expression: Expression): string => {
      const factor = coding.factors.find((known) => sourceOf(known.expression) === sourceOf(expression));
      if (factor?.levels) return this.category(factor);
      return isCategorical(expression, frame.source) ? `factor(${this.term(expression)})` : this.term(expression);
    };
    return terms.map((term) => term.map(part).join(":")).join(" + ");
  }

  /** The left-hand side. */
  outcome(): string {
    const { expression, levels, event } = this.model.outcome;
    const { trials } = this.model.options;
    if (trials !== undefined && !areShares(evaluate(expression, this.model.frame)))
      return `I(${this.term(expression)} / ${this.option(trials)})`;
    if (!levels) return this.term(expression);
    if (event !== undefined) return `as.numeric(${this.term(expression)} == ${rText(event)})`;
    const sorted = naturalOrder(levels).map((at) => levels[at]);
    return this.category({ expression, levels: sorted, base: sorted.indexOf(levels[0]) });
  }
}
