import { lazy, remembered } from "../lazy";
import type { DataOptions } from "../options/options";
import { refuse } from "../refusal";
import { fold, quote, suggestion } from "../text";
import { answeredColumns, answersFor } from "./answers";
import type { Body } from "./body";
import { Survey } from "./columns/survey";
import { viewsOf } from "./columns/views";
import { looksLikeData } from "./header";
import { numberOf, placeOf } from "./place";
import { readMark } from "./reading";
import type { Series } from "./series";
import { spellsHeader } from "./number-header";
import type { Table } from "./table";

export interface NamedSeries {
  name: string;
  series: Series;
}

function refuseUnknown(name: string, names: string[]): never {
  refuse("unknown-column", `There is no column called ${quote(name)}.`, suggestion(name, names), { columns: [name] });
}

function refuseHeaderless(name: string): never {
  refuse(
    "unknown-column",
    `There is no column called ${quote(name)}: the range lacks its header row.`,
    "Include the headers in the range. For an Excel table called T, write T[#All].",
    { columns: [name] },
  );
}

function nameFinder(columns: NamedSeries[], headerRow: number | undefined, options: DataOptions): Table["indexOf"] {
  const names = columns.map(({ name }) => name);
  const byName = new Map<string, number[]>();
  names.forEach((name, index) => remembered(byName, fold(name), () => []).push(index));
  return (name) => {
    if (headerRow === undefined) return byName.get(fold(name))?.[0] ?? refuseUnknown(name, names);
    const found =
      byName.get(fold(name)) ??
      columns.flatMap(({ series }, index) => (spellsHeader(name, series.numbers[headerRow], options) ? index : []));
    if (found.length === 1) return found[0];
    if (found.length === 0) {
      const isHeaderless =
        readMark(name).kind !== "number" &&
        looksLikeData(
          columns.map(({ series }) => series),
          headerRow,
        );
      return isHeaderless ? refuseHeaderless(name) : refuseUnknown(name, names);
    }
    const index = found[found.length - 1];
    refuse(
      "repeated-name",
      `Two columns are called ${quote(name)}.`,
      "Rename one of them, or leave it out of the range.",
      { columns: [names[index]], place: placeOf(columns[index].series, headerRow) },
    );
  };
}

/** Refuses an answer for a column that is not there, which would otherwise do nothing. */
export function checkNamesIn(options: DataOptions, table: Table): void {
  const known = new Set(table.names.map(fold));
  for (const name of answeredColumns(options)) if (!known.has(fold(name))) table.indexOf(name);
}

/** The table of these columns over the rows of `body`. No column is read until it is asked for. */
export function assemble(columns: NamedSeries[], body: Body, hasHeader: boolean, options: DataOptions): Table {
  const { from, to, skipped } = body;
  const first = columns[0].series;
  const skippedRows = lazy(() => Int32Array.from(skipped.flatMap(({ rows }) => Array.from(rows))).sort());
  const isCalled = (name: string, series: Series) => (typed: string) =>
    fold(typed) === fold(name) || (hasHeader && spellsHeader(typed, series.numbers[from - 1], options));
  const views = columns.map(({ name, series }) =>
    lazy(() => viewsOf(new Survey(name, series, body, skippedRows(), answersFor(isCalled(name, series), options)))),
  );
  return {
    names: columns.map(({ name }) => name),
    rowCount: to - from,
    skipped,
    layout: {
      hasHeader,
      rowsAbove: from,
      rowsBelow: Math.max(0, first.numbers.length - to),
      transposed: first.transposed,
    },
    indexOf: nameFinder(columns, hasHeader ? from - 1 : undefined, options),
    column: (index) => views[index]().column(),
    numbers: (index) => views[index]().numbers(),
    dates: (index) => views[index]().dates(),
    categories: (index) => views[index]().categories(),
    hasUncheckedZeros: (index) => views[index]().hasUncheckedZeros(),
    display: (index) => columns[index].series.display,
    place: (row, index) => placeOf(columns[index].series, from + row),
    rowNumber: (row) => numberOf(first, from + row),
  };
}
