// Finds coefficients by the names that users type.
import { involves } from "../formula/coding";
import { labelOf } from "../formula/expression";
import { parseTerms } from "../formula/parse";
import type { Coefficient } from "../model/coefficients";
import type { System } from "../model/model";
import { bracketed, unquoted } from "../options/quoting";
import { attempt, refuse } from "../refusal";
import { fold, listed, quote, suggestion } from "../text";

/** Ignores spaces, brackets, the order of an interaction's parts, and `*` for `×`. */
const looseKey = (name: string): string =>
  fold(name)
    .replace(/[\s[\]]/g, "")
    .split(/[×*]/)
    .sort()
    .join("×");

/** The name that a formula would give the text: `lag(a, 1)` for `lag(a)`, `a × b` for `a:b`. */
function asFormulaNames(text: string): string | undefined {
  const terms = attempt(() => parseTerms(text, String)).value;
  return terms?.length === 1 ? terms[0].map(labelOf).join(" × ") : undefined;
}

/** The items whose name matches most closely. */
function matching<T>(items: readonly T[], nameOf: (item: T) => string | undefined, typed: string): T[] {
  const text = unquoted(typed);
  const by = (key: (name: string) => string, wanted: string | undefined) =>
    items.filter((item) => wanted !== undefined && key(nameOf(item) ?? "\0") === key(wanted));
  const exact = [...by(fold, text), ...(text === typed.trim() ? [] : by(fold, typed))];
  if (exact.length > 0) return exact;
  const loose = by(looseKey, text);
  return loose.length > 0 ? loose : by(looseKey, asFormulaNames(text));
}

const factorsOf = ({ design }: System) => design.equations.flatMap(({ coding }) => coding.factors);

export const variablesOf = (model: System): string[] => [
  ...new Set(factorsOf(model).flatMap(({ variables }) => variables)),
];

export const coefficientsInvolving = ({ coefficients }: System, variable: string): Coefficient[] =>
  coefficients.filter(({ column }) => column && involves(column, variable));

/** What a bare name stands for: a variable with every term that involves it, or else a term. Empty if nothing. */
export function coefficientsNamed(model: System, typed: string): Coefficient[] {
  const variable = variablesOf(model).find((name) => fold(name) === fold(unquoted(typed)));
  if (variable !== undefined) return coefficientsInvolving(model, variable);
  const names: ((coefficient: Coefficient) => string | undefined)[] = [
    ({ name }) => name,
    ({ column }) => column?.name,
    ({ column }) => column?.term?.label,
  ];
  return names.map((nameOf) => matching(model.coefficients, nameOf, typed)).find((found) => found.length > 0) ?? [];
}

export function lookUpCoefficient({ coefficients }: System, typed: string): Coefficient | undefined {
  const found = matching(coefficients, ({ name }) => name, typed);
  if (found.length > 1) {
    refuse(
      "ambiguous-term",
      `${found.length} terms of the model are called ${quote(unquoted(typed))}.`,
      "Rename the column.",
    );
  }
  return found.at(0);
}

export function refuseUnknownTerm(model: System, typed: string): never {
  const text = unquoted(typed);
  const related = coefficientsNamed(model, text);
  if (related.length > 0) {
    const cure = `Name one of its terms: ${listed(
      related.map(({ name }) => bracketed(name)),
      "or",
      4,
    )}.`;
    refuse("unknown-term", `${quote(text)} has no single coefficient.`, cure);
  }
  const base = factorsOf(model).find(
    ({ label, levels, base = 0 }) => levels && looseKey(`${label}: ${levels[base]}`) === looseKey(text),
  );
  if (base) {
    refuse(
      "unknown-term",
      `${quote(text)} is the base level, which the other levels are measured from.`,
      "Write 0 for it, or choose another with base=.",
    );
  }
  const names = model.coefficients.map(({ name }) => name);
  return refuse("unknown-term", `The model has no term called ${quote(text)}.`, suggestion(text, names));
}

export const coefficientNamed = (model: System, typed: string): Coefficient =>
  lookUpCoefficient(model, typed) ?? refuseUnknownTerm(model, typed);
