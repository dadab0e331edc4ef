import { columnsOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { selectedRows } from "../core/design/scope";
import { gather, range } from "../core/numeric/vectors";

/** The table rows to forecast, in sheet order: those that the model would take but that their outcome is blank. */
export function blankRowsOf({ table, options, outcome, sample, scope }: Model): Int32Array {
  if (sample.leftOut.length === 0) return new Int32Array(0);
  const columns = columnsOf(outcome.expression).map(scope.source.column);
  const errors = new Set(columns.flatMap((column) => column.errors.map(({ row }) => row)));
  const isBlank = (row: number): boolean =>
    columns.some((column) => (column.kind === "number" ? Number.isNaN(column.values[row]) : column.codes[row] < 0));
  return selectedRows(table, options).rows.filter((row) => isBlank(row) && !errors.has(row));
}

/** Whether there are such rows and all come after the last one fitted, so that they were left blank to be forecast. */
export function liesAhead({ scope, sample }: Model, blank: Int32Array): boolean {
  const { times } = scope.ordering;
  return (
    times !== undefined && blank.length > 0 && range(gather(times, blank)).min > range(gather(times, sample.rows)).max
  );
}
