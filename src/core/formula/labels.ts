// Expressions whose values are categories.
import { calendarDate, isoDate, MONTHS, WEEKDAYS } from "../data/dates";
import { asShown } from "../data/reading";
import { gatherCodes } from "../numeric/vectors";
import { evaluate, evaluateDates, stepBack } from "./evaluate";
import { type Call, type DatePart, type Expression, isCall } from "./expression";
import type { ColumnReaders, Frame } from "./source";

/** The code of a row whose value is not defined, such as the bin of ln(0). A missing value is −1. */
export const UNDEFINED_CODE = -2;

interface Labels {
  codes: Int32Array;
  /** In their natural order. Some may not occur. */
  levels: string[];
}

export function isCategorical(expression: Expression, source: ColumnReaders): boolean {
  if (expression.kind === "column") return source.column(expression.name).kind === "category";
  if (isCall(expression, "lag")) return isCategorical(expression.argument, source);
  return isCall(expression, "cat", "bin", "year", "quarter", "month", "weekday");
}

function labelled(values: Float64Array, keyOf: (value: number) => number, nameOf: (key: number) => string): Labels {
  const keys = values.map((value) => (Number.isFinite(value) ? keyOf(value) : value));
  const found = [...new Set(keys)].filter(Number.isFinite).sort((a, b) => a - b);
  const codeOf = new Map(found.map((key, code) => [key, code]));
  const codes = new Int32Array(keys.length);
  keys.forEach((key, i) => (codes[i] = codeOf.get(key) ?? (Number.isNaN(key) ? -1 : UNDEFINED_CODE)));
  return { codes, levels: found.map(nameOf) };
}

const DATE_PARTS: Record<DatePart, [keyOf: (date: number) => number, nameOf: (key: number) => string]> = {
  year: [(date) => calendarDate(date).year, String],
  quarter: [(date) => Math.ceil(calendarDate(date).month / 3), (quarter) => `Q${quarter}`],
  month: [(date) => calendarDate(date).month, (month) => MONTHS[month - 1]],
  weekday: [(date) => calendarDate(date).weekday, (weekday) => WEEKDAYS[weekday]],
};

/** Bins are closed on the left. */
function binName(edges: readonly (number | string)[], bin: number): string {
  if (bin === 0) return `<${edges[0]}`;
  return bin === edges.length ? `${edges[bin - 1]}+` : `${edges[bin - 1]} to <${edges[bin]}`;
}

function binned({ argument, constants: edges }: Call, frame: Frame): Labels {
  const reached = edges.map((edge) => edge - Math.abs(edge) * 2 * Number.EPSILON);
  const binOf = (value: number) => reached.findLastIndex((edge) => value >= edge) + 1;
  const isDate = argument.kind === "column" && frame.source.numbers(argument.name).holds === "dates";
  return labelled(evaluate(argument, frame), binOf, (bin) => binName(isDate ? edges.map(isoDate) : edges, bin));
}

/** Any expression as a category. */
export function evaluateLabels(expression: Expression, frame: Frame): Labels {
  if (expression.kind === "column") {
    const { codes, levels } = frame.source.categories(expression.name);
    return { codes: frame.rows === frame.source.allRows ? codes : gatherCodes(codes, frame.rows), levels };
  }
  if (isCall(expression, "cat")) return evaluateLabels(expression.argument, frame);
  if (isCall(expression, "lag")) return evaluateLabels(expression.argument, stepBack(frame, expression.constants[0]));
  if (isCall(expression, "bin")) return binned(expression, frame);
  if (isCall(expression, "year", "quarter", "month", "weekday")) {
    return labelled(evaluateDates(expression, frame), ...DATE_PARTS[expression.name]);
  }
  return labelled(evaluate(expression, frame), asShown, String);
}

/** Complete labels, less the levels that do not occur. */
export function occurring({ codes, levels }: Labels): Labels & { count: number; counts: number[] } {
  const counts = new Int32Array(levels.length);
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++;
  let count = 0;
  const renumbered = counts.map((rows) => (rows > 0 ? count++ : -1));
  return {
    codes: count === levels.length ? codes : gatherCodes(renumbered, codes),
    levels: levels.filter((_, code) => counts[code] > 0),
    count,
    counts: Array.from(counts.filter((rows) => rows > 0)),
  };
}
