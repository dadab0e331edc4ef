import type { Table } from "../core/data/table";
import { call, column, columnsOf, type Expression, type Formula, sourceOf } from "../core/formula/expression";
import { formulaFor, refuseOutcomeAsPredictor } from "../core/design/formula-for";
import type { Options } from "../core/options/options";
import { fold } from "../core/text";

/** The model that holds within each group: the group's own terms would be constant there. */
export function modelWithin(
  table: Table,
  written: string | Formula,
  options: Options,
  group: string,
): { formula: Formula; options: Options } {
  const formula = typeof written === "string" ? formulaFor(written, table, options, [group]) : written;
  if (columnsOf(formula.outcome).includes(group)) refuseOutcomeAsPredictor(group);
  const isGroup = (factor: Expression) =>
    [column(group), call("cat", column(group))].some((own) => sourceOf(own) === sourceOf(factor));
  const terms = formula.terms
    .map((term) => term.filter((factor) => !isGroup(factor)))
    .filter((term) => term.length > 0);
  return {
    formula: {
      ...formula,
      terms: [...new Map(terms.map((term) => [term.map(sourceOf).join(":"), term])).values()],
      intercept: formula.intercept || options.absorb !== undefined,
    },
    options: { ...options, base: options.base?.filter((base) => fold(base.column) !== fold(group)) },
  };
}
