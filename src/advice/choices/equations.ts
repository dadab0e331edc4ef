// The further equations of a model that takes several. The pane asks for one; a typed formula may hold more.
import { call, column, columnsOf, type Expression, type Formula, isCall } from "../../core/formula/expression";
import { change, columnsNamed, type Draft, type Edit, firstForm, outcomeName } from "../draft/draft";
import { usesColumn, withTerms } from "../draft/terms";
import type { TableProfile } from "../profile";
import { resolutionOf } from "./model";

/** The first equation's outcome is seen only in the rows that the second says yes to. */
export const selectsRows = (draft: Draft, profile: TableProfile): boolean =>
  resolutionOf(draft, profile).estimator.measure === "mixed";

export const takesSeveral = (draft: Draft, profile: TableProfile): boolean =>
  resolutionOf(draft, profile).estimator.plan !== undefined;

/** What the second equation may explain. An outcome's own blanks can say who has it. */
export function secondOutcomes(draft: Draft, profile: TableProfile): Expression[] {
  const { estimator } = resolutionOf(draft, profile);
  const isSelection = selectsRows(draft, profile);
  const isYesOrNo = isSelection || estimator.outcome === "binary";
  return profile.columns.flatMap(({ name, kind, distinct, missing }) => {
    if (name === outcomeName(draft)) return isSelection && missing > 0 ? call("blank", column(name)) : [];
    return (isYesOrNo ? distinct === 2 : kind === "number") ? column(name) : [];
  });
}

/** An equation has the first one's drivers until it is given its own. */
export function furtherEquations(draft: Draft, profile: TableProfile): Formula[] {
  if (!takesSeveral(draft, profile)) return [];
  const blanks = secondOutcomes(draft, profile).filter((outcome) => isCall(outcome, "blank"));
  const given: Draft["equations"] =
    draft.equations.length > 0 ? draft.equations : blanks.map((outcome) => ({ outcome }));
  return given.map(({ outcome, name, intercept = true, terms }) => ({
    outcome,
    name,
    intercept,
    terms: terms ?? draft.terms.filter((term) => !columnsOf(outcome).some((own) => usesColumn(term, own))),
  }));
}

export const setSecondOutcome = (outcome: Expression): Edit => change({ equations: [{ outcome }] });

export const setSecondDrivers =
  (names: string[], profile: TableProfile): Edit =>
  (draft) => {
    const [second, ...others] = furtherEquations(draft, profile);
    const kept = second.terms.filter((term) => term.flatMap(columnsOf).every((name) => names.includes(name)));
    const added = columnsNamed(profile, names).filter(({ name }) => !kept.some((term) => usesColumn(term, name)));
    return { ...draft, equations: [{ ...second, terms: withTerms(kept, added.map(firstForm)) }, ...others] };
  };

/** Every outcome and factor of every equation. */
export const factorsIn = (draft: Draft, profile: TableProfile): Expression[] =>
  [draft, ...furtherEquations(draft, profile)].flatMap(({ outcome, terms }) => [outcome ?? [], ...terms].flat());
