// Numeric expressions over rows. NaN is a missing value; an infinity is a value that is not defined, such as ln(0).
import { LAST_SERIAL, LAST_YEAR } from "../data/dates";
import type { NumberColumn } from "../data/table";
import { filled, gather, gatherCodes, range } from "../numeric/vectors";
import { refuse } from "../refusal";
import { quote } from "../text";
import { type Call, columnsOf, type Expression, functionOf, labelOf, sourceOf } from "./expression";
import { OPERATORS, pairwise } from "./operators";
import type { Frame } from "./source";

const each = (values: Float64Array, operation: (x: number) => number) => pairwise(values, values, operation);

/** The column on the frame's rows, without a copy if they are all of its rows. */
export const valuesIn = ({ values }: NumberColumn, { source, rows }: Frame): Float64Array =>
  rows === source.allRows ? values : gather(values, rows);

export const stepBack = (frame: Frame, periods: number): Frame => ({
  ...frame,
  rows: frame.source.earlier(frame.rows, periods),
  fixed: undefined,
});

/** The frame of every row in time order, and the way from values along it to this frame's. */
export function throughTime(frame: Frame) {
  const history = frame.source.history();
  const positions = gatherCodes(history.positions, frame.rows);
  return { history, whole: { ...frame, rows: history.rows }, pick: (all: Float64Array) => gather(all, positions) };
}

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
  const { argument, constants } = expression;
  const row = functionOf(expression);
  switch (row.kind) {
    case "transformation":
      return each(evaluate(argument, frame), (x) => row.value(x, constants));
    case "running": {
      const { history, whole, pick } = throughTime(frame);
      return pick(row.run(evaluate(argument, whole), history, constants).values);
    }
    case "past":
      return row.value((periods) => evaluate(argument, periods === 0 ? frame : stepBack(frame, periods)), constants);
    case "elapsed": {
      const dates = evaluateDates(expression, frame);
      const origin = frame.origins?.get(sourceOf(expression)) ?? range(dates).min;
      return each(dates, (date) => row.value(date, origin));
    }
    case "grouping":
    case "asLevels":
    case "membership":
      return refuse(
        "not-a-number",
        `${quote(sourceOf(expression))} is a category, so no arithmetic can be done with it.`,
        "Use it as a term of its own, or in an interaction.",
      );
  }
}

/** The result may be the table's own memory: never write to it. */
export function evaluate(expression: Expression, frame: Frame): Float64Array {
  if (frame.fixed && frame.fixed.source === sourceOf(expression))
    return evaluate(expression, { ...frame, fixed: undefined }).map(frame.fixed.to);
  switch (expression.kind) {
    case "column":
      return valuesIn(frame.source.numbers(expression.name), frame);
    case "constant":
      return filled(frame.rows.length, expression.value);
    case "unknown":
      return filled(frame.rows.length, NaN);
    case "negate":
      return each(evaluate(expression.operand, frame), (x) => -x);
    case "arithmetic":
      return pairwise(
        evaluate(expression.left, frame),
        evaluate(expression.right, frame),
        OPERATORS[expression.operator].value,
      );
    case "call":
      return evaluateCall(expression, frame);
  }
}
