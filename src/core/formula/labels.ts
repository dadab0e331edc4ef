// Expressions whose values are categories.
import { isoDate } from "../data/dates";
import { findLevel } from "../data/levels";
import { asShown } from "../data/reading";
import { gatherCodes } from "../numeric/vectors";
import { evaluate, evaluateDates, stepBack } from "./evaluate";
import { type Call, type Expression, functionOf } from "./expression";
import type { Grouping } from "./function-kinds";
import { IS_AMONG, NOT_AMONG } from "./functions";
import type { ColumnReaders, Frame } from "./source";

/** The code of a row whose value is not defined, such as the bin of ln(0). A missing value is −1. */
export const UNDEFINED_CODE = -2;

interface Labels {
  codes: Int32Array;
  /** In their natural order. Some may not occur. */
  levels: string[];
  /** For levels that were worked out, the number that each stands for. */
  keys?: number[];
}

export function isCategorical(expression: Expression, source: ColumnReaders): boolean {
  if (expression.kind === "column") return source.column(expression.name).kind === "category";
  if (expression.kind !== "call") return false;
  const { isShift, isCategory = false } = functionOf(expression);
  return isShift ? isCategorical(expression.argument, source) : isCategory;
}

function labelled(values: Float64Array, keyOf: (value: number) => number, nameOf: (key: number) => string): Labels {
  const keys = values.map((value) => (Number.isFinite(value) ? keyOf(value) : value));
  const found = [...new Set(keys)].filter(Number.isFinite).sort((a, b) => a - b);
  const codeOf = new Map(found.map((key, code) => [key, code]));
  const codes = new Int32Array(keys.length);
  keys.forEach((key, i) => (codes[i] = codeOf.get(key) ?? (Number.isNaN(key) ? -1 : UNDEFINED_CODE)));
  return { codes, levels: found.map(nameOf), keys: found };
}

function grouped(expression: Call, { readsDates, key, level }: Grouping, frame: Frame): Labels {
  const { argument, constants } = expression;
  if (expression.name === "blank") {
    const given = { ...frame, source: frame.source.recoded?.given ?? frame.source };
    const values = isCategorical(argument, given.source)
      ? Float64Array.from(evaluateLabels(argument, given).codes, (code) => (code < 0 ? NaN : code))
      : evaluate(argument, given);
    const keys = [0, 1];
    return { codes: new Int32Array(values.map((x) => key(x, []))), levels: keys.map((one) => level(one, [])), keys };
  }
  const values = readsDates ? evaluateDates(expression, frame) : evaluate(argument, frame);
  const cutsDates = !readsDates && argument.kind === "column" && frame.source.numbers(argument.name).holds === "dates";
  const shown = cutsDates ? constants.map(isoDate) : constants;
  return labelled(
    values,
    (value) => key(value, constants),
    (found) => level(found, shown),
  );
}

function membership({ argument, members = [] }: Call, frame: Frame): Labels {
  const { codes, levels } = evaluateLabels(argument, frame);
  const picked = new Set(members.map((member) => findLevel(levels, member)));
  return { codes: codes.map((code) => (code < 0 ? code : Number(picked.has(code)))), levels: [NOT_AMONG, IS_AMONG] };
}

/** Any expression as a category. */
export function evaluateLabels(expression: Expression, frame: Frame): Labels {
  if (expression.kind === "column") {
    const { codes, levels } = frame.source.categories(expression.name);
    return { codes: frame.rows === frame.source.allRows ? codes : gatherCodes(codes, frame.rows), levels };
  }
  if (expression.kind === "call") {
    const row = functionOf(expression);
    if (row.kind === "grouping") return grouped(expression, row, frame);
    if (row.kind === "membership") return membership(expression, frame);
    if (row.kind === "asLevels") return evaluateLabels(expression.argument, frame);
    if (row.isShift) return evaluateLabels(expression.argument, stepBack(frame, expression.constants[0]));
  }
  return labelled(evaluate(expression, frame), asShown, String);
}

/** Complete labels, less the levels that do not occur. */
export function occurring({ codes, levels, keys }: Labels): Labels & { count: number; counts: number[] } {
  const counts = new Int32Array(levels.length);
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++;
  let count = 0;
  const renumbered = counts.map((rows) => (rows > 0 ? count++ : -1));
  return {
    codes: count === levels.length ? codes : gatherCodes(renumbered, codes),
    levels: levels.filter((_, code) => counts[code] > 0),
    keys: keys?.filter((_, code) => counts[code] > 0),
    count,
    counts: Array.from(counts.filter((rows) => rows > 0)),
  };
}
