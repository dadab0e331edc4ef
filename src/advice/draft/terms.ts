import { columnsOf, sourceOf, type Expression } from "../../core/formula/expression";

/** The factors that are multiplied: one for a main effect, more for an interaction. */
export type DraftTerm = Expression[];

export const isPlain = (expression: Expression, name: string): boolean =>
  expression.kind === "column" && expression.name === name;

const variablesOf = (term: DraftTerm): string[] => [...new Set(term.flatMap(columnsOf))];

export const usesColumn = (term: DraftTerm, name: string): boolean => variablesOf(term).includes(name);

const isFormOf = (expression: Expression, name: string): boolean =>
  usesColumn([expression], name) && variablesOf([expression]).length === 1;

const keyOf = (names: string[]): string => JSON.stringify([...names].sort());

const distinct = (terms: DraftTerm[]): DraftTerm[] => [
  ...new Map(terms.map((term) => [keyOf(term.map(sourceOf)), term])).values(),
];

/** The main effects that stand for one column: `Age` and `Age^2`. */
export const formsOf = (terms: DraftTerm[], name: string): Expression[] =>
  terms.filter((term) => term.length === 1 && isFormOf(term[0], name)).flat();

export function withForms(terms: DraftTerm[], name: string, forms: Expression[]): DraftTerm[] {
  const replaced = terms.flatMap((term) =>
    term.some((factor) => isFormOf(factor, name))
      ? forms.map((form) => [...new Set(term.map((factor) => (isFormOf(factor, name) ? form : factor)))])
      : [term],
  );
  return distinct([...replaced, ...forms.map((form) => [form])]);
}

export const hasTerm = (terms: DraftTerm[], form: Expression): boolean =>
  terms.some((term) => term.length === 1 && sourceOf(term[0]) === sourceOf(form));

export const withTerms = (terms: DraftTerm[], forms: Expression[]): DraftTerm[] =>
  distinct([...terms, ...forms.map((form) => [form])]);

/** The sets of columns whose effects depend on each other. */
export function crossedColumns(terms: DraftTerm[]): string[][] {
  const sets = terms.filter((term) => term.length > 1).map(variablesOf);
  return [...new Map(sets.map((names) => [keyOf(names), names])).values()];
}

/** Every form of one column times every form of the other, so that a whole curve can differ by group. */
export const withInteraction = (terms: DraftTerm[], first: string, second: string): DraftTerm[] =>
  distinct([...terms, ...formsOf(terms, first).flatMap((a) => formsOf(terms, second).map((b) => [a, b]))]);

export const withoutInteraction = (terms: DraftTerm[], names: string[]): DraftTerm[] =>
  terms.filter((term) => term.length === 1 || keyOf(variablesOf(term)) !== keyOf(names));
