import { columnsOf, sourceOf, type Expression } from "../../core/formula/expression";

/** The factors that are multiplied: one for a main effect, more for an interaction. */
export type Term = Expression[];

export const isPlain = (expression: Expression, name: string): boolean =>
  expression.kind === "column" && expression.name === name;

const variablesOf = (term: Term): string[] => [...new Set(term.flatMap(columnsOf))];

export const involves = (term: Term, name: string): boolean => variablesOf(term).includes(name);

const isFormOf = (expression: Expression, name: string): boolean =>
  involves([expression], name) && variablesOf([expression]).length === 1;

const keyOf = (names: string[]): string => JSON.stringify([...names].sort());

const distinct = (terms: Term[]): Term[] => [
  ...new Map(terms.map((term) => [keyOf(term.map(sourceOf)), term])).values(),
];

/** The main effects that stand for one column: `Age` and `Age^2`. */
export const formsOf = (terms: Term[], name: string): Expression[] =>
  terms.filter((term) => term.length === 1 && isFormOf(term[0], name)).flat();

export function withForms(terms: Term[], name: string, forms: Expression[]): Term[] {
  const replaced = terms.flatMap((term) =>
    term.some((factor) => isFormOf(factor, name))
      ? forms.map((form) => [...new Set(term.map((factor) => (isFormOf(factor, name) ? form : factor)))])
      : [term],
  );
  return distinct([...replaced, ...forms.map((form) => [form])]);
}

/** The sets of columns whose effects depend on each other. */
export function interactionsOf(terms: Term[]): string[][] {
  const sets = terms.filter((term) => term.length > 1).map(variablesOf);
  return [...new Map(sets.map((names) => [keyOf(names), names])).values()];
}

/** Every form of one column times every form of the other, so that a whole curve can differ by group. */
export const withInteraction = (terms: Term[], first: string, second: string): Term[] =>
  distinct([...terms, ...formsOf(terms, first).flatMap((a) => formsOf(terms, second).map((b) => [a, b]))]);

export const withoutInteraction = (terms: Term[], names: string[]): Term[] =>
  terms.filter((term) => term.length === 1 || keyOf(variablesOf(term)) !== keyOf(names));
