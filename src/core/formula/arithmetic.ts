// The part of the formula language that computes one column: names, numbers, + - * / ^ and functions.
import { remembered } from "../lazy";
import { LIMITS } from "../limits";
import { refuse } from "../refusal";
import { fold, quote, suggestion } from "../text";
import {
  call,
  childrenOf,
  functionOf,
  column,
  columnsOf,
  type Expression,
  literal,
  operation,
  sourceOf,
  type Unknown,
} from "./expression";
import type { FormulaFunction } from "./function-kinds";
import { FORMULA_FUNCTIONS, type FunctionName } from "./functions";
import type { Operator } from "./operators";
import type { Tokens } from "./tokens";
import { hasUnknowns } from "./unknowns";

/** Gives a column's name as the sheet spells it, or refuses. */
export type Resolve = (name: string) => string;

/** Bounds the depth of every later walk over an expression. */
const LONGEST_CHAIN = 200;

const FUNCTION_NAMES = Object.keys(FORMULA_FUNCTIONS) as FunctionName[];

/** Within the limits of any constant that can be estimated. */
const STAND_IN = 0.5;

function completed({ complete, limits }: FormulaFunction, given: number[]): number[] | undefined {
  if (complete) return complete(given);
  const fits = limits ? given.length === 1 && given[0] >= limits[0] && given[0] <= limits[1] : given.length === 0;
  return fits ? given : undefined;
}

export class ArithmeticParser {
  constructor(
    private readonly tokens: Tokens,
    private readonly resolve: Resolve,
    /** Where unknowns may stand: those read so far, by their folded names. */
    private readonly unknowns?: Map<string, Unknown>,
  ) {}

  /** Arithmetic that varies by row. A number on its own is a header, such as a year. */
  variable(): Expression {
    const { tokens } = this;
    if (tokens.peek().kind === "number" && tokens.isSymbol("~,)", 1)) return column(this.resolve(tokens.next().text));
    const expression = this.sum();
    if (columnsOf(expression).length === 0) {
      refuse(
        "syntax",
        `${quote(sourceOf(expression))} uses no column.`,
        "Put a header that is a number in [brackets].",
      );
    }
    return expression;
  }

  /** A column, a function of columns, or arithmetic in `I()`. */
  named(): Expression {
    const { tokens } = this;
    const { kind } = tokens.peek();
    if (tokens.isSymbol("{")) return this.unknown();
    if (kind === "symbol" || kind === "end") tokens.reject("A column's name is needed there.");
    const { text } = tokens.next();
    if (kind === "word" && tokens.accept("(")) return tokens.enclosed(() => this.functionCall(text));
    const continues = kind === "word" && ["word", "number"].includes(tokens.peek().kind);
    if (continues) tokens.reject("Put + between variables, and brackets around a name with spaces, as in [Ad spend].");
    return column(this.resolve(text));
  }

  signedNumber(): number {
    const sign = this.tokens.accept("+-") === "-" ? -1 : 1;
    const { kind, text } = this.tokens.peek();
    if (kind !== "number" || !Number.isFinite(Number(text))) this.tokens.reject("A number is needed there.");
    return sign * Number(this.tokens.next().text);
  }

  product(): Expression {
    return this.chain("*/", () => this.signed());
  }

  private sum(): Expression {
    return this.chain("+-", () => this.product());
  }

  /** `{half}`, `{half=50}`, `{half from 10}` or `{half from 10 to 500}`. Every use of a name is the same object. */
  private unknown(): Unknown {
    const { tokens } = this;
    const known = this.unknowns ?? tokens.reject("Unknowns belong in the arithmetic on the right of the ~.");
    const cure = "Write an unknown as {half}, with a start as {half=50}, or with limits as {half from 10 to 500}.";
    tokens.next();
    if (!["word", "bracketed"].includes(tokens.peek().kind)) tokens.reject(cure);
    const name = tokens.next().text;
    const unknown = remembered(known, fold(name), (): Unknown => ({ kind: "unknown", name }));
    const note = <Key extends "start" | "limits">(key: Key, value: Unknown[Key]) => {
      if (String(unknown[key] ?? value) !== String(value))
        refuse("syntax", `The unknown ${quote(name)} is given both ${unknown[key]} and ${value}.`, "Keep one.");
      unknown[key] = value;
    };
    if (tokens.accept("=")) note("start", this.signedNumber());
    if (tokens.acceptWord("from")) {
      const lowest = this.signedNumber();
      note("limits", [lowest, tokens.acceptWord("to") ? this.signedNumber() : Infinity]);
    }
    tokens.expect("}", cure);
    return unknown;
  }

  private chain(operators: string, operand: () => Expression): Expression {
    let left = operand();
    for (let length = 0; this.tokens.isSymbol(operators); length++) {
      if (length === LONGEST_CHAIN) this.tokens.reject("Work out so long a sum or product in a column of its own.");
      left = operation(left, this.tokens.next().text as Operator, operand());
    }
    return left;
  }

  /** As in algebra and R, -a^2 is -(a^2). */
  private signed(): Expression {
    const { tokens } = this;
    if (tokens.accept("-")) {
      const operand = tokens.nested(() => this.signed());
      return operand.kind === "constant" ? literal(-operand.value) : { kind: "negate", operand };
    }
    const left = this.atom();
    if (!tokens.accept("^")) return left;
    const exponent = tokens.nested(() => this.signed());
    return operation(left, "^", exponent);
  }

  private atom(): Expression {
    if (this.tokens.accept("(")) return this.tokens.enclosed(() => this.sum());
    return this.tokens.peek().kind === "number" ? literal(this.signedNumber()) : this.named();
  }

  private levels(example: string): string[] {
    const { tokens } = this;
    const levels: string[] = [];
    do {
      if (!tokens.accept(",") || ["symbol", "end"].includes(tokens.peek().kind))
        tokens.reject(`Write it as ${example}.`);
      levels.push(tokens.next().text);
    } while (tokens.isSymbol(","));
    return levels;
  }

  private functionCall(typed: string): Expression {
    const folded = fold(typed);
    if (folded === "i") return this.unknowns ? this.sum() : this.variable();
    if (folded === "pi") return literal(Math.PI);
    if (folded === "log") {
      const cure = "Write ln() for the natural logarithm, or log10() for base 10.";
      refuse("ambiguous-log", "log() is base 10 in Excel and natural in R, so it could mean either.", cure);
    }
    if (folded === "poly") this.tokens.reject("poly() gives several terms, so it cannot stand inside arithmetic.");
    const name =
      FUNCTION_NAMES.find((known) => known === folded || FORMULA_FUNCTIONS[known].aliases?.includes(folded)) ??
      refuse(
        "unknown-function",
        `There is no function called ${quote(typed)} in a formula.`,
        `${suggestion(typed, [...FUNCTION_NAMES, "poly"])} A name that holds parentheses goes in [brackets].`,
      );
    const row = FORMULA_FUNCTIONS[name];
    const argument = this.unknowns && row.kind === "transformation" ? this.sum() : this.variable();
    if (row.kind === "membership") return { ...call(name, argument), members: this.levels(row.example) };
    const given: number[] = [];
    let unknown: Unknown | undefined;
    while (this.tokens.accept(",")) {
      unknown = row.limits && this.tokens.isSymbol("{") ? this.unknown() : undefined;
      given.push(unknown ? (unknown.start ?? STAND_IN) : this.signedNumber());
    }
    const constants =
      (!(hasUnknowns(argument) && (row.isCategory || row.readsDates)) && completed(row, given)) ||
      refuse("syntax", `${name}() cannot take those arguments.`, `Write it as ${row.example}.`);
    const found = { ...call(name, argument, ...constants), ...(unknown && { unknown }) };
    if (nestedChanges(found) > LIMITS.nestedChanges)
      refuse("limit", `diff() is nested more than ${LIMITS.nestedChanges} deep.`, "Take fewer differences.");
    return found;
  }
}

function nestedChanges(expression: Expression): number {
  const row = expression.kind === "call" ? functionOf(expression) : undefined;
  return Math.max(0, ...childrenOf(expression).map(nestedChanges)) + (row?.kind === "past" && row.subtracts ? 1 : 0);
}
