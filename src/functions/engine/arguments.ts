// Reads the arguments that are not data: names, choices and options.
import type { CellBlock, Mark } from "../../core/data/cells";
import { LIMITS } from "../../core/limits";
import type { Options } from "../../core/options/options";
import { type OptionPair, optionPairs, parseOptions } from "../../core/settings/parse";
import { refuse } from "../../core/refusal";
import { fold, listed, quote, wholeNumber } from "../../core/text";

/** No list of names or options is longer, so a larger range is data in the wrong place. */
const MOST_CELLS = 2_000;

/** The limit is on a cell's text. The pane's own formulas and options may be longer. */
export function withinLength(text: string, subject: string): string {
  if (text.length <= LIMITS.formulaLength) return text;
  return refuse(
    "limit",
    `The ${subject} is longer than ${wholeNumber(LIMITS.formulaLength)} characters.`,
    "Shorten it.",
  );
}

function textOf(mark: Mark, argument: string): string {
  if (typeof mark === "object")
    refuse("error-value", `The argument ${argument} holds ${mark.error}.`, "Mend the cell that it comes from.");
  return typeof mark === "string" ? withinLength(mark.trim(), `argument ${argument}`) : String(mark).toUpperCase();
}

/** The rows that hold anything, as text. */
function textRows(block: CellBlock | undefined, argument: string): string[][] {
  const rows = new Map<number, string[]>();
  block?.columns.forEach(({ numbers, markRows, markCodes, marks }, column) => {
    const put = (row: number, text: string) => {
      if (text !== "") rows.set(row, (rows.get(row) ?? block.columns.map(() => "")).with(column, text));
      if (rows.size * block.columns.length > MOST_CELLS) {
        refuse(
          "argument",
          `The argument ${argument} is a large range, where a name or some text belongs.`,
          "Check the order of the arguments.",
        );
      }
    };
    numbers.forEach((value, row) => Number.isNaN(value) || put(row, String(value)));
    markRows.forEach((row, at) => put(row, textOf(marks[markCodes[at]], argument)));
  });
  return [...rows].sort(([a], [b]) => a - b).map(([, cells]) => cells);
}

export const textsIn = (block: CellBlock | undefined, argument: string): string[] =>
  textRows(block, argument).flat().filter(Boolean);

/** Undefined if the argument is left out or empty. */
export function textIn(block: CellBlock | undefined, argument: string): string | undefined {
  const texts = textsIn(block, argument);
  if (texts.length > 1)
    refuse("argument", `The argument ${argument} has ${texts.length} cells.`, "Give one cell, or text in quotes.");
  return texts.at(0);
}

export const requiredText = (block: CellBlock | undefined, argument: string): string =>
  textIn(block, argument) ??
  refuse("argument", `The argument ${argument} is empty.`, "Give it as text in quotes, or as a cell.");

export function choiceIn<T extends string>(
  block: CellBlock | undefined,
  argument: string,
  choices: readonly T[],
): T | undefined {
  const text = textIn(block, argument);
  return text === undefined
    ? undefined
    : (choices.find((choice) => fold(choice) === fold(text)) ??
        refuse(
          "argument",
          `The argument ${argument} cannot be ${quote(text)}.`,
          `Use ${listed(choices.map(quote), "or")}.`,
        ));
}

export const isOneCell = (block: CellBlock | undefined): boolean => block?.height === 1 && block.columns.length === 1;

/** What a single cell holds, if it is not a number. */
export const loneMark = (block: CellBlock | undefined): Mark | undefined =>
  isOneCell(block) ? block!.columns[0].marks[0] : undefined;

export const isEmptyCell = (block: CellBlock | undefined): boolean =>
  isOneCell(block) && Number.isNaN(block!.columns[0].numbers[0]) && loneMark(block) === undefined;

/** Text such as `se=HC1; level=0.9`, or rows of a name and a value. A name without a value is left at its default. */
export function optionsIn(block: CellBlock | undefined): Options {
  const pairs = textRows(block, "options").flatMap((cells): OptionPair[] => {
    const [name, value] = cells;
    if (cells.length !== 2 || name === "" || name.includes("=")) return cells.flatMap(optionPairs);
    const isHeader = ["option", "name", "setting"].includes(fold(name)) && fold(value) === "value";
    return value === "" || isHeader ? [] : [[name, value]];
  });
  return parseOptions(pairs);
}
