// The analyst's own tests.
import { type Edit, testedColumns } from "../draft/draft";
import type { OwnTest } from "../request";

/** An effect that can be compared with another, and the columns that it is of. */
export interface NamedTerm {
  term: string;
  variables: string[];
}

/** From the columns or terms that have been picked. Undefined until they are enough. */
export function testOf(kind: OwnTest["kind"], picked: (string | undefined)[], terms: NamedTerm[]): OwnTest | undefined {
  const names = [...new Set(picked)].filter((name) => name !== undefined);
  const [first, second] = names;
  if (names.length < (kind === "equal" ? 2 : 1)) return undefined;
  if (kind === "joint") return { kind, variables: names };
  if (kind !== "equal") return { kind, variable: first };
  const variables = terms.filter(({ term }) => names.includes(term)).flatMap((term) => term.variables);
  return { kind, terms: [first, second], variables: [...new Set(variables)] };
}

const keyOf = (test: OwnTest): string =>
  JSON.stringify([test.kind, [...("terms" in test ? test.terms : testedColumns(test))].sort()]);

export const addTest =
  (test: OwnTest): Edit =>
  (draft) => ({ ...draft, tests: [...draft.tests.filter((other) => keyOf(other) !== keyOf(test)), test] });
