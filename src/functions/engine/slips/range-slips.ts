// Slips in choosing ranges, and in where they go.
import { distance } from "fastest-levenshtein";
import type { CellColumn } from "../../../core/data/cells";
import { fold, quote } from "../../../core/text";
import { isEmptyCell, isOneCell, loneMark } from "../arguments";
import { formulaIn } from "../given-model";
import {
  addressOf,
  formulaFromRanges,
  headerOf,
  headersOf,
  inQuotes,
  isToBlame,
  shown,
  type Slip,
  takesData,
} from "./call";

/** A name this close to a header is a mistyping of it. */
const MOST_TYPOS = 2;

export const cellForRange: Slip = ({ parameter, cells }, call) => {
  if (!takesData(parameter) || parameter === "new_x" || !isOneCell(cells)) return undefined;
  const [text, address] = [formulaIn(cells), addressOf(cells)];
  if (text?.includes("~")) {
    const swapped = shown(call, { y: inQuotes(text), x: "table" });
    return parameter === "x" ? `The formula comes first, and its table second. Write ${swapped}.` : undefined;
  }
  if (text !== undefined && !address) {
    if (/^\S+:\$?[A-Z]+\$?\d*$/i.test(text))
      return `In quotes, ${text} is text and not a range. Write ${shown(call, { [parameter]: text })}.`;
    // The formula's own refusal shows how to write one.
    if (parameter === "y") return undefined;
  }
  const cause = `The argument ${parameter} is ${isEmptyCell(cells) ? "empty" : "a single value"}, where a range belongs.`;
  return `${cause} Select all of its rows, with their header, for =OLS.${call.name}(${call.parameters.slice(0, -1).join(", ")}).`;
};

const hasNoValues = ({ numbers, markRows }: CellColumn): boolean =>
  markRows.every((row) => row === 0) && numbers.every(Number.isNaN);

/** Each row lacks a value, so the refusal speaks of too few rows. */
export const emptyColumn: Slip = ({ parameter, cells }, { args: [y], problem }) => {
  if (problem?.code !== "too-few-rows" || cells.height < 2) return undefined;
  const formula = y && formulaIn(y);
  const isUsed = (header?: string) =>
    parameter === "x"
      ? !!header && (!formula || fold(formula).includes(fold(header)))
      : ["y", "by"].includes(parameter);
  const column = cells.columns.find((each) => hasNoValues(each) && isUsed(headerOf(each)));
  if (!column) return undefined;
  const header = headerOf(column);
  const what = parameter === "y" ? "The outcome" : header ? `The column ${quote(header)}` : `The argument ${parameter}`;
  const address = addressOf({ ...cells, columns: [column] });
  return `${what} has no values${address ? ` in ${address}` : ""}. Use a column that holds them.`;
};

/** A range as long as the data is a column of it: more predictors, or each row's group. */
export const rangeForText: Slip = async ({ at, parameter, cells }, call) => {
  const others = call.args.toSpliced(at, 1);
  const [y, x] = call.args;
  const isColumn = at >= 2 && !!y && !!x && x.height > 2 && Math.abs(cells.height - x.height) <= 1;
  if (!isColumn || takesData(parameter) || parameter === "by" || !(await isToBlame(others, call))) return undefined;
  const address = addressOf(cells);
  const cause = `${address ?? "A range of data"} is in the place of ${parameter}, which takes text.`;
  const [header = "Region"] = headersOf(cells) ?? [];
  const hasFormula = formulaIn(y) !== undefined;
  const whole = (hasFormula ? addressOf(x, cells) : addressOf(y, x, cells)) ?? "table";
  if (parameter === "type") {
    const typed = shown(call, { type: '"CLUSTER"', by: address ?? "groups" });
    return `${cause} If it holds each row's group, write ${typed}. If it holds more predictors, they all go in x.`;
  }
  if (parameter === "group" || hasFormula) {
    if (parameter === "options") return `${cause} Name a column in the formula, or in an option: "cluster=${header}".`;
    const named = shown(call, {
      ...(!hasFormula && { y: formulaFromRanges(y, x) }),
      x: whole,
      [parameter]: inQuotes(header),
    });
    return `${cause} Name the column: ${named}.`;
  }
  const typed = shown({ ...call, args: others }, { y: formulaFromRanges(y, x, cells), x: whole });
  return `${cause} Predictors all go in x. If they are not side by side, name them: ${typed}.`;
};

/** Without their header row the columns are x1, x2 and so on, and no name is known. */
export const nameWithoutHeaders: Slip = ({ parameter, cells }, { args: [y], problem }) => {
  const isUnknown = ["unknown-term", "unknown-column"].includes(problem?.code ?? "");
  const name = loneMark(cells);
  if (!isUnknown || takesData(parameter) || typeof name !== "string" || /\bx\d/i.test(name)) return undefined;
  if (!y?.sheetRow || y.columns[0].markRows.length > 0) return undefined;
  const cause = `The ranges start under the headers, so ${quote(name)} names nothing in them.`;
  return `${cause} Start both ranges at the header row.`;
};

/** An option or a group can name only a column of x, and in the two-range form x seldom holds it. */
export const columnOutsideX: Slip = ({ parameter, cells }, call) => {
  const { args, problem } = call;
  const [name] = problem?.code === "unknown-column" ? (problem.columns ?? []) : [];
  const [y, x] = args;
  const text = loneMark(cells);
  if (!name || !y || !x || takesData(parameter) || typeof text !== "string" || !text.includes(name)) return undefined;
  const headers = headersOf(x);
  if (
    parameter === "formulas" ||
    !headers ||
    headers.some((header) => distance(fold(header), fold(name)) <= MOST_TYPOS)
  )
    return undefined;
  const cause = `No column of x is headed ${quote(name)}, and only those can be named.`;
  const typed = shown(call, { ...(formulaIn(y) === undefined && { y: formulaFromRanges(y, x) }), x: "table" });
  return `${cause} Select the whole table, with that column and the headers, in ${typed}.`;
};
