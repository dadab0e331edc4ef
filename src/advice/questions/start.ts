// Where a change began, in a column of more than two periods.
import { among, call, column, type Expression, isCall } from "../../core/formula/expression";
import { type Draft, type Edit, inTurn, setForms } from "../draft/draft";
import { constantsOf, shapeOf } from "../draft/shapes";
import { formsOf } from "../draft/terms";
import type { ColumnProfile } from "../profile";
import type { AmountField, ChoiceField } from "./question";

/** So few are picked from a list, and more are typed. */
const MOST_LISTED = 60;

/** The levels that the formula picks out of a column. */
export const membersIn = ({ terms }: Pick<Draft, "terms">, name: string): string[] | undefined =>
  formsOf(terms, name).find((form) => isCall(form, "among"))?.members;

/** Where the formula splits a date or a number. */
export function startOf({ terms }: Pick<Draft, "terms">, period: string): number | undefined {
  return constantsOf(formsOf(terms, period).filter((form) => shapeOf(period, [form]) === "bins")).at(0);
}

/** Names of periods, such as months. A year in the sheet may begin with any month. */
function namesInOrder({ levels, sample, numbers }: ColumnProfile): string[] {
  const names = levels.map(({ name }) => name);
  const met = numbers ? [] : [...new Set(sample.filter((code) => code >= 0))];
  const isTurned = met.length === names.length && met.every((code, at) => code === (met[0] + at) % names.length);
  return isTurned ? met.map((code) => names[code]) : names;
}

export function startField(draft: Draft, period: ColumnProfile, then: Edit): ChoiceField | AmountField {
  const { name, kind, numbers, distinct, isText } = period;
  const asked = { label: `Which was the first ${name} with the change?`, missing: "Say when the change began." };
  const split = (form?: Expression) => inTurn(setForms(name, form ? [form] : []), then);
  const start = startOf(draft, name);
  if (isText && kind !== "date" && start === undefined) {
    const [names, after] = [namesInOrder(period), membersIn(draft, name)];
    return {
      ...asked,
      kind: "choice",
      hint: after && `${names[0]} is taken as the first, and ${names.at(-1)} as the last.`,
      value: after?.[0],
      options: names.slice(1),
      set: (first) => split(among(name, names.slice(names.indexOf(first)))),
    };
  }
  const at = (edge?: number) => split(edge === undefined ? undefined : call("bin", column(name), edge));
  const fault =
    start === undefined || !numbers || (start > numbers.min && start <= numbers.max)
      ? undefined
      : `No row comes ${start > numbers.max ? "after" : "before"} that ${name}. Say again when the change began.`;
  if (kind === "date" || distinct > MOST_LISTED)
    return { ...asked, kind: kind === "date" ? "date" : "number", fault, value: start, set: at };
  const options = period.levels.slice(1).map((level) => level.name);
  return { ...asked, kind: "choice", fault, value: start?.toString(), options, set: (first) => at(Number(first)) };
}
