import { equationsIn } from "../../core/design/formula-for";
import { column as plain } from "../../core/formula/expression";
import { formatFormula } from "../../core/formula/format";
import { parseFormula } from "../../core/formula/parse";
import { attempt, refuse } from "../../core/refusal";
import { resolve } from "../../core/settings/resolve";
import { quote, suggestion } from "../../core/text";
import { decisionNotes, searchBehind } from "../draft/decided";
import {
  change,
  columnsNamed,
  type Draft,
  driverNames,
  type Edit,
  EMPTY_DRAFT,
  firstForm,
  inTurn,
  type KindChoice,
  removeDriver,
  rolesOf,
  setForms,
} from "../draft/draft";
import { shapeOf } from "../draft/shapes";
import { formsOf, usesColumn } from "../draft/terms";
import { findColumn, type TableProfile } from "../profile";
import { wizardQuestion } from "../questions";
import type { ModelRequest, ReportRequest } from "../request";
import { furtherEquations, takesSeveral } from "./equations";
import { followAdvice, hasOtherUse } from "./suitable";

export function formulaOf(draft: Draft, profile: TableProfile): string {
  const { outcome, terms, intercept, name } = draft;
  const after = furtherEquations(draft, profile);
  const among = after.length > 0 ? { name, among: { before: [], after } } : {};
  return outcome ? formatFormula({ outcome, terms, intercept, ...among }) : "";
}

function parsedEquations(text: string, resolve: (name: string) => string, dot: string[] = []) {
  const [{ outcome, terms, intercept, name }, ...equations] = equationsIn(text).map((one) => ({
    ...parseFormula(one.text, { resolve, dot: () => dot }),
    name: one.name,
  }));
  return { outcome, terms, intercept, name, equations };
}

/** Each of these columns that stands bare enters as a tick would enter it: a date as its trend. */
export const asTicked =
  (names: string[], profile: TableProfile): Edit =>
  (draft) => {
    const dates = columnsNamed(profile, names).filter(
      ({ name, kind }) => kind === "date" && shapeOf(name, formsOf(draft.terms, name)) === "line",
    );
    return inTurn(...dates.map((column) => setForms(column.name, [firstForm(column)])))(draft);
  };

/** Sets the controls from a typed formula, in which `.` is all that suit. The edit refuses one that cannot be read. */
export function setFormula(text: string, profile: TableProfile): Edit {
  const names = profile.columns.map(({ name }) => name);
  const spelled = (name: string) =>
    findColumn(profile, name)?.name ??
    refuse("unknown-column", `The table has no column ${quote(name)}.`, suggestion(name, names));
  return (draft) => {
    const parsed = (dot: string[]) => parsedEquations(text, spelled, dot);
    const isUsed = hasOtherUse({ ...draft, outcome: undefined });
    const formula = parsed(names.filter((name) => !isUsed(name)));
    if (formula.equations.length > 0 && !takesSeveral(draft, profile))
      refuse("several-equations", "This kind of model has one equation.", "Choose one that takes several first.");
    const kept = driverNames({ ...draft, ...formula });
    const gone = [...driverNames(draft), ...rolesOf(draft)].filter((name) => !kept.includes(name));
    const named = attempt(() => driverNames({ ...draft, ...parsed([]) })).value ?? [];
    const delegated = kept.filter((name) => !named.includes(name));
    return inTurn(
      ...gone.map(removeDriver),
      change({ ...formula, delegated, skipped: [], byHand: names.filter((name) => !delegated.includes(name)) }),
      asTicked(delegated, profile),
      followAdvice(profile),
    )(draft);
  };
}

/** Makes every choice of a finished request the analyst's own, so that no advice changes it. */
export function adopt({ formula, options: { absorb, ...options } }: ModelRequest, profile?: TableProfile): Edit {
  // A column that has left the table keeps its name, so that the pane can say which.
  const spelled = (name: string) => (profile && findColumn(profile, name)?.name) ?? name;
  const { terms, ...parsed } = parsedEquations(formula, spelled);
  const unlisted = absorb === undefined ? null : spelled(absorb[0]);
  const labels = [...(options.categories ?? []), ...(absorb ?? [])].map(spelled);
  const unlistedTerms =
    unlisted === null || terms.some((term) => usesColumn(term, unlisted)) ? [] : [[plain(unlisted)]];
  return (draft) => ({
    ...draft,
    ...parsed,
    terms: [...terms, ...unlistedTerms],
    options: { ...options, model: resolve(options).name },
    hasOwnErrors: true,
    isSettled: true,
    search: searchBehind(draft),
    held: decisionNotes(draft).filter(({ holds }) => holds !== undefined),
    decisions: [],
    verdicts: [],
    delegated: [],
    unlisted,
    kinds: [
      ...draft.kinds.filter(({ name }) => !labels.includes(name)),
      ...labels.map((name): KindChoice => ({ name, kind: "category" })),
    ],
  });
}

export function draftOf(request: ReportRequest, kinds: KindChoice[], profile?: TableProfile): Draft {
  const { goal, tests, extras, identifier = null, skipped = [], search, decisions = [] } = request;
  const question = goal.kind;
  const roles = wizardQuestion({ question }).roles(goal);
  const kept = { question, goal, roles, tests, extras, identifier, kinds, skipped, search, held: decisions };
  return adopt(request, profile)({ ...EMPTY_DRAFT, ...kept });
}
