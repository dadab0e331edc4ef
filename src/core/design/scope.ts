// The rows that a model may draw on, before any is left out for a missing value.
import { isoDate } from "../data/dates";
import type { Table } from "../data/table";
import { type ColumnReaders, type ColumnSource, readersOf } from "../formula/source";
import { lazy, remembered } from "../lazy";
import { gatherCodes, indices } from "../numeric/vectors";
import type { Options } from "../options/options";
import { refuse } from "../refusal";
import { quote } from "../text";
import { checkNoErrors, leaveOutErrors } from "./error-cells";
import { RowMask } from "./row-mask";
import { earlierRows, findRepeat, historyOf, inOrder, type Ordering, type TimeSeries, timeSeriesOf } from "./series";
import { rowTests } from "./where";

export interface Scope {
  source: ColumnSource;
  mask: RowMask;
  ordering: Ordering;
  series(): TimeSeries;
}

const SKIPPED = {
  header: "a repeated header or units",
  total: "a summary row, or under the grand total",
  hidden: "filtered out or hidden",
};

export function sourceWith(readers: ColumnReaders, allRows: Int32Array, series: () => TimeSeries): ColumnSource {
  const lags = new Map<number, Int32Array>();
  const earlier = (rows: Int32Array, periods: number) =>
    gatherCodes(
      remembered(lags, periods, () => earlierRows(series(), periods, allRows.length)),
      rows,
    );
  return { ...readers, allRows, earlier, history: lazy(() => historyOf(series(), allRows.length)) };
}

/** Every row of a table, with those that are not data left out. */
export function dataRows(table: Table): RowMask {
  const mask = new RowMask(indices(table.rowCount));
  for (const { reason, rows } of table.skipped) {
    const skipped = new Set(rows);
    mask.leaveOut(reason === "empty" ? undefined : { kind: "notData", columns: [], reason: SKIPPED[reason] }, (row) =>
      skipped.has(row),
    );
  }
  return mask;
}

function refuseRepeat(table: Table, { time, panel }: Options, first: number, second: number): never {
  const index = table.indexOf(time!);
  const { name, values, holds } = table.dates(index);
  const shown = holds === "dates" ? isoDate(values[second]) : values[second];
  const cause = `${quote(name)} is ${shown} in both row ${table.rowNumber(first)} and row ${table.rowNumber(second)}`;
  return refuse(
    "repeated-time",
    panel ? `${cause}, which have the same ${quote(panel)}.` : `${cause}, so the rows are not one series.`,
    `${panel ? "Remove the repeated row, or name" : "Name"} the column that tells the series apart, as in panel=Store.`,
    { place: table.place(second, index) },
  );
}

export const orderingOf = (readers: ColumnReaders, { time, panel }: Options): Ordering => ({
  times: time === undefined ? undefined : readers.dates(time).values,
  panels: panel === undefined ? undefined : readers.categories(panel).codes,
});

/** The table's rows that `where` keeps. */
export function selectedRows(table: Table, options: Options): RowMask {
  const mask = dataRows(table);
  const tests = rowTests(readersOf(table), options.where ?? []);
  for (const {
    column: { name, errors },
    fails,
    passes,
  } of tests) {
    // A row with an error value might pass, so it stays until the other tests have had their say.
    const unknown = new Set(errors.map(({ row }) => row));
    mask.leaveOut(
      { kind: "notChosen", columns: [name], reason: `${name} ${fails}` },
      (row) => !passes(row) && !unknown.has(row),
    );
  }
  for (const { column } of tests) {
    checkNoErrors(table, column, mask, options);
    leaveOutErrors(column, mask);
  }
  return mask;
}

/** @param group Rows that stand alone, as if they were the whole table. `where` has been applied to them already. */
export function scopeOf(table: Table, options: Options, group?: RowMask): Scope {
  const readers = readersOf(table, options.categories);
  const mask = group ?? selectedRows(table, options);
  const ordering = orderingOf(readers, options);
  const ordered = inOrder(mask.rows, ordering);
  const repeat = findRepeat(ordered, ordering);
  if (repeat >= 0) refuseRepeat(table, options, ordered[repeat - 1], ordered[repeat]);

  const series = lazy(() => {
    // Where the times show that the rows `where` leaves out belong to the same series, lags may reach into them.
    const wider = !group && options.where?.length && ordering.times && inOrder(dataRows(table).rows, ordering);
    return timeSeriesOf(wider && findRepeat(wider, ordering) < 0 ? wider : ordered, ordering);
  });
  return { source: sourceWith(readers, mask.allRows, series), mask, ordering, series };
}
