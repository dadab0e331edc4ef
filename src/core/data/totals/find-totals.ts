import type { DataOptions } from "../../options/options";
import { isForOneColumn } from "../../options/syntax";
import { refuse } from "../../refusal";
import { quote } from "../../text";
import { filledRows } from "../empty-rows";
import { placeOf, positionOf } from "../place";
import { recurs } from "../header";
import { readingsOf } from "../reading";
import { isLabel, readingAt, textAt, type Series, type RowSpan } from "../series";
import { evidenceIn } from "../two-ways";
import { confirmedTotals } from "./labelled";
import { labelledRows, type LabelledRow } from "./labels";
import { FEWEST_ROWS } from "./tally";
import { unlabelledFoot, unlabelledSubtotals } from "./unlabelled";

/** A total, an average and one more line. */
const MOST_UNLABELLED_ROWS = 3;
/** A row this many times the largest of the others is no ordinary row. */
const DWARFING = 1.5;

/** The column's numbers, those kept as text included. Doubts can wait until a model uses the column. */
function quantitiesIn(series: Series, { decimal = [] }: DataOptions): Float64Array {
  const { numbers, markRows, markCodes } = series;
  const readings = readingsOf(series);
  const texts = readings.filter(({ kind }) => kind === "number");
  if (texts.length === 0) return numbers;
  const evidence = evidenceIn(texts, ({ values }) => values);
  const way =
    "shown" in evidence
      ? evidence.shown
      : Number(decimal.some((answer) => (isForOneColumn(answer) ? answer.value : answer) === "comma"));
  const quantities = numbers.slice();
  markRows.forEach((row, at) => {
    const { kind, values } = readings[markCodes[at]];
    if (kind === "number") quantities[row] = values[way];
  });
  return quantities;
}

/** The columns that hold a number in any of `rows`, which alone can show whether those rows are totals. */
const numericIn = (series: Series[], rows: number[], options: DataOptions): Float64Array[] =>
  series
    .filter((cells) => rows.some((row) => readingAt(cells, row)?.kind === "number"))
    .map((cells) => quantitiesIn(cells, options));

function without(values: Float64Array, rows: Iterable<number>): Float64Array {
  const rest = values.slice();
  for (const row of rows) rest[row] = NaN;
  return rest;
}

/** The rows that are called totals and are far larger than any data, but do not add up. */
function staleTotals(
  columns: Float64Array[],
  labelled: LabelledRow[],
  totals: Set<LabelledRow>,
  { from, to }: RowSpan,
) {
  // Where subtotals are spelt "Total West", so is one that does not add up. A longer label that recurs is a brand.
  const hintsCount = [...totals].some(({ claim }) => claim === "hint");
  const isSuspect = ({ claim, label, isRepeated }: LabelledRow) =>
    (claim === "total" || (claim === "hint" && hintsCount)) && !(isRepeated && label.includes(" "));
  const suspects = labelled.filter((candidate) => isSuspect(candidate) && !totals.has(candidate));
  if (suspects.length === 0 || to - from - labelled.length < FEWEST_ROWS) return [];
  const others = [...suspects, ...totals].map(({ row }) => row);
  const largest = columns.map((values) =>
    without(values, others)
      .subarray(from, to)
      .reduce((most, value) => (Math.abs(value) > most ? Math.abs(value) : most), 0),
  );
  return suspects.filter(({ row }) =>
    columns.some((values, at) => largest[at] > 0 && Math.abs(values[row]) > DWARFING * largest[at]),
  );
}

function refuseStale(series: Series, row: number): never {
  refuse(
    "total-doubt",
    `The label ${quote(textAt(series, row))} in ${positionOf(series, row)} marks a total, but its numbers are not the sums of the other rows.`,
    "Add totals=drop to leave it out, or totals=keep if it is data.",
    {
      place: placeOf(series, row),
      fixes: [
        { label: "It is a total: leave it out", options: { totals: "drop" } },
        { label: "It is data: keep it", options: { totals: "keep" } },
      ],
    },
  );
}

function labelledTotals(series: Series[], span: RowSpan, hiddenRows: number[], options: DataOptions): number[] {
  const labelled = labelledRows(series, span);
  if (labelled.length === 0) return [];
  const columns = numericIn(
    series,
    labelled.map(({ row }) => row),
    options,
  );
  const totals = new Set(confirmedTotals(columns, labelled, span));
  if (hiddenRows.length > 0 && totals.size < labelled.length) {
    // SUBTOTAL adds up only the rows that a filter shows.
    const shown = columns.map((values) => without(values, hiddenRows));
    for (const total of confirmedTotals(shown, labelled, span)) totals.add(total);
  }
  const hidden = new Set(hiddenRows);
  const stale = staleTotals(columns, labelled, totals, span).filter(({ row }) => !hidden.has(row));
  if (stale.length > 0 && options.totals !== "drop") refuseStale(series[stale[0].column], stale[0].row);
  return [...totals, ...stale].map(({ row }) => row).sort((a, b) => a - b);
}

function unlabelledTotals(series: Series[], span: RowSpan, known: number[], options: DataOptions): number[] {
  const foot = filledRows(series, span, MOST_UNLABELLED_ROWS, -1);
  if (foot.length === 0 || foot[0] === known.at(-1)) return [];
  const columns = numericIn(series, foot.slice(0, 1), options);
  if (columns.length === 0) return [];
  const rows = unlabelledFoot(columns, foot, span, known);
  const found = rows.length > 0 || known.length > 0 ? rows : unlabelledSubtotals(columns, span);
  // A last row with an ordinary level in it is an ordinary row. One with a label of its own (Company) need not be.
  const hasLevel = (cells: Series) => isLabel(readingAt(cells, foot[0])) && recurs(cells, foot[0]);
  return found.length > 0 && series.some(hasLevel) ? [] : found;
}

/** The rows of `span` that hold totals, subtotals or averages of other rows. */
export function findTotals(series: Series[], span: RowSpan, hiddenRows: number[], options: DataOptions): number[] {
  if (options.totals === "keep") return [];
  const labelled = labelledTotals(series, span, hiddenRows, options);
  return [...labelled, ...unlabelledTotals(series, span, labelled, options)].sort((a, b) => a - b);
}
