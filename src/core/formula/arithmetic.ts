// The part of the formula language that computes one column: names, numbers, + - * / ^ and functions.
import { refuse } from "../refusal";
import { fold, quote, suggestion } from "../text";
import { call, column, columnsOf, type Expression, sourceOf } from "./expression";
import { FORMULA_FUNCTIONS, type FunctionName } from "./functions";
import type { Operator } from "./operators";
import type { Tokens } from "./tokens";

/** Gives a column's name as the sheet spells it, or refuses. */
export type Resolve = (name: string) => string;

/** Bounds the depth of every later walk over an expression. */
const LONGEST_CHAIN = 200;

const FUNCTION_NAMES = Object.keys(FORMULA_FUNCTIONS) as FunctionName[];

const noConstants = (given: number[]) => (given.length === 0 ? given : undefined);

export class ArithmeticParser {
  constructor(
    private readonly tokens: Tokens,
    private readonly resolve: Resolve,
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

  private sum(): Expression {
    return this.chain("+-", () => this.chain("*/", () => this.signed()));
  }

  private chain(operators: string, operand: () => Expression): Expression {
    let left = operand();
    for (let length = 0; this.tokens.isSymbol(operators); length++) {
      if (length === LONGEST_CHAIN) this.tokens.reject("Work out so long a sum or product in a column of its own.");
      left = { kind: "arithmetic", operator: this.tokens.next().text as Operator, left, right: operand() };
    }
    return left;
  }

  /** As in algebra and R, -a^2 is -(a^2). */
  private signed(): Expression {
    const { tokens } = this;
    if (tokens.accept("-")) {
      const operand = tokens.nested(() => this.signed());
      return operand.kind === "constant" ? { kind: "constant", value: -operand.value } : { kind: "negate", operand };
    }
    const left = this.atom();
    if (!tokens.accept("^")) return left;
    return { kind: "arithmetic", operator: "^", left, right: tokens.nested(() => this.signed()) };
  }

  private atom(): Expression {
    if (this.tokens.accept("(")) return this.tokens.enclosed(() => this.sum());
    return this.tokens.peek().kind === "number" ? { kind: "constant", value: this.signedNumber() } : this.named();
  }

  private functionCall(typed: string): Expression {
    const folded = fold(typed);
    if (folded === "i") return this.variable();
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
    const argument = this.variable();
    const given: number[] = [];
    while (this.tokens.accept(",")) given.push(this.signedNumber());
    const { example, complete = noConstants } = FORMULA_FUNCTIONS[name];
    const constants =
      complete(given) ?? refuse("syntax", `${name}() cannot take those arguments.`, `Write it as ${example}.`);
    return call(name, argument, ...constants);
  }
}
