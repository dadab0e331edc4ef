// Turns terms into design columns as R's model.matrix does. The result is frozen, so that prediction codes alike.
import { closest } from "fastest-levenshtein";
import { BLANK, findLevel } from "../data/levels";
import { remembered } from "../lazy";
import { LIMITS } from "../limits";
import type { Assignment } from "../options/syntax";
import { refuse } from "../refusal";
import { fold, quote, suggestion, wholeNumber } from "../text";
import { asPower, call, type Call, column, columnsOf, type Expression, isCall, labelOf, sourceOf } from "./expression";
import { evaluateLabels, isCategorical, occurring } from "./labels";
import type { Frame } from "./source";
import { ordinaryTerms } from "./unknowns";

export interface Factor {
  expression: Expression;
  label: string;
  /** The columns that it reads. */
  variables: string[];
  /** For a category: the levels that occur, in their natural order, with their rows and the base's index. */
  levels?: string[];
  counts?: number[];
  base?: number;
  /** For levels that were worked out, the number that each stands for: 3 for March, 0 for the lowest bin. */
  keys?: number[];
}

export interface Term {
  label: string;
  factors: Factor[];
  /** It is the second absorbed column. */
  isUnlisted?: true;
}

interface IndicatorPart {
  factor: Factor;
  level: number;
}

/** (base − shift)^power. The shift is 0 in the user's terms; see `basis.ts`. */
export interface NumberPart {
  factor: Factor;
  base: Expression;
  power: number;
  shift: number;
}

export type Part = IndicatorPart | NumberPart;

/** The product of its parts. */
export interface DesignColumn {
  name: string;
  /** Absent for the intercept. */
  term?: Term;
  parts: Part[];
}

export interface Coding {
  factors: Factor[];
  terms: Term[];
  columns: DesignColumn[];
  /** In a fitted curve: a further column, whose coefficient is 1. */
  remainder?: DesignColumn;
  /** In a fitted curve: the coding of the ordinary terms alone, as it was before the fit. */
  ordinary?: Coding;
}

const INTERCEPT = "Intercept";
const MOST_BASES_OFFERED = 4;

export const isIndicator = (part: Part): part is IndicatorPart => "level" in part;

/** It is 1 in the rows where a number or a category is blank. */
export const marksBlanks = ({ parts }: DesignColumn): boolean =>
  parts.some((part) => isIndicator(part) && part.factor.levels![part.level] === BLANK);

export const isListed = (column: DesignColumn | undefined): boolean => !column?.term?.isUnlisted;

/** All but a second absorbed column. */
export function listedFactors({ factors, terms }: Coding): Factor[] {
  const unlisted = terms.find(({ isUnlisted }) => isUnlisted)?.factors[0];
  return factors.filter((factor) => factor !== unlisted);
}

export const involves = ({ parts }: DesignColumn, variable: string): boolean =>
  parts.some(({ factor }) => factor.variables.includes(variable));

export const writtenTerm = ({ factors }: Term): Expression[] => factors.map(({ expression }) => expression);

export const containsTerm = (term: Term | undefined, factors: readonly Factor[]): boolean =>
  factors.every((factor) => term?.factors.includes(factor));

/** `Region: West`. */
export function levelName({ expression, label, levels }: Factor, level: number): string {
  return `${isCall(expression, "bin", "blank") ? labelOf(expression.argument) : label}: ${levels![level]}`;
}

export const isBaseOf = (base: Assignment, { label, variables }: Pick<Factor, "label" | "variables">): boolean =>
  [label, ...variables].some((name) => fold(name) === fold(base.column));

/** The index of the base level: the last one chosen, else the first level. */
export function chooseBase(
  factor: Pick<Factor, "label" | "variables">,
  levels: string[],
  bases: readonly Assignment[],
): number {
  const chosen = bases.filter((base) => isBaseOf(base, factor));
  const found = chosen.map(({ value }) => findLevel(levels, value)).findLast((level) => level >= 0);
  if (found !== undefined || chosen.length === 0) return found ?? 0;
  const { value } = chosen[0];
  return refuse(
    "unknown-level",
    `No row that is used has ${quote(value)} in ${quote(factor.label)}, so it cannot be the base.`,
    suggestion(value, levels),
    {
      columns: factor.variables,
      fixes: [...new Set([closest(value, levels), ...levels])].slice(0, MOST_BASES_OFFERED).map((level) => ({
        label: `Compare the others with ${level}`,
        options: { base: [{ ...chosen[0], value: level }] },
      })),
    },
  );
}

/** A level that has been misspelt or renamed would count as one of the others. */
function checkMembers({ argument, members = [] }: Call, frame: Frame): void {
  const { levels } = evaluateLabels(argument, frame);
  const stray = members.find((member) => findLevel(levels, member) < 0);
  if (stray === undefined) return;
  const cause = `No row has ${quote(stray)} in ${quote(labelOf(argument))}.`;
  refuse("unknown-level", cause, suggestion(stray, levels), { columns: columnsOf(argument) });
}

function factorOf(expression: Expression, frame: Frame, bases: readonly Assignment[], hasTrials: boolean): Factor {
  const factor = { expression, label: labelOf(expression), variables: columnsOf(expression) };
  if (!isCategorical(expression, frame.source)) return factor;
  if (isCall(expression, "among")) checkMembers(expression, frame);
  const { levels, counts, keys } = occurring(evaluateLabels(expression, frame));
  if (expression.kind === "column" && levels.length === frame.rows.length && levels.length > 2 && !hasTrials) {
    const cause = `${quote(factor.label)} is different in every row, so it is an identifier and can explain nothing.`;
    refuse("identifier", cause, "Leave it out of the predictors.", { columns: factor.variables });
  }
  return {
    ...factor,
    levels,
    counts,
    keys,
    base: isCall(expression, "blank", "among") ? 0 : chooseBase(factor, levels, bases),
  };
}

/**
 * The choices for each factor of each term. A category leaves out its base when the rest of its term is already in the
 * model, within an earlier term or as the intercept. Without an intercept, the first category keeps all its levels.
 */
function partChoices(terms: Term[], intercept: boolean): Part[][][] {
  let hasConstant = intercept;
  return terms.map((term, position) =>
    term.factors.map((factor): Part[] => {
      if (!factor.levels) return [{ factor, ...asPower(factor.expression), shift: 0 }];
      const rest = term.factors.filter((other) => other !== factor);
      const isCovered = rest.length === 0 || terms.slice(0, position).some((earlier) => containsTerm(earlier, rest));
      // A lone level keeps its column, so that the table can say why it has no coefficient.
      const dropsBase = hasConstant && isCovered && factor.levels.length > 1;
      hasConstant = true;
      return factor.levels.flatMap((_, level) => (dropsBase && level === factor.base ? [] : [{ factor, level }]));
    }),
  );
}

export function checkSize(coefficients: number, rows: number, cure = "Use fewer variables.", columns?: string[]): void {
  if (coefficients > LIMITS.coefficients) {
    const cause = `The model would have ${wholeNumber(coefficients)} coefficients, and the limit is ${wholeNumber(LIMITS.coefficients)}.`;
    refuse("limit", cause, cure, { columns });
  }
  if (coefficients * rows > LIMITS.designCells) {
    const cause = `${wholeNumber(rows)} rows by ${wholeNumber(coefficients)} coefficients is past the limit of ${wholeNumber(LIMITS.designCells)} cells.`;
    refuse("limit", cause, cure, { columns });
  }
}

function checkCodedSize(coefficients: number, rows: number, factors: Factor[]): void {
  const [widest] = factors.filter(({ levels }) => levels).sort((a, b) => b.levels!.length - a.levels!.length);
  const cure =
    widest &&
    `${quote(widest.label)} has ${wholeNumber(widest.levels!.length)} levels: leave it out, or control for it with absorb=.`;
  checkSize(coefficients, rows, cure, widest?.variables);
}

function columnsFor(term: Term, choices: Part[][]): DesignColumn[] {
  // The first factor varies fastest.
  const products = choices.reduce<Part[][]>(
    (sofar, parts) => parts.flatMap((part) => sofar.map((before) => [...before, part])),
    [[]],
  );
  const nameOf = (part: Part) => (isIndicator(part) ? levelName(part.factor, part.level) : part.factor.label);
  return products.map((parts) => ({ name: parts.map(nameOf).join(" × "), term, parts }));
}

/** The number has been filled in, in some of the frame's rows. */
function isFilled(name: string, frame: Frame): boolean {
  const { source } = frame;
  if (!source.recoded?.filled.has(name)) return false;
  return evaluateLabels(call("blank", column(name)), frame).codes.includes(1);
}

/** A number that was filled in gets an indicator: after the last term that reads it alone, or else after the last. */
function withBlankIndicators(terms: Expression[][], frame: Frame): Expression[][] {
  const reads = terms.map((term) => term.flatMap(columnsOf));
  const written = new Set(terms.map((term) => term.map(sourceOf).join(":")));
  const filled = [...new Set(reads.flat())].filter((name) => isFilled(name, frame));
  const placeOf = (name: string) => {
    const own = terms.findLastIndex((term, at) => term.length === 1 && reads[at].includes(name));
    return own >= 0 ? own : reads.findLastIndex((names) => names.includes(name));
  };
  const added = filled.map((name) => ({ place: placeOf(name), indicator: call("blank", column(name)) }));
  return terms.flatMap((term, at) => [
    term,
    ...added.flatMap(({ place, indicator }) =>
      place === at && !written.has(sourceOf(indicator)) ? [[indicator]] : [],
    ),
  ]);
}

/** `frame` holds the complete rows only, since a level that was lost with its rows must get no column. */
export function codeTerms(
  expressions: Expression[][],
  intercept: boolean,
  frame: Frame,
  bases: readonly Assignment[] = [],
  /** Each row then holds many cases, so one row can measure a level. */
  hasTrials = false,
): Coding {
  const known = new Map<string, Factor>();
  const terms = withBlankIndicators(ordinaryTerms(expressions), frame).map((term): Term => {
    const factors = term.map((expression) =>
      remembered(known, sourceOf(expression), () => factorOf(expression, frame, bases, hasTrials)),
    );
    return { label: factors.map(({ label }) => label).join(" × "), factors };
  });
  const factors = [...known.values()];
  const choices = partChoices(terms, intercept);
  const count = choices.reduce((total, term) => total + term.reduce((product, parts) => product * parts.length, 1), 0);
  checkCodedSize(count + Number(intercept), frame.rows.length, factors);
  const columns = terms.flatMap((term, position) => columnsFor(term, choices[position]));
  return { factors, terms, columns: intercept ? [{ name: INTERCEPT, parts: [] }, ...columns] : columns };
}
