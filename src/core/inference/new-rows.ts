// The rows to predict, as a source that the model's expressions can read.
import { packCells } from "../data/cells";
import { findLevel } from "../data/levels";
import { readTable } from "../data/read-table";
import type { CategoryColumn, Column, NumberColumn, Table } from "../data/table";
import { spelling } from "../design/formula-for";
import { orderingOf, selectedRows, sourceWith } from "../design/scope";
import { inOrder, type TimeSeries, timeSeriesOf } from "../design/series";
import { columnsOf, currentColumnsOf, looksBack } from "../formula/expression";
import { type ColumnReaders, type Frame, readersOf } from "../formula/source";
import { lazy, remembered } from "../lazy";
import type { Model, System } from "../model/model";
import { filled, indices } from "../numeric/vectors";
import type { Assignment } from "../options/syntax";
import { refuse } from "../refusal";
import { fold, quote, suggestion } from "../text";
import { variablesOf } from "./terms";

/** Rows to predict, with the series that their lags follow. */
export interface SeriesFrame extends Frame {
  series(): TimeSeries;
}

export const hasColumn = (table: Table, name: string): boolean =>
  table.names.some((known) => fold(known) === fold(name));

const hasLags = ({ coding }: Model): boolean => coding.factors.some(({ expression }) => looksBack(expression));

/** The columns that new rows must have, unless `set` supplies them. */
export function neededColumns(model: Model, set: readonly Assignment[] = []): string[] {
  const { coding, table, options } = model;
  const named = [...(options.absorb ?? []), options.exposure, hasLags(model) ? options.panel : undefined];
  const needed = [
    ...coding.factors.flatMap(({ expression }) => currentColumnsOf(expression)),
    ...named.flatMap((name) => (name === undefined ? [] : spelling(table, name))),
  ];
  return [...new Set(needed)].filter((name) => !set.some(({ column }) => fold(column) === fold(name)));
}

/** Builds all four readers from a way of deriving a column from the same reader of other sources. */
function derivedReaders(derive: (name: string, read: (readers: ColumnReaders) => Column) => Column): ColumnReaders {
  const reader = <Kind extends keyof ColumnReaders>(kind: Kind) => {
    const known = new Map<string, Column>();
    return ((name: string) =>
      remembered(known, name, () => derive(name, (readers) => readers[kind](name)))) as ColumnReaders[Kind];
  };
  return {
    column: reader("column"),
    numbers: reader("numbers"),
    dates: reader("dates"),
    categories: reader("categories"),
  };
}

/** A column's first value in every one of `height` rows, or no value in any. */
function repeated(column: Column, height: number, isMissing = false): Column {
  return column.kind === "number"
    ? { ...column, errors: [], values: filled(height, isMissing ? NaN : column.values[0]) }
    : { ...column, errors: [], codes: new Int32Array(height).fill(isMissing ? -1 : column.codes[0]) };
}

/** What `set=` holds, less the columns that only other equations of the model's system use. */
export function settingsFor(model: Model): Assignment[] {
  const uses = (user: System, { column }: Assignment) => variablesOf(user).map(fold).includes(fold(column));
  const whole = model.partOf?.system ?? model;
  return model.options.set?.filter((setting) => uses(model, setting) || !uses(whole, setting)) ?? [];
}

function checkSetting(model: Model, { column, value }: Assignment): void {
  const usable = [...variablesOf(model), ...neededColumns(model)];
  if (!usable.some((name) => fold(name) === fold(column))) {
    refuse("option-set", `set= names ${quote(column)}, which the model does not use.`, suggestion(column, usable));
  }
  const given = model.scope.source.column(column);
  if (given.kind !== "category") return;
  if ([given, model.frame.source.categories(given.name)].every(({ levels }) => findLevel(levels, value) < 0)) {
    refuse("unknown-level", `No row has ${quote(value)} in ${quote(given.name)}.`, suggestion(value, given.levels));
  }
}

/** Readers in which the columns named hold one value. The value is read as a cell would be. */
export function withSettings(
  model: Model,
  readers: ColumnReaders,
  height: number,
  set: readonly Assignment[],
): ColumnReaders {
  if (set.length === 0) return readers;
  for (const setting of set) checkSetting(model, setting);
  const { decimal, dates } = model.options;
  return derivedReaders((name, read) => {
    const setting = set.findLast(({ column }) => fold(column) === fold(name));
    if (!setting) return read(readers);
    const isTruth = /^(true|false)$/i.test(setting.value);
    const cell = isTruth ? fold(setting.value) === "true" : setting.value;
    return repeated(read(readersOf(readTable(packCells([[name], [cell]]), { decimal, dates }))), height);
  });
}

function stackNumbers(top: NumberColumn, bottom: NumberColumn): NumberColumn {
  const values = new Float64Array(top.values.length + bottom.values.length);
  values.set(top.values);
  values.set(bottom.values, top.values.length);
  return { ...top, values };
}

function stackCategories(top: CategoryColumn, bottom: CategoryColumn): CategoryColumn {
  const levels = [...top.levels];
  const renumbered = bottom.levels
    .map((level) => findLevel(top.levels, level))
    .map((code, at) => (code < 0 ? levels.push(bottom.levels[at]) - 1 : code));
  const codes = new Int32Array(top.codes.length + bottom.codes.length);
  codes.set(top.codes);
  codes.set(
    bottom.codes.map((code) => renumbered[code] ?? -1),
    top.codes.length,
  );
  return { ...top, levels, codes };
}

/** The fitted table with the new rows under it, so that their lags reach back into it. */
function continuation(model: Model, newRows: Table, readers: ColumnReaders, set: readonly Assignment[]): SeriesFrame {
  const { table, scope, options } = model;
  const has = (name: string) => hasColumn(newRows, name) || set.some(({ column }) => fold(column) === fold(name));
  const stacked = derivedReaders((name, read) => {
    const top = read(scope.source);
    const bottom = has(name) ? read(readers) : repeated(top, newRows.rowCount, true);
    return top.kind === "number" && bottom.kind === "number"
      ? stackNumbers(top, bottom)
      : stackCategories(scope.source.categories(name), bottom.kind === "category" ? bottom : readers.categories(name));
  });
  const series = lazy(() => {
    // A value picks out a series. A comparison only picks the rows to fit, and new rows may well lie beyond it.
    const where = options.where?.filter(({ column, compare }) => !compare && hasColumn(newRows, column));
    const added = selectedRows(newRows, { where, invalid: "drop" }).rows;
    const fitted = scope.series();
    const rows = Int32Array.from([...fitted.rows, ...added.map((row) => row + table.rowCount)]);
    const ordering = orderingOf(stacked, options);
    if (options.time !== undefined && has(options.time))
      return timeSeriesOf(inOrder(rows, ordering), ordering, fitted.clock);
    // New rows without a time are the periods that come after the last outcome of their series.
    const panelOf = (row: number) => ordering.panels?.[row] ?? 0;
    const outcomes = columnsOf(model.outcome.expression).map(scope.source.column);
    const isKnown = (row: number) =>
      outcomes.every((read) => (read.kind === "number" ? !Number.isNaN(read.values[row]) : read.codes[row] >= 0));
    const lastKnown = new Map<number, number>();
    fitted.rows.forEach((row, at) => isKnown(row) && lastKnown.set(panelOf(row), at));
    const kept = rows.filter((row, at) =>
      row < table.rowCount ? at <= (lastKnown.get(panelOf(row)) ?? Infinity) : panelOf(row) >= 0,
    );
    return timeSeriesOf(
      kept.sort((a, b) => panelOf(a) - panelOf(b)),
      ordering,
      fitted.clock,
    );
  });
  const allRows = indices(table.rowCount + newRows.rowCount);
  return {
    source: model.design.recode(sourceWith(stacked, allRows, series)),
    rows: allRows.subarray(table.rowCount),
    origins: model.frame.origins,
    series,
  };
}

/** Every row of `newRows`. Given the fitted table itself, each row's lags are its own. */
export function frameFor(model: Model, newRows: Table, set: readonly Assignment[]): SeriesFrame {
  const readers = withSettings(model, readersOf(newRows), newRows.rowCount, set);
  if (newRows !== model.table && hasLags(model)) return continuation(model, newRows, readers, set);
  const source = model.design.recode(sourceWith(readers, indices(newRows.rowCount), model.scope.series));
  return { source, rows: source.allRows, origins: model.frame.origins, series: model.scope.series };
}
