// The outcome of a yes/no model whose rows each hold many cases: events out of trials, or a share of who knows how many.
import type { Table } from "../data/table";
import { evaluate } from "../formula/evaluate";
import { column, columnsOf, type Expression, labelOf } from "../formula/expression";
import { isCategorical } from "../formula/labels";
import type { Frame } from "../formula/source";
import { isZeroOrOne, range } from "../numeric/vectors";
import { refuse } from "../refusal";
import { quote } from "../text";

/** Each value lies from 0 to 1, and some lie between. */
export function areShares(values: Float64Array): boolean {
  const { min, max } = range(values);
  return min >= 0 && max <= 1 && !isZeroOrOne(values);
}

/** The share of each row's trials that are events. Whole numbers are events, and others are shares already. */
export function sharesOfTrials(table: Table, expression: Expression, frame: Frame, trials: string): Float64Array {
  const label = quote(labelOf(expression));
  const sizes = evaluate(column(trials), frame);
  const values = isCategorical(expression, frame.source) ? undefined : evaluate(expression, frame);
  if (!values || (isZeroOrOne(values) && range(sizes).max > 1)) {
    refuse(
      "trials-or-counts",
      `${label} looks like a yes or no for the whole row, and not a number of events out of ${quote(trials)}.`,
      "If each row stands for that many cases, use counts= in place of trials=. If it does count events, divide it by the trials in the formula.",
      { fixes: [{ label: "Each row stands for that many cases", options: { trials: undefined, counts: trials } }] },
    );
  }
  const check = (
    name: string,
    checked: Float64Array,
    isWrong: (value: number, at: number) => boolean,
    rule: string,
  ) => {
    const at = checked.findIndex(isWrong);
    if (at < 0) return;
    const row = frame.rows[at];
    refuse(
      "trials",
      `${quote(name)} is ${checked[at]} in row ${table.rowNumber(row)}, but ${rule}.`,
      "Mend the cell, or use another column.",
      {
        place: table.place(row, table.indexOf(name)),
      },
    );
  };
  check(trials, sizes, (size) => !Number.isInteger(size), "a number of trials is a whole number");
  if (areShares(values)) return values;
  const rule = `it must be a whole number of events from 0 to ${quote(trials)}, or else a share from 0 to 1 in every row`;
  check(
    columnsOf(expression)[0],
    values,
    (events, at) => !Number.isInteger(events) || events < 0 || events > sizes[at],
    rule,
  );
  return values.map((events, at) => events / sizes[at]);
}
