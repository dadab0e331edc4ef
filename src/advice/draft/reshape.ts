// Edits of the way in which a number or a date enters the model.
import type { Expression } from "../../core/formula/expression";
import { type Edit, inTurn, setBase, setForms } from "./draft";
import { datePartsOf, formsFor, isSameForm, type ShapeName } from "./shapes";
import { formsOf } from "./terms";

/** A base belongs to the shape that it was chosen for. */
export const setShape = (name: string, shape: ShapeName, constants: number[]): Edit =>
  inTurn(setForms(name, formsFor(name, shape, constants)), setBase(name, undefined));

/** Forms that only the formula can write stay. The last form stays too, or the column would leave the model. */
export const setDateParts =
  (name: string, parts: Expression[]): Edit =>
  (draft) => {
    const isPart = (form: Expression) => datePartsOf(name, []).some((part) => isSameForm(part.form, form));
    const forms = [...parts, ...formsOf(draft.terms, name).filter((form) => !isPart(form))];
    return forms.length > 0 ? setForms(name, forms)(draft) : draft;
  };
