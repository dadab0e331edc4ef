// A call as the user typed it, and the ways to show a better one.
import type { CellBlock, CellColumn } from "../../../core/data/cells";
import { quoteName } from "../../../core/options/quoting";
import type { Problem } from "../../../core/refusal";
import { areaAddress } from "../../../plan/address";
import type { Arguments } from "../../protocol";
import { loneMark } from "../arguments";

export interface TypedCall {
  name: string;
  /** With `options`, the last. */
  parameters: string[];
  args: Arguments;
  /** Why it was refused, if it was. */
  problem?: Problem;
  /** Tries the function on other arguments. */
  problemWith(args: Arguments): Promise<Problem | undefined>;
}

/** One argument of a call. */
export interface Given {
  at: number;
  parameter: string;
  cells: CellBlock;
}

/** Looks at an argument for one kind of slip, and says what is wrong and what to type. */
export type Slip = (given: Given, call: TypedCall) => string | undefined | Promise<string | undefined>;

/** The other parameters take names, choices and formulas. */
export const takesData = (parameter: string): boolean => ["y", "x", "new_x", "range"].includes(parameter);

/** Whether the call is refused because of an argument, and not for something else: given the arguments without it. */
export const isToBlame = async (without: Arguments, { problem, problemWith }: TypedCall): Promise<boolean> =>
  !!problem && (await problemWith(without))?.cause !== problem.cause;

/** The rectangle around some ranges; undefined if one of them is computed. */
export function addressOf(...blocks: CellBlock[]): string | undefined {
  if (blocks.some(({ sheetRow }) => sheetRow === undefined)) return undefined;
  const rows = blocks.flatMap(({ sheetRow, height }) => [sheetRow!, sheetRow! + height - 1]);
  const columns = blocks.flatMap(({ columns }) => [columns[0].sheetColumn!, columns.at(-1)!.sheetColumn!]);
  const [row, column] = [Math.min(...rows), Math.min(...columns)];
  return areaAddress({ row, column, rows: Math.max(...rows) - row + 1, columns: Math.max(...columns) - column + 1 });
}

export function headerOf({ markRows, markCodes, marks }: CellColumn): string | undefined {
  const top = markRows[0] === 0 && marks[markCodes[0]];
  return typeof top === "string" ? top.trim() : undefined;
}

/** Undefined unless every column has text on top. */
export function headersOf(...blocks: CellBlock[]): string[] | undefined {
  const headers = blocks.flatMap(({ columns }) => columns.map(headerOf));
  return headers.every((header) => header !== undefined) ? headers : undefined;
}

/** Text as a formula holds it. */
export const inQuotes = (text: string): string => `"${text.replaceAll('"', '""')}"`;

const MOST_NAMED = 8;

/** The formula, in quotes, that says the same as a range for the outcome and ranges of predictors. */
export function formulaFromRanges(y: CellBlock, ...predictors: CellBlock[]): string {
  const names = headersOf(y, ...predictors)?.map(quoteName);
  const [outcome, ...terms] = names && names.length <= MOST_NAMED ? names : ["Sales", "Price", "Region"];
  return inQuotes(`${outcome} ~ ${terms.join(" + ")}`);
}

/** The call with some arguments replaced, by parameter. Text stays as typed, and a range shows as its parameter's name. */
export function shown({ name, parameters, args }: TypedCall, changes: Record<string, string>): string {
  const written = parameters.map((parameter, at) => {
    const mark = loneMark(args[at]);
    return changes[parameter] ?? (typeof mark === "string" ? inQuotes(mark) : args[at] ? parameter : "");
  });
  return `=OLS.${name}(${written.slice(0, written.findLastIndex(Boolean) + 1).join(", ")})`;
}
