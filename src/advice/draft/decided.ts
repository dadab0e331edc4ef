// The wizard's own decisions lie over the analyst's choices, and never become part of them.
import { columnsOf, sourceOf } from "../../core/formula/expression";
import { type WizardDecision, type Draft, type Edit, inTurn, rolesOf, setForms, setOptions } from "./draft";
import type { DecisionNote } from "../request";
import { formsOf, hasTerm, withTerms } from "./terms";

const isSame = (a: WizardDecision, b: WizardDecision): boolean => a.kind === b.kind && a.subject === b.subject;

/** The analyst's word on it, or else the wizard's. */
export const isTaken = ({ verdicts }: Draft, one: WizardDecision): boolean =>
  verdicts.find(({ decision }) => isSame(decision, one))?.isTaken ?? !one.isOffer;

export const setVerdict =
  (decision: WizardDecision, taken: boolean, isImplied?: boolean): Edit =>
  (draft) => ({
    ...draft,
    verdicts: [
      ...draft.verdicts.filter((verdict) => !isSame(verdict.decision, decision)),
      { decision, isTaken: taken, isImplied },
    ],
  });

export const undoneDecisions = ({ verdicts }: Draft): WizardDecision[] =>
  verdicts.flatMap((verdict) => (verdict.isTaken ? [] : verdict.decision));

export const takenDecisions = (draft: Draft): WizardDecision[] => draft.decisions.filter((one) => isTaken(draft, one));

export const decisionNotes = (draft: Draft): DecisionNote[] => [
  ...draft.held,
  ...takenDecisions(draft).map(({ kind, subject, holds, says }) => ({ kind, subject, holds, says })),
];

/** What the model owes to a search, in this session or an earlier one. */
export function searchBehind(draft: Draft): Draft["search"] {
  const records = takenDecisions(draft).flatMap(({ search }) => search ?? []);
  const all = (list: "shaped" | "candidates") => records.flatMap((record) => record[list]);
  return records.length > 0 ? { ...records[0], shaped: all("shaped"), candidates: all("candidates") } : draft.search;
}

/** The search does not make an undone decision again, but the analyst may still want it back. */
export function listedDecisions({ decisions, verdicts }: Draft): WizardDecision[] {
  const isGone = ({ decision, isImplied }: Draft["verdicts"][number]) =>
    !isImplied && !decisions.some((one) => isSame(one, decision));
  return [
    ...decisions,
    ...verdicts.filter((verdict) => !verdict.isTaken && isGone(verdict)).map(({ decision }) => decision),
  ];
}

const applied = ({ change: { outcome, forms = [], adds = [], options = {} } }: WizardDecision): Edit =>
  inTurn(...forms.map(({ column, by }) => setForms(column, by)), setOptions(options), (draft) => ({
    ...draft,
    outcome: outcome ?? draft.outcome,
    terms: withTerms(draft.terms, adds),
  }));

/** The draft as it will be fitted, and as the pane shows it. */
export const decided: Edit = (draft) => inTurn(...takenDecisions(draft).map(applied))(draft);

/** What a draft holds in the places that a decision sets. */
const placesOf = ({ change: { outcome, forms = [], adds = [], options = {} } }: WizardDecision, draft: Draft): string =>
  JSON.stringify([
    outcome && draft.outcome,
    forms.map(({ column }) => formsOf(draft.terms, column).map(sourceOf).sort()),
    adds.map((form) => hasTerm(draft.terms, form)),
    Object.keys(options).map((name) => draft.options[name as keyof typeof options]),
  ]);

/** An edit made by someone who sees the decided draft. To change what a decision set is to undo that decision. */
export const overruling =
  (edit: Edit): Edit =>
  (draft) => {
    const shown = decided(draft);
    const edited = edit(shown);
    // To make the date a column of the question is no word on its trend.
    const isAskedAbout = ({ change: { adds = [] } }: WizardDecision) =>
      adds.flatMap(columnsOf).some((name) => [shown, edited].flatMap(rolesOf).includes(name));
    const overruled = takenDecisions(draft).filter(
      (one) => placesOf(one, shown) !== placesOf(one, edited) && !isAskedAbout(one),
    );
    return inTurn(...overruled.map((one) => setVerdict(one, false, true)), edit)(draft);
  };
