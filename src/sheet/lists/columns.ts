// Columns that the sheet by row and the sheet of scores share. Each runs along the table rows given.
import type { Table } from "../../core/data/table";
import { neededColumns } from "../../core/inference/new-rows";
import { remembered } from "../../core/lazy";
import { hasClasses } from "../../core/model/traits";
import { gather, tabulate } from "../../core/numeric/vectors";
import type { Options } from "../../core/options/options";
import type { Analysis } from "../../findings/analysis";
import type { Predictions } from "../../tables/predictions";
import { confidenceText, named } from "../../words/figures";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { namingColumns } from "../../words/row-names";
import { DATE_UNITS, dateOffset, unitsOf } from "../../words/units";
import type { DataColumn } from "../layout/data-sheet";
import { outcomeFormat } from "../layout/number-formats";

export const rowNumbers = (table: Table, rows: Int32Array): DataColumn => ({
  heading: "Sheet row",
  values: tabulate(rows.length, (at) => table.rowNumber(rows[at])),
  format: FORMATS.plainWhole,
});

/** A column of the data, as the model read it. */
export function copyOf(table: Table, name: string, rows: Int32Array, options: Options): DataColumn {
  const index = table.indexOf(name);
  const column = table.column(index);
  if (column.kind === "category") {
    const values = tabulate(rows.length, (at) => (column.codes[rows[at]] < 0 ? NaN : column.codes[rows[at]]));
    return { heading: column.name, values, labels: column.levels };
  }
  const values = gather(column.values, rows);
  if (column.holds === "booleans") return { heading: column.name, values, labels: ["FALSE", "TRUE"] };
  const offset = column.holds === "dates" ? dateOffset(options) : 0;
  const format = unitsOf(table, name) === DATE_UNITS ? FORMATS.date : table.display(index)?.numberFormat;
  return {
    heading: column.name,
    values: offset ? values.map((value) => value - offset) : values,
    format: format === "@" ? undefined : format,
  };
}

/** Text by row; `textAt` gives undefined for none. */
export function notesColumn(heading: string, count: number, textAt: (at: number) => string | undefined): DataColumn {
  const codes = new Map<string, number>();
  const values = tabulate(count, (at) => {
    const text = textAt(at);
    return text === undefined ? NaN : remembered(codes, text, () => codes.size);
  });
  return { heading, values, labels: [...codes.keys()] };
}

/** The prediction with its interval, or the chance of each class. */
export function predictionColumns(
  analysis: Analysis,
  { outcomes }: Predictions,
  rows: Int32Array,
  word: string,
): DataColumn[] {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const level = confidenceText(model);
  const format = outcomeFormat(analysis);
  const columnOf = (heading: string, values?: Float64Array): DataColumn[] =>
    values ? [{ heading, values: gather(values, rows), format }] : [];
  if (hasClasses(model))
    return outcomes.flatMap(({ label, estimate }) => columnOf(`Chance of ${named(label)}`, estimate));
  const [{ label, estimate, lower, upper }] = outcomes;
  const heading = outcome.isClass
    ? `Chance of ${words.name} ${named(outcome.classes[1])}`
    : `${word} ${outcome.isChance ? `rate of ${label}` : label}`;
  return [...columnOf(heading, estimate), ...columnOf(`Lower ${level}`, lower), ...columnOf(`Upper ${level}`, upper)];
}

export function likeliestClass({ outcome }: Analysis, { outcomes }: Predictions, rows: Int32Array): DataColumn {
  const values = tabulate(rows.length, (at) => {
    const row = rows[at];
    let best = 0;
    for (let other = 1; other < outcomes.length; other++)
      if (outcomes[other].estimate[row] > outcomes[best].estimate[row]) best = other;
    const chance = outcomes[best].estimate[row];
    return Number.isNaN(chance) ? NaN : outcomes.length === 1 ? Number(chance >= 0.5) : best;
  });
  return { heading: "Likeliest", values, labels: outcome.classes };
}

/** What rows are set against, along the sample's rows and in the outcome's own units. */
export interface Expectation {
  values: Float64Array;
  /** `at the rate of “Male”` */
  words: string;
}

/** A list of rows begins with what names them, and ends with the analyst's own columns that the model reads. */
export function aroundOwnColumns(
  { model, request }: Analysis,
  table: Table,
  rows: Int32Array,
  results: DataColumn[],
): DataColumn[] {
  const needed = neededColumns(model);
  const found = namingColumns(table, model.options, request.identifier);
  const other = table === model.table ? undefined : table.names.find((name) => !needed.includes(name));
  const naming = found.length > 0 ? found : namingColumns(table, {}, other);
  const copies = (names: string[]): DataColumn[] => names.map((name) => copyOf(table, name, rows, model.options));
  return [
    rowNumbers(table, rows),
    ...copies(naming),
    ...results,
    ...copies(needed.filter((name) => !naming.includes(name))),
  ];
}

/** Why some rows lack a figure, or what else is to be said of them. No column if there is nothing. */
export function lackingColumn(
  figures: DataColumn[],
  reasonAt: (at: number) => string,
  otherwise?: (at: number) => string | undefined,
): DataColumn[] {
  const notes = notesColumn("Note", figures[0].values.length, (at) =>
    figures.some(({ values }) => Number.isNaN(values[at])) ? reasonAt(at) : otherwise?.(at),
  );
  return notes.labels!.length > 0 ? [notes] : [];
}
