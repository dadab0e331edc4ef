// A curve as rest(θ) + Σ βₖ·shapeₖ(θ). Least squares gives the multipliers β at once, so only θ has to be searched for.
import {
  type Call,
  type Expression,
  functionOf,
  literal,
  operation,
  partsOf,
  rewritten,
  type Unknown,
} from "../../formula/expression";
import type { Bounds } from "../../formula/function-kinds";
import { refuse } from "../../refusal";
import { quote } from "../../text";

export type Values = ReadonlyMap<string, number>;

export interface Sought {
  name: string;
  start?: number;
  limits: Bounds;
}

export interface Anatomy {
  whole: Expression;
  /** In order of first use. */
  unknowns: Sought[];
  /** What each multiplier multiplies, by its name. */
  shapes: Map<string, Expression>;
  rest?: Expression;
  /** The unknowns that are not multipliers. */
  inner: Sought[];
}

const ONE = literal(1);
const UNLIMITED: Bounds = [-Infinity, Infinity];

const unknownsIn = (expression: Expression): Unknown[] => partsOf(expression).filter((part) => part.kind === "unknown");

export const namesIn = (expression: Expression): string[] => [
  ...new Set(unknownsIn(expression).map(({ name }) => name)),
];

/** The expression with numbers in place of the unknowns that have values. */
export function withValues(expression: Expression, values: Values): Expression {
  return rewritten(expression, (part) => {
    if (part.kind === "unknown" && values.has(part.name)) return literal(values.get(part.name)!);
    if (part.kind !== "call" || !part.unknown || !values.has(part.unknown.name)) return undefined;
    const { unknown, argument, ...call } = part;
    return { ...call, argument: withValues(argument, values), constants: [values.get(unknown.name)!] };
  });
}

/** The operands of a chain of + and −, or of × and ÷, each with −1 if it is taken away or divided by. */
export function operandsOf(expression: Expression, operators: "+-" | "*/", sign = 1): [Expression, number][] {
  if (expression.kind === "negate" && operators === "+-") return operandsOf(expression.operand, operators, -sign);
  if (expression.kind !== "arithmetic" || !operators.includes(expression.operator)) return [[expression, sign]];
  const { left, operator, right } = expression;
  return [
    ...operandsOf(left, operators, sign),
    ...operandsOf(right, operators, operator === operators[0] ? sign : -sign),
  ];
}

/** By multiplier, with the rest under `undefined`. */
type Split = Map<string | undefined, Expression>;

const eachPart = (parts: Split | undefined, change: (part: Expression) => Expression): Split | undefined =>
  parts && new Map([...parts].map(([name, part]) => [name, change(part)]));

/** Undefined unless the expression is linear in all these unknowns together. */
function split(expression: Expression, linear: string[]): Split | undefined {
  const isFree = (part: Expression) => !namesIn(part).some((name) => linear.includes(name));
  const negated = (operand: Expression): Expression => ({ kind: "negate", operand });
  if (isFree(expression)) return new Map([[undefined, expression]]);
  if (expression.kind === "unknown") return new Map([[expression.name, ONE]]);
  if (expression.kind === "negate") return eachPart(split(expression.operand, linear), negated);
  if (expression.kind !== "arithmetic" || expression.operator === "^") return undefined;
  const { left, operator, right } = expression;
  const times = (a: Expression, b: Expression) => (a === ONE ? b : b === ONE ? a : operation(a, "*", b));
  if (operator === "*" && isFree(left)) return eachPart(split(right, linear), (part) => times(left, part));
  if (operator === "*" || operator === "/") {
    const scaled = (part: Expression) => (operator === "*" ? times(part, right) : operation(part, "/", right));
    return isFree(right) ? eachPart(split(left, linear), scaled) : undefined;
  }
  const [sum, added] = [split(left, linear), split(right, linear)];
  if (!sum || !added) return undefined;
  for (const [name, part] of added) {
    const before = sum.get(name);
    sum.set(name, before ? operation(before, operator, part) : operator === "-" ? negated(part) : part);
  }
  return sum;
}

/** Within its own limits, and those of every function whose constant it is. */
function soughtIn(whole: Expression, name: string): Sought {
  const uses = unknownsIn(whole).filter((unknown) => unknown.name === name);
  const calls = partsOf(whole).filter((part): part is Call => part.kind === "call" && part.unknown?.name === name);
  const all = [...uses, ...calls.map(functionOf)].map(({ limits = UNLIMITED }) => limits);
  const limits = [Math.max(...all.map(([low]) => low)), Math.min(...all.map(([, high]) => high))] as const;
  const { start } = uses[0];
  if (limits[0] >= limits[1] || start! < limits[0] || start! > limits[1]) {
    const cause = `The limits of ${quote(name)} leave no room for it, or for its start.`;
    refuse("syntax", cause, "Put the lower limit first. A rate lies from 0 to 1, and a half-way point above 0.");
  }
  return { name, start, limits };
}

export function anatomyOf(whole: Expression): Anatomy {
  const unknowns = namesIn(whole).map((name) => soughtIn(whole, name));
  const linear: string[] = [];
  for (const { name, limits } of unknowns)
    if (!limits.some(Number.isFinite) && split(whole, [...linear, name])) linear.push(name);
  const parts = split(whole, linear)!;
  return {
    whole,
    unknowns,
    shapes: new Map(linear.map((name) => [name, parts.get(name)!])),
    rest: parts.get(undefined),
    inner: unknowns.filter(({ name }) => !linear.includes(name)),
  };
}
