// The part of the formula language that combines terms: + - * : and the intercept.
import { LIMITS } from "../limits";
import { refuse } from "../refusal";
import { quote, wholeNumber } from "../text";
import { ArithmeticParser, type Resolve } from "./arithmetic";
import { column, columnsOf, type Expression, type Formula, labelOf, power, sourceOf } from "./expression";
import { readCurve, type RightSide } from "./parse-curve";
import { Tokens } from "./tokens";

interface Names {
  resolve: Resolve;
  /** The columns that `.` stands for, the outcome's among them or not. */
  dot(): string[];
  /** Without this, only a function that makes a category is known for one. */
  isCategory?(expression: Expression): boolean;
}

/** A term is a set of factors, each known by the order in which the formula first names it, which is R's order. */
type Term = number[];

const HIGHEST_POWER = 20;

const keyOf = (term: Term): string => term.join();

function limited(count: number): void {
  if (count <= LIMITS.coefficients) return;
  const cause = `The formula has ${wholeNumber(count)} terms or more, and the limit is ${wholeNumber(LIMITS.coefficients)} coefficients.`;
  refuse("limit", cause, "Use fewer variables or interactions.");
}

function distinct(terms: Term[]): Term[] {
  const unique = [...new Map(terms.map((term) => [keyOf(term), term])).values()];
  limited(unique.length);
  return unique;
}

class TermParser {
  readonly factors: Expression[] = [];
  intercept = true;
  private hasDot = false;
  private readonly known = new Map<string, number>();

  constructor(
    private readonly tokens: Tokens,
    private readonly arithmetic: ArithmeticParser,
    private readonly dot: () => string[],
  ) {}

  sum(): Term[] {
    const { tokens } = this;
    let terms: Term[] = [];
    for (let sign: string | undefined = tokens.accept("+-") ?? "+"; sign; sign = tokens.accept("+-")) {
      const { kind, text } = tokens.peek();
      if (kind === "number" && (text === "0" || text === "1")) {
        this.intercept = (tokens.next().text === "1") === (sign === "+");
      } else if (sign === "+") {
        terms = distinct([...terms, ...this.product()]);
      } else {
        terms = this.without(terms, this.product());
      }
    }
    if (tokens.isSymbol("/")) tokens.reject("Arithmetic goes inside I(), as in I(Sales/Area).");
    return terms;
  }

  /** R passes over the removal of a term that is not there, but whoever writes `Price - Cost` alone means arithmetic. */
  private without(terms: Term[], removed: Term[]): Term[] {
    const keys = new Set(removed.map(keyOf));
    const left = terms.filter((term) => !keys.has(keyOf(term)));
    const named = removed.map((term) => term.map((factor) => labelOf(this.factors[factor])).join(":")).join(" + ");
    const isPlainColumn = removed.every((term) => term.length === 1 && this.factors[term[0]].kind === "column");
    if (left.length === terms.length && !(this.hasDot && isPlainColumn)) {
      const cure = "A minus sign removes a term. To subtract one column from another, write I(a - b).";
      refuse("syntax", `The formula removes ${quote(named)}, which is not among the terms before it.`, cure);
    }
    return left;
  }

  private product(): Term[] {
    let terms = this.interaction();
    while (this.tokens.accept("*")) {
      const right = this.interaction();
      terms = distinct([...terms, ...right, ...this.cross(terms, right)]);
    }
    return terms;
  }

  private interaction(): Term[] {
    let terms = this.raised();
    while (this.tokens.accept(":")) terms = this.cross(terms, this.raised());
    return terms;
  }

  private cross(left: Term[], right: Term[]): Term[] {
    if (left.length === 1 && right.length === 1 && keyOf(left[0]) === keyOf(right[0])) {
      const name = quote(labelOf(this.factors[left[0][0]]));
      refuse("syntax", `The formula crosses ${name} with itself.`, "For a square, write ^2 after the name.");
    }
    // Far too many pairs are refused before they are formed.
    limited(Math.floor((left.length * right.length) / 4));
    return distinct(left.flatMap((a) => right.map((b) => [...new Set([...a, ...b])].sort((i, j) => i - j))));
  }

  private raised(): Term[] {
    const terms = this.atom();
    if (!this.tokens.accept("^")) return terms;
    if (terms.length !== 1 || terms[0].length !== 1) {
      const cure = "Write a*b for the interaction, or I((a + b)^2) for the square of the sum.";
      refuse("syntax", "A power of several terms, such as (a + b)^2, means one thing in R and another in Excel.", cure);
    }
    return [this.termOf(power(this.factors[terms[0][0]], this.arithmetic.signedNumber()))];
  }

  private atom(): Term[] {
    const { tokens } = this;
    if (tokens.accept("(")) return tokens.enclosed(() => this.sum());
    if (tokens.accept(".")) {
      this.hasDot = true;
      return distinct(this.dot().map((name) => this.termOf(column(name))));
    }
    if (tokens.acceptWord("poly", "(")) return tokens.enclosed(() => this.polynomial());
    return [this.termOf(this.arithmetic.named())];
  }

  private polynomial(): Term[] {
    const base = this.arithmetic.variable();
    const cure = `Write it as poly(Age, 2), with a whole degree from 1 to ${HIGHEST_POWER}.`;
    this.tokens.expect(",", cure);
    const degree = this.arithmetic.signedNumber();
    if (!Number.isInteger(degree) || degree < 1 || degree > HIGHEST_POWER) {
      refuse("syntax", `poly() cannot have degree ${degree}.`, cure);
    }
    return Array.from({ length: degree }, (_, i) => this.termOf(power(base, i + 1)));
  }

  private termOf(factor: Expression): Term {
    const key = sourceOf(factor);
    if (!this.known.has(key)) this.known.set(key, this.factors.push(factor) - 1);
    return [this.known.get(key)!];
  }
}

function readTerms(tokens: Tokens, { resolve, dot }: Names): RightSide {
  const parser = new TermParser(tokens, new ArithmeticParser(tokens, resolve), dot);
  const terms = parser.sum().sort((a, b) => a.length - b.length);
  return { terms: terms.map((term) => term.map((factor) => parser.factors[factor])), intercept: parser.intercept };
}

function readRightSide(tokens: Tokens, names: Names): RightSide {
  const isCurve = tokens.holds("{");
  const right = isCurve
    ? readCurve(tokens, names, (inCurve) =>
        readTerms(tokens, { ...names, dot: () => names.dot().filter((name) => !inCurve.includes(name)) }),
      )
    : readTerms(tokens, names);
  tokens.expectEnd(
    isCurve ? "A formula with unknowns is arithmetic: use +, -, *, / and ^." : "Join terms with +, * or :.",
  );
  return right;
}

/** Parses `outcome ~ terms`. The text is never evaluated as code. */
export function parseFormula(text: string, names: Names): Formula {
  const tokens = new Tokens(text, "formula");
  const cure = 'Write the outcome, then ~, then what may drive it: "Sales ~ Price + Region".';
  if (!text.includes("~")) refuse("syntax", `${quote(text)} is not a formula, since it has no ~.`, cure);
  if (tokens.isSymbol("~")) refuse("syntax", "The formula has no outcome before the ~.", cure);
  const outcome = new ArithmeticParser(tokens, names.resolve).variable();
  tokens.expect("~", `${cure} A name with spaces or symbols goes in [brackets].`);
  const used = columnsOf(outcome);
  const right = readRightSide(tokens, { ...names, dot: () => names.dot().filter((name) => !used.includes(name)) });
  return { outcome, ...right };
}

/** Parses the right side of a formula alone, such as a list of instruments. */
export const parseTerms = (text: string, resolve: Resolve): Expression[][] =>
  readRightSide(new Tokens(text, "term"), { resolve, dot: () => [] }).terms;
