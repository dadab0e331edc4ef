// The wizard's own decisions lie over the analyst's choices, and never become part of them.
import { type Expression, sourceOf } from "../../core/formula/expression";
import { type WizardDecision, type Draft, type Edit, inTurn, setForms, setOptions } from "./draft";
import { formsOf, hasTerm, withTerms } from "./terms";

const isSame = (a: WizardDecision, b: WizardDecision): boolean => a.kind === b.kind && a.subject === b.subject;

/** The analyst's word on it, or else the wizard's. */
export const isTaken = ({ verdicts }: Draft, one: WizardDecision): boolean =>
  verdicts.find(({ decision }) => isSame(decision, one))?.isTaken ?? !one.isOffer;

export const setVerdict =
  (decision: WizardDecision, taken: boolean): Edit =>
  (draft) => ({
    ...draft,
    verdicts: [
      ...draft.verdicts.filter((verdict) => !isSame(verdict.decision, decision)),
      { decision, isTaken: taken },
    ],
  });

export const undoneDecisions = ({ verdicts }: Draft): WizardDecision[] =>
  verdicts.flatMap((verdict) => (verdict.isTaken ? [] : verdict.decision));

export const takenDecisions = (draft: Draft): WizardDecision[] => draft.decisions.filter((one) => isTaken(draft, one));

const applied = ({ change: { forms = [], adds = [], options = {}, ...others } }: WizardDecision): Edit =>
  inTurn(...forms.map(({ column, by }) => setForms(column, by)), setOptions(options), (draft) => ({
    ...draft,
    ...others,
    terms: withTerms(draft.terms, adds),
  }));

/** The draft as it will be fitted, and as the pane shows it. */
export const decided: Edit = (draft) => inTurn(...takenDecisions(draft).map(applied))(draft);

const spelled = (forms: Expression[]) => forms.map(sourceOf).sort();

/** What a draft holds in the places that a decision sets. */
const placesOf = (
  { change: { forms = [], adds = [], options = {}, ...others } }: WizardDecision,
  draft: Draft,
): string =>
  JSON.stringify([
    forms.map(({ column }) => spelled(formsOf(draft.terms, column))),
    adds.map((form) => hasTerm(draft.terms, form)),
    Object.keys(options).map((name) => draft.options[name as keyof typeof options]),
    Object.keys(others).map((name) => draft[name as keyof typeof others]),
  ]);

/** An edit made by someone who sees the decided draft. To change what a decision set is to undo that decision. */
export const overruling =
  (edit: Edit): Edit =>
  (draft) => {
    const shown = decided(draft);
    const edited = edit(shown);
    const overruled = takenDecisions(draft).filter((one) => placesOf(one, shown) !== placesOf(one, edited));
    return inTurn(...overruled.map((one) => setVerdict(one, false)), edit)(draft);
  };
