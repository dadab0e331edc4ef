import { quoteName } from "../options/quoting";
import type { FormulaFunction, Bounds, Traits } from "./function-kinds";
import { FORMULA_FUNCTIONS, type FunctionName } from "./functions";
import { NEGATION_BINDING, type Operator, OPERATORS } from "./operators";

export { quoteName };

/** A number that the fit estimates. */
export interface Unknown {
  kind: "unknown";
  name: string;
  start?: number;
  limits?: Bounds;
}

export interface Call {
  kind: "call";
  name: FunctionName;
  argument: Expression;
  /** The periods of a lag or difference; the edges of bins. */
  constants: number[];
  /** The levels that among() picks out. */
  members?: string[];
  /** Its one constant is estimated, and `constants` holds only a stand-in. */
  unknown?: Unknown;
}

/** A column's name is as the sheet spells it. */
export type Expression = (
  | { kind: "column"; name: string }
  | { kind: "constant"; value: number }
  | { kind: "negate"; operand: Expression }
  | { kind: "arithmetic"; operator: Operator; left: Expression; right: Expression }
  | Unknown
  | Call
) & {
  /** What a reader calls it, where it was not written by them. */
  label?: string;
};

export interface Formula {
  outcome: Expression;
  /**
   * Each term is the product of its factors. Main effects come first, as written, then interactions.
   * One with unknowns is a curve, which is added as it stands and gets no coefficient.
   */
  terms: Expression[][];
  intercept: boolean;
  /** What it is called among several equations. */
  name?: string;
  /** The equations that it is fitted together with. A copy with other terms keeps its place among them. */
  among?: { before: Formula[]; after: Formula[] };
}

export const column = (name: string): Expression => ({ kind: "column", name });

export const call = (name: FunctionName, argument: Expression, ...constants: number[]): Call => ({
  kind: "call",
  name,
  argument,
  constants,
});

export const among = (name: string, members: string[]): Call => ({ ...call("among", column(name)), members });

export const literal = (value: number): Expression => ({ kind: "constant", value });

export const operation = (left: Expression, operator: Operator, right: Expression): Expression => ({
  kind: "arithmetic",
  operator,
  left,
  right,
});

export const power = (base: Expression, exponent: number): Expression =>
  exponent === 1 ? base : operation(base, "^", literal(exponent));

/** Splits off a whole, positive exponent: `a^2` is a and 2, and `a^0.5` is itself and 1. */
export function asPower(expression: Expression): { base: Expression; power: number } {
  if (expression.kind === "arithmetic" && expression.operator === "^" && expression.right.kind === "constant") {
    const { value } = expression.right;
    if (Number.isInteger(value) && value >= 1) return { base: expression.left, power: value };
  }
  return { base: expression, power: 1 };
}

export const isCall = <Name extends FunctionName>(
  expression: Expression,
  ...names: Name[]
): expression is Call & { name: Name } => expression.kind === "call" && names.includes(expression.name as Name);

export const functionOf = ({ name }: Call): FormulaFunction => FORMULA_FUNCTIONS[name];

/** Those of the outermost function. Anything but a call has none. */
export const traitsOf = (expression: Expression): Traits => (expression.kind === "call" ? functionOf(expression) : {});

/** What `cat()` is put around, or else the expression itself. */
export const withoutCat = (expression: Expression): Expression =>
  isCall(expression, "cat") ? expression.argument : expression;

export function childrenOf(expression: Expression): Expression[] {
  if (expression.kind === "negate") return [expression.operand];
  if (expression.kind === "arithmetic") return [expression.left, expression.right];
  if (expression.kind !== "call") return [];
  return expression.unknown ? [expression.argument, expression.unknown] : [expression.argument];
}

/** The expression with each outermost part for which `replace` gives another exchanged for that. */
export function rewritten(expression: Expression, replace: (part: Expression) => Expression | undefined): Expression {
  const inner = (child: Expression) => rewritten(child, replace);
  const replacement = replace(expression);
  if (replacement) return replacement;
  if (expression.kind === "negate") return { ...expression, operand: inner(expression.operand) };
  if (expression.kind === "arithmetic")
    return { ...expression, left: inner(expression.left), right: inner(expression.right) };
  return expression.kind === "call" ? { ...expression, argument: inner(expression.argument) } : expression;
}

/** The expression and all inside it, except what is inside a part where `stopAt` holds. */
export function partsOf(expression: Expression, stopAt?: (part: Expression) => boolean | undefined): Expression[] {
  const inside = stopAt?.(expression) ? [] : childrenOf(expression).flatMap((child) => partsOf(child, stopAt));
  return [expression, ...inside];
}

const namesIn = (parts: Expression[]): string[] => [
  ...new Set(parts.flatMap((part) => (part.kind === "column" ? [part.name] : []))),
];

export const columnsOf = (expression: Expression): string[] =>
  expression.kind === "column" ? [expression.name] : namesIn(partsOf(expression));

/** The columns that are read in the row itself, and not only in earlier rows. */
export const currentColumnsOf = (expression: Expression): string[] =>
  namesIn(partsOf(expression, (part) => traitsOf(part).isShift));

export const looksBack = (expression: Expression): boolean =>
  partsOf(expression).some((part) => traitsOf(part).looksBack);

function print(expression: Expression, spell: (name: string) => string, context = 0): string {
  const enclosed = (text: string, binding: number) => (binding < context ? `(${text})` : text);
  switch (expression.kind) {
    case "column":
      return spell(expression.name);
    case "unknown": {
      const { name, start, limits } = expression;
      const hints = `${start === undefined ? "" : `=${start}`}${limits ? ` from ${limits.filter(Number.isFinite).join(" to ")}` : ""}`;
      return `{${spell(name)}${spell === String ? "" : hints}}`;
    }
    case "constant":
      if (expression.value === Math.PI) return "pi()";
      return enclosed(String(expression.value), expression.value < 0 ? NEGATION_BINDING : Infinity);
    case "negate":
      return enclosed(`-${print(expression.operand, spell, NEGATION_BINDING)}`, NEGATION_BINDING);
    case "arithmetic": {
      const { operator, left, right } = expression;
      const { binding } = OPERATORS[operator];
      const sign = binding === 1 ? ` ${operator} ` : operator;
      const leftText = print(left, spell, operator === "^" ? binding + 1 : binding);
      return enclosed(leftText + sign + print(right, spell, binding + 1), binding);
    }
    case "call": {
      const { name, argument, constants, unknown, members = [] } = expression;
      const shown = unknown ? [print(unknown, spell)] : (functionOf(expression).shown?.(constants) ?? constants);
      return `${name}(${[print(argument, spell), ...shown, ...members.map(spell)].join(", ")})`;
    }
  }
}

/** As term names show it. */
export const labelOf = (expression: Expression): string => expression.label ?? print(withoutCat(expression), String);

/** As arithmetic in a formula. Two expressions are the same when this is. */
export const sourceOf = (expression: Expression): string => print(expression, quoteName);
