import { lazy } from "../lazy";
import type { DataOptions } from "../options/options";
import { refuse } from "../refusal";
import { fold, quote, suggestion } from "../text";
import { answeredColumns, answersFor } from "./answers";
import type { Body } from "./body";
import { Survey } from "./columns/survey";
import { viewsOf } from "./columns/views";
import { numberOf, placeOf } from "./place";
import { readMark } from "./reading";
import type { Series } from "./series";
import type { Table } from "./table";

export interface NamedSeries {
  name: string;
  series: Series;
}

function refuseUnknown(name: string, names: string[]): never {
  const numbers = names.filter((other) => readMark(other).kind === "number");
  const lacksHeader = 2 * numbers.length > names.length && readMark(name).kind !== "number";
  const cure = lacksHeader ? "The first row holds numbers: include the headers in the range." : suggestion(name, names);
  refuse("unknown-column", `There is no column called ${quote(name)}.`, cure, { columns: [name] });
}

function nameFinder(columns: NamedSeries[], headerRow: number): Table["indexOf"] {
  const names = columns.map(({ name }) => name);
  const folded = names.map(fold);
  const last = new Map(folded.map((name, index) => [name, index]));
  const first = new Map(folded.map((name, index) => [name, index] as const).reverse());
  return (name) => {
    const index = last.get(fold(name)) ?? refuseUnknown(name, names);
    if (index === first.get(fold(name))) return index;
    refuse(
      "repeated-name",
      `Two columns are called ${quote(name)}.`,
      "Rename one of them, or leave it out of the range.",
      { columns: [names[index]], place: placeOf(columns[index].series, headerRow) },
    );
  };
}

/** Refuses an answer for a column that is not there, which would otherwise do nothing. */
export function checkNamesIn(options: DataOptions, { names }: Table): void {
  const known = new Set(names.map(fold));
  for (const name of answeredColumns(options)) if (!known.has(fold(name))) refuseUnknown(name, names);
}

/** The table of these columns over the rows of `body`. No column is read until it is asked for. */
export function assemble(columns: NamedSeries[], body: Body, hasHeader: boolean, options: DataOptions): Table {
  const { from, to, skipped } = body;
  const first = columns[0].series;
  const skippedRows = lazy(() => Int32Array.from(skipped.flatMap(({ rows }) => Array.from(rows))).sort());
  const views = columns.map(({ name, series }) =>
    lazy(() => viewsOf(new Survey(name, series, body, skippedRows()), answersFor(name, options))),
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
    indexOf: nameFinder(columns, from - 1),
    column: (index) => views[index]().column(),
    numbers: (index) => views[index]().numbers(),
    dates: (index) => views[index]().dates(),
    categories: (index) => views[index]().categories(),
    display: (index) => columns[index].series.display,
    place: (row, index) => placeOf(columns[index].series, from + row),
    rowNumber: (row) => numberOf(first, from + row),
  };
}
