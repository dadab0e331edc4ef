import { column as plain } from "../../core/formula/expression";
import { formatFormula } from "../../core/formula/format";
import { parseFormula } from "../../core/formula/parse";
import { refuse } from "../../core/refusal";
import { resolve } from "../../core/settings/resolve";
import { quote, suggestion } from "../../core/text";
import { findColumn, type TableProfile } from "../profile";
import type { ModelRequest, ReportRequest } from "../request";
import {
  change,
  type Draft,
  driverNames,
  type Edit,
  EMPTY_DRAFT,
  inTurn,
  type KindChoice,
  removeDriver,
  rolesOf,
} from "../draft/draft";
import { usesColumn } from "../draft/terms";
import { wizardQuestion } from "../questions";
import { unsuited } from "./suitable";

export const formulaOf = ({ outcome, terms, intercept }: Draft): string =>
  outcome ? formatFormula({ outcome, terms, intercept }) : "";

/** Sets the controls from a typed formula, in which `.` is all that suit. The edit refuses one that cannot be read. */
export function setFormula(text: string, profile: TableProfile): Edit {
  const names = profile.columns.map(({ name }) => name);
  const spelled = (name: string) =>
    findColumn(profile, name)?.name ??
    refuse("unknown-column", `The table has no column ${quote(name)}.`, suggestion(name, names));
  return (draft) => {
    let { skipped } = draft;
    const dot = () => {
      // A column in doubt goes in, so that the fit asks about it.
      const others = profile.columns.filter(({ name, problem }) => !problem && !rolesOf(draft).includes(name));
      skipped = unsuited(others, draft, profile);
      return names.filter((name) => !skipped.some((column) => column.name === name));
    };
    const formula = parseFormula(text, { resolve: spelled, dot });
    const kept = driverNames({ ...draft, ...formula });
    const gone = [...driverNames(draft), ...rolesOf(draft)].filter((name) => !kept.includes(name));
    return inTurn(...gone.map(removeDriver), change({ ...formula, delegated: [], skipped }))(draft);
  };
}

/** Makes every choice of a finished request the analyst's own, so that no advice changes it. */
export function adopt({ formula, options: { absorb, ...options } }: ModelRequest, profile?: TableProfile): Edit {
  // A column that has left the table keeps its name, so that the pane can say which.
  const spelled = (name: string) => (profile && findColumn(profile, name)?.name) ?? name;
  const { outcome, terms, intercept } = parseFormula(formula, { resolve: spelled, dot: () => [] });
  const unlisted = absorb === undefined ? null : spelled(absorb);
  const labels = [...(options.categories ?? []), ...(absorb === undefined ? [] : [absorb])].map(spelled);
  const unlistedTerms =
    unlisted === null || terms.some((term) => usesColumn(term, unlisted)) ? [] : [[plain(unlisted)]];
  return (draft) => ({
    ...draft,
    outcome,
    terms: [...terms, ...unlistedTerms],
    intercept,
    options: { ...options, model: resolve(options).name },
    hasOwnErrors: true,
    delegated: [],
    unlisted,
    kinds: [
      ...draft.kinds.filter(({ name }) => !labels.includes(name)),
      ...labels.map((name): KindChoice => ({ name, kind: "category" })),
    ],
  });
}

export function draftOf(request: ReportRequest, kinds: KindChoice[], profile?: TableProfile): Draft {
  const { goal, tests, extras, identifier = null, skipped = [] } = request;
  const question = goal.kind;
  const roles = wizardQuestion({ question }).roles(goal);
  return adopt(request, profile)({ ...EMPTY_DRAFT, question, roles, tests, extras, identifier, kinds, skipped });
}
