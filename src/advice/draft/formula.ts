import { column as plain } from "../../core/formula/expression";
import { formatFormula } from "../../core/formula/format";
import { parseFormula } from "../../core/formula/parse";
import { refuse } from "../../core/refusal";
import { quote, suggestion } from "../../core/text";
import { adviseDrivers } from "../defaults";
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
} from "./draft";
import { rolesOf } from "./goal";
import { usesColumn } from "./terms";

export const formulaOf = ({ outcome, terms, intercept }: Draft): string =>
  outcome ? formatFormula({ outcome, terms, intercept }) : "";

/** Sets the controls from a typed formula. Refuses one that cannot be read. */
export function setFormula(text: string, profile: TableProfile): Edit {
  const names = profile.columns.map(({ name }) => name);
  const formula = parseFormula(text, {
    resolve: (name) =>
      findColumn(profile, name)?.name ??
      refuse("unknown-column", `The table has no column ${quote(name)}.`, suggestion(name, names)),
    dot: () => adviseDrivers(profile).map(({ name }) => name),
  });
  return (draft) => {
    const kept = driverNames({ ...draft, ...formula });
    const gone = [...driverNames(draft), ...rolesOf(draft)].filter((name) => !kept.includes(name));
    return inTurn(...gone.map(removeDriver), change(formula))(draft);
  };
}

/** Makes every choice of a finished request the analyst's own, so that no advice changes it. */
export function adopt({ formula, options: { absorb, ...options } }: ModelRequest, profile?: TableProfile): Edit {
  // A column that has left the table keeps its name, so that the pane can say which.
  const resolve = (name: string) => (profile && findColumn(profile, name)?.name) ?? name;
  const { outcome, terms, intercept } = parseFormula(formula, { resolve, dot: () => [] });
  const unlisted = absorb === undefined ? null : resolve(absorb);
  const labels = [...(options.categories ?? []), ...(absorb === undefined ? [] : [absorb])].map(resolve);
  const unlistedTerms =
    unlisted === null || terms.some((term) => usesColumn(term, unlisted)) ? [] : [[plain(unlisted)]];
  return (draft) => ({
    ...draft,
    outcome,
    terms: [...terms, ...unlistedTerms],
    intercept,
    options: { ...options, model: options.model ?? "ols" },
    hasOwnErrors: true,
    unlisted,
    kinds: [
      ...draft.kinds.filter(({ name }) => !labels.includes(name)),
      ...labels.map((name): KindChoice => ({ name, kind: "category" })),
    ],
  });
}

export function draftOf(request: ReportRequest, kinds: KindChoice[], profile?: TableProfile): Draft {
  const { goal, tests, extras, identifier = null } = request;
  return adopt(request, profile)({ ...EMPTY_DRAFT, goal, tests, extras, identifier, kinds });
}
