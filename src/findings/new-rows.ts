import type { Table } from "../core/data/table";
import { isCall, partsOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { gather, range } from "../core/numeric/vectors";

/** Names the first number in a new row that lies outside what the model was fitted to. A date is expected to. */
export function rangeWatch(model: Model, newRows: Table, names: string[]): (row: number) => string | undefined {
  const isNumber = (name: string): boolean =>
    model.coding.factors.some(
      ({ variables, levels, expression }) =>
        !levels && variables.includes(name) && !partsOf(expression).some((part) => isCall(part, "trend")),
    );
  const watched = names.filter(isNumber).map((name) => ({
    name,
    values: newRows.numbers(newRows.indexOf(name)).values,
    ...range(gather(model.frame.source.numbers(name).values, model.sample.rows)),
  }));
  return (row) => watched.find(({ values, min, max }) => values[row] < min || values[row] > max)?.name;
}
