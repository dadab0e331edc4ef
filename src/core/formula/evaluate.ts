// Numeric expressions over rows. NaN is a missing value; an infinity is a value that is not defined, such as ln(0).
import { LAST_SERIAL, LAST_YEAR } from "../data/dates";
import type { NumberColumn } from "../data/table";
import { filled, gather, range } from "../numeric/vectors";
import { refuse } from "../refusal";
import { quote } from "../text";
import {
  type Call,
  columnsOf,
  type Expression,
  labelOf,
  type Operator,
  sourceOf,
  type Transformation,
} from "./expression";
import type { Frame } from "./source";

const DAYS_PER_YEAR = 365.25;

const TRANSFORMATIONS: Record<Transformation, (x: number) => number> = {
  ln: Math.log,
  log10: Math.log10,
  sqrt: Math.sqrt,
  exp: Math.exp,
  abs: Math.abs,
};

const OPERATIONS: Record<Operator, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
};

function pairwise(left: Float64Array, right: Float64Array, operation: (a: number, b: number) => number): Float64Array {
  const result = new Float64Array(left.length);
  for (let i = 0; i < left.length; i++) {
    const a = left[i];
    const b = right[i];
    const value = Number.isFinite(a) && Number.isFinite(b) ? operation(a, b) : Infinity;
    result[i] = Number.isNaN(a) || Number.isNaN(b) ? NaN : Number.isNaN(value) ? Infinity : value;
  }
  return result;
}

const each = (values: Float64Array, operation: (x: number) => number) => pairwise(values, values, operation);

/** The column on the frame's rows, without a copy if they are all of its rows. */
export const valuesIn = ({ values }: NumberColumn, { source, rows }: Frame): Float64Array =>
  rows === source.allRows ? values : gather(values, rows);

export const stepBack = (frame: Frame, periods: number): Frame => ({
  ...frame,
  rows: frame.source.earlier(frame.rows, periods),
  fixed: undefined,
});

/** The argument of a date function, as serial numbers. */
export function evaluateDates({ name, argument }: Call, frame: Frame): Float64Array {
  const dates =
    argument.kind === "column" ? valuesIn(frame.source.dates(argument.name), frame) : evaluate(argument, frame);
  const { min, max } = range(dates);
  const subject = quote(labelOf(argument));
  if (max > -Infinity && max <= LAST_YEAR) {
    const cause = `${name}() needs dates, but ${subject} goes no higher than ${max}, so it holds years or months already.`;
    refuse("not-dates", cause, `Use it as it is, or as cat(${sourceOf(argument)}) for a category.`, {
      columns: columnsOf(argument),
    });
  }
  if (min <= LAST_YEAR || max > LAST_SERIAL) {
    const stray = min <= LAST_YEAR ? min : max;
    refuse("not-dates", `${name}() needs dates, but ${subject} holds ${stray}.`, "Correct that cell, or clear it.", {
      columns: columnsOf(argument),
    });
  }
  return dates;
}

function evaluateCall(expression: Call, frame: Frame): Float64Array {
  const { name, argument, constants } = expression;
  switch (name) {
    case "lag":
      return evaluate(argument, stepBack(frame, constants[0]));
    case "diff":
      return pairwise(evaluate(argument, frame), evaluate(argument, stepBack(frame, constants[0])), OPERATIONS["-"]);
    case "trend": {
      const dates = evaluateDates(expression, frame);
      const origin = frame.origins?.get(sourceOf(expression)) ?? range(dates).min;
      return each(dates, (date) => (date - origin) / DAYS_PER_YEAR);
    }
    case "ln":
    case "log10":
    case "sqrt":
    case "exp":
    case "abs":
      return each(evaluate(argument, frame), TRANSFORMATIONS[name]);
    default:
      return refuse(
        "not-a-number",
        `${quote(sourceOf(expression))} is a category, so no arithmetic can be done with it.`,
        "Use it as a term of its own, or in an interaction.",
      );
  }
}

/** The result may be the table's own memory: never write to it. */
export function evaluate(expression: Expression, frame: Frame): Float64Array {
  if (frame.fixed && frame.fixed.source === sourceOf(expression)) return filled(frame.rows.length, frame.fixed.value);
  switch (expression.kind) {
    case "column":
      return valuesIn(frame.source.numbers(expression.name), frame);
    case "constant":
      return filled(frame.rows.length, expression.value);
    case "negate":
      return each(evaluate(expression.operand, frame), (x) => -x);
    case "arithmetic":
      return pairwise(
        evaluate(expression.left, frame),
        evaluate(expression.right, frame),
        OPERATIONS[expression.operator],
      );
    case "call":
      return evaluateCall(expression, frame);
  }
}
