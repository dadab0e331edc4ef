import type { Table } from "../data/table";
import {
  column,
  columnsOf,
  currentColumnsOf,
  type Expression,
  type Formula,
  labelOf,
  partsOf,
  sourceOf,
  traitsOf,
} from "../formula/expression";
import { isCategorical } from "../formula/labels";
import { parseFormula, parseTerms } from "../formula/parse";
import { readersOf } from "../formula/source";
import type { Options } from "../options/options";
import { splitOutsideBrackets, unquoted } from "../options/quoting";
import { namedColumns } from "../options/select";
import { refuse } from "../refusal";
import { fold, quote } from "../text";

export const spelling = (table: Table, name: string): string => table.names[table.indexOf(name)];

/** A column's name, or else terms as in a formula. */
const termsIn = (table: Table, text: string): Expression[][] =>
  table.names.some((name) => fold(name) === fold(text)) || !/[(^:*]/.test(text)
    ? [[column(spelling(table, text))]]
    : parseTerms(text, (name) => spelling(table, name));

export const instrumentTerms = (table: Table, { instruments = [] }: Options): Expression[][] =>
  instruments.flatMap((text) => termsIn(table, text));

/** Whether one of these entries of `endogenous=` is in the factor. A lag is a variable of its own: x does not cover lag(x). */
export function isEndogenous(factor: Expression, table: Table, entries: readonly string[] = []): boolean {
  const named = entries.flatMap((text) => termsIn(table, text).flat()).map(sourceOf);
  return partsOf(factor, (part) => traitsOf(part).isShift).some((part) => named.includes(sourceOf(part)));
}

/** The columns that options have put to another use, and that `.` therefore passes over. */
export function reservedColumns(table: Table, options: Options): string[] {
  const named = namedColumns(options).filter(({ names }) => names !== "terms");
  const instruments = instrumentTerms(table, options).flat().flatMap(currentColumnsOf);
  return [...new Set([...named.map((one) => spelling(table, one.column)), ...instruments])];
}

export function refuseOutcomeAsPredictor(name: string): never {
  const cause = `The outcome ${quote(name)} is also among the predictors, so it would only explain itself.`;
  return refuse("outcome-as-predictor", cause, "Leave it out of the predictors.");
}

/** A lag of the outcome is a fair predictor, and so is one part of an outcome such as After − Before. */
function checkOutcomeApart({ outcome, terms }: Formula): void {
  const [own, ...others] = columnsOf(outcome);
  const isCurrent = others.length === 0 && currentColumnsOf(outcome).includes(own);
  for (const factor of terms.flat()) {
    if (sourceOf(factor) === sourceOf(outcome)) refuseOutcomeAsPredictor(labelOf(outcome));
    if (isCurrent && currentColumnsOf(factor).includes(own)) refuseOutcomeAsPredictor(own);
  }
}

/** The equations that `;` joins, each with any name that stands before an `=`. Other text after a `;` stays, to be refused. */
export function equationsIn(written: string): { name?: string; text: string }[] {
  const parts = splitOutsideBrackets(written, ";").filter((part) => part.trim() !== "");
  const areEquations = parts.length > 0 && parts.every((part) => part.includes("~"));
  return (areEquations ? parts : [written]).map((part) => {
    const [name, ...rest] = splitOutsideBrackets(part, "=");
    const isNamed = rest.join().includes("~") && !name.includes("~") && unquoted(name) !== "";
    return isNamed ? { name: unquoted(name), text: rest.join("=").trim() } : { text: part.trim() };
  });
}

/** A formula for each equation. `.` passes over all their outcomes, and over the columns in `apart`. */
export function formulasFor(written: string, table: Table, options: Options, apart: string[] = []): Formula[] {
  const equations = equationsIn(written);
  const parse = (text: string, reserved: string[]) =>
    parseFormula(text, {
      resolve: (name) => spelling(table, name),
      dot: () => table.names.filter((name) => !reserved.includes(name)),
      isCategory: (part) => isCategorical(part, readersOf(table, options.categories)),
    });
  const reserved = [...reservedColumns(table, options), ...apart];
  const outcomes = equations.length > 1 ? equations.map(({ text }) => parse(text, table.names).outcome) : [];
  return equations.map(({ name, text }) => {
    const formula = { ...parse(text, [...reserved, ...outcomes.flatMap(columnsOf)]), name };
    checkOutcomeApart(formula);
    if (options.intercept && !formula.intercept) {
      refuse(
        "option-conflict",
        "The formula removes the intercept, but the options say intercept=yes.",
        "Keep one of the two.",
      );
    }
    return options.intercept === false ? { ...formula, intercept: false } : formula;
  });
}

/** What an equation's terms are listed under. */
export const equationLabel = ({ name, outcome }: Formula): string => name ?? labelOf(outcome);

/** For what has a meaning only for one outcome. */
export function checkOneEquation({ length }: readonly unknown[]): void {
  if (length === 1) return;
  const cause = `This is worked out for one outcome and its drivers, but the formula has ${length} equations.`;
  refuse("several-equations", cause, "Give one equation, with a model for that alone.");
}

/** The first equation, among any others. */
export function leadingFormula(written: string, table: Table, options: Options): Formula {
  const [first, ...after] = formulasFor(written, table, options);
  return after.length > 0 ? { ...first, among: { before: [], after } } : first;
}

export function formulaFor(written: string, table: Table, options: Options, apart: string[] = []): Formula {
  checkOneEquation(equationsIn(written));
  return formulasFor(written, table, options, apart)[0];
}
