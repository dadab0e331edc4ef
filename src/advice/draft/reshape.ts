// Edits of the way in which a number or a date enters the model.
import type { Expression } from "../../core/formula/expression";
import { decided } from "./decided";
import { type Edit, inTurn, setBase, setForms } from "./draft";
import { datePartsOf, formsFor, isSameForm, type ShapeName } from "./shapes";
import { formsOf, withInteraction, withoutInteraction } from "./terms";

const setByHand =
  (name: string, forms: Expression[]): Edit =>
  (draft) => ({ ...setForms(name, forms)(draft), byHand: [...draft.byHand, name] });

/** A base belongs to the shape that it was chosen for. */
export const setShape = (name: string, shape: ShapeName, constants: number[]): Edit =>
  inTurn(setByHand(name, formsFor(name, shape, constants)), setBase(name, undefined));

/** Forms that only the formula can write stay. The last form stays too, or the column would leave the model. */
export const setDateParts =
  (name: string, parts: Expression[]): Edit =>
  (draft) => {
    const isPart = (form: Expression) => datePartsOf(name, []).some((part) => isSameForm(part.form, form));
    const forms = [...parts, ...formsOf(draft.terms, name).filter((form) => !isPart(form))];
    return forms.length > 0 ? setByHand(name, forms)(draft) : draft;
  };

/** A column that only a decision brought into the model becomes the analyst's, or there would be nothing to cross. */
export const addInteraction =
  (first: string, second: string): Edit =>
  (draft) => {
    const lacking = [first, second].filter((name) => formsOf(draft.terms, name).length === 0);
    const { terms } = inTurn(...lacking.map((name) => setForms(name, formsOf(decided(draft).terms, name))))(draft);
    return { ...draft, terms: withInteraction(terms, first, second) };
  };

export const removeInteraction =
  (names: string[]): Edit =>
  (draft) => ({ ...draft, terms: withoutInteraction(draft.terms, names) });
