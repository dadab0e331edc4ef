// With counts= a row is in the sample as many times as its count says, so nothing after this can tell the table from
// the expanded one.
import type { Table } from "../data/table";
import { type Expression, labelOf, looksBack } from "../formula/expression";
import { LIMITS } from "../limits";
import type { Options } from "../options/options";
import { refuse } from "../refusal";
import { quote, wholeNumber } from "../text";
import type { LeftOut } from "./row-mask";

/** A row of the table that stands for several is no single period. */
export function checkCountsFit(variables: Expression[], { counts, time }: Options): void {
  if (counts === undefined) return;
  const cause = (what: string) => `Each row stands for as many as ${quote(counts)} says, so ${what}.`;
  const lag = variables.find(looksBack);
  if (lag)
    refuse(
      "counts-time",
      cause(`${labelOf(lag)} has no one row to look back to`),
      "Put the earlier value in a column of its own.",
    );
  if (time === undefined) return;
  refuse(
    "counts-time",
    cause("the rows are no series in time"),
    "Leave out time=. To let rows of one date move together, name the date in cluster=.",
    {
      fixes: [
        {
          label: "Ignore the order in time",
          options: { time: undefined, panel: undefined, se: undefined, lags: undefined },
        },
      ],
    },
  );
}

/** Each row, as many times as its count says, or as `uses` allows if that is fewer. */
export function repeatedRows(table: Table, rows: Int32Array, counts: string, uses?: Float64Array): Int32Array {
  const index = table.indexOf(counts);
  const { name, values } = table.numbers(index);
  const broken = rows.find((row) => !Number.isInteger(values[row]));
  if (broken !== undefined) {
    const cause = `${quote(name)} is ${values[broken]} in row ${table.rowNumber(broken)}, but a count of rows is a whole number.`;
    refuse("counts-whole", cause, "For survey weights, name it in weights= instead.", {
      place: table.place(broken, index),
      fixes: [{ label: "Use it as a weight", options: { counts: undefined, weights: name } }],
    });
  }
  const total = rows.reduce((sum, row) => sum + values[row], 0);
  if (total > LIMITS.countedRows) {
    refuse(
      "limit",
      `${quote(name)} adds up to ${wholeNumber(total)} rows, and the limit is ${wholeNumber(LIMITS.countedRows)}.`,
      "For a yes/no outcome, give each group one row with its events, and name its size in trials=, which has no limit. Otherwise use weights= with se=robust: the coefficients are the same, and their intervals wider.",
      {
        fixes: [
          {
            label: "Use it as a weight, with wider intervals",
            options: { counts: undefined, weights: name, se: "robust" },
          },
        ],
      },
    );
  }
  const repeated = new Int32Array(total);
  let end = 0;
  for (const row of rows) repeated.fill(row, end, (end += Math.min(values[row], uses?.[row] ?? Infinity)));
  return repeated.subarray(0, end);
}

/** How many rows these stand for. One that is not data, or has no usable count, is one. */
export function countLeftOut(table: Table, { kind, rows }: LeftOut, { counts }: Options): number {
  if (counts === undefined || kind === "notData") return rows.length;
  const { values } = table.numbers(table.indexOf(counts));
  return rows.reduce((sum, row) => sum + (values[row] >= 1 ? Math.round(values[row]) : 1), 0);
}
