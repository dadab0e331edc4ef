// A curve is a term of the draft, so that a typed or a saved one is no different from one that was picked.
import { column as plain, columnsOf } from "../../core/formula/expression";
import { curveIn, ordinaryTerms } from "../../core/formula/unknowns";
import { curveFor, type CurveName, pickedCurve } from "../curves";
import { addDriver, addDrivers, columnsNamed, type Draft, driverNames, type Edit, inTurn } from "../draft/draft";
import { usesColumn } from "../draft/terms";
import type { ColumnProfile, TableProfile } from "../profile";
import { tickableColumns } from "./columns";

/** Those that a curve can run along, the ticked ones first. */
export function curveColumns(draft: Draft, profile: TableProfile): ColumnProfile[] {
  const isTicked = ({ name }: ColumnProfile) => Number(driverNames(draft).includes(name));
  return tickableColumns(draft, profile)
    .filter(({ kind, numbers }) => numbers && (kind === "number" || kind === "date"))
    .sort((a, b) => isTicked(b) - isTicked(a));
}

/** Spending starts at 0. Dates and years, which lie far from it, start at their first value. */
const originOf = ({ numbers }: ColumnProfile): number =>
  numbers!.min < 0 || numbers!.min > numbers!.max / 2 ? numbers!.min : 0;

/** The columns of a curve stay on as ordinary drivers. */
export const withoutCurve =
  (profile: TableProfile): Edit =>
  (draft) => {
    const curve = curveIn(draft.terms);
    const freed = columnsNamed(profile, curve ? columnsOf(curve) : []);
    return addDrivers(freed)({ ...draft, terms: ordinaryTerms(draft.terms) });
  };

/** Along the column that is named, else that of the curve which it replaces, else the likeliest. */
export const setCurve =
  (name: CurveName, profile: TableProfile, along?: string): Edit =>
  (draft) => {
    const columns = curveColumns(draft, profile);
    const wanted = along ?? pickedCurve(draft.terms)?.column;
    const column = columns.find((other) => other.name === wanted) ?? columns[0];
    const curve = curveFor({ name, column: column.name, origin: originOf(column) });
    const { terms, ...rest } = inTurn(withoutCurve(profile), addDriver(column))(draft);
    return {
      ...rest,
      // Its heights are spoken of in the outcome's own units.
      outcome: plain(columnsOf(draft.outcome!)[0]),
      terms: [[curve], ...terms.filter((term) => !usesColumn(term, column.name))],
      intercept: true,
      delegated: rest.delegated.filter((other) => other !== column.name),
    };
  };
