import type { DataOptions } from "../../options/options";
import { isForOneColumn } from "../../options/syntax";
import { refuse } from "../../refusal";
import { quote } from "../../text";
import { filledRows } from "../empty-rows";
import { placeOf, positionOf } from "../place";
import { recurs } from "../header";
import { readingsOf } from "../reading";
import { hasNumberAt, isLabel, readingAt, textAt, type Series, type RowSpan } from "../series";
import { evidenceIn } from "../two-ways";
import { grandTotalAmong } from "./grand-total";
import { confirmedTotals } from "./labelled";
import { isCalledGrandTotal, labelledRows, type LabelledRow } from "./labels";
import { statisticRows } from "./statistics";
import { FEWEST_ROWS } from "./tally";
import { unlabelledFoot, unlabelledSubtotals } from "./unlabelled";

/** A total, an average and one more line. */
const MOST_UNLABELLED_ROWS = 3;
/** What is written under a table takes fewer rows than this. */
const MOST_FOOT_ROWS = 15;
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

/** A test of whether a row is far larger, in some column, than every row of the span but the `others`. */
function dwarfs(columns: Float64Array[], { from, to }: RowSpan, others: number[]): (row: number) => boolean {
  const largest = columns.map((values) =>
    without(values, others)
      .subarray(from, to)
      .reduce((most, value) => (Math.abs(value) > most ? Math.abs(value) : most), 0),
  );
  return (row) => columns.some((values, at) => largest[at] > 0 && Math.abs(values[row]) > DWARFING * largest[at]);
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
  const isLarge = dwarfs(columns, { from, to }, others);
  return suspects.filter(({ row }) => isLarge(row));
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

function labelledTotals(
  series: Series[],
  labelled: LabelledRow[],
  span: RowSpan,
  hiddenRows: number[],
  options: DataOptions,
): number[] {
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

function statistics(series: Series[], span: RowSpan, known: number[], options: DataOptions): number[] {
  const totals = new Set(known);
  const foot = filledRows(series, span, MOST_FOOT_ROWS, -1).filter(
    (row) => !totals.has(row) && hasNumberAt(series, row),
  );
  return statisticRows(series, foot, (row) =>
    numericIn(series, [row], options).map((values) => ({
      value: values[row],
      above: without(values, known)
        .subarray(span.from, row)
        .filter((value) => !Number.isNaN(value)),
    })),
  );
}

function refuseRowsUnder(series: Series[], total: number, next: number): never {
  const label = series.find((cells) => isLabel(readingAt(cells, next)));
  const called = label ? `, starting with ${quote(textAt(label, next))}` : "";
  refuse(
    "rows-under-total",
    `There is a total of all the rows above it in ${positionOf(series[0], total)}, and more numbers follow it${called}.`,
    "Add totals=drop to leave them out, or move the total under them if they are data.",
    {
      place: placeOf(label ?? series[0], next),
      fixes: [{ label: "Leave out the total and all under it", options: { totals: "drop" } }],
    },
  );
}

/**
 * A grand total and whatever follows it. A sum that is not called so may be the first group's, so the rows under it
 * are data, unless no other total follows and one of them is far too large.
 */
function fromGrandTotal(
  series: Series[],
  span: RowSpan,
  labelled: LabelledRow[],
  known: number[],
  options: DataOptions,
): number[] {
  const totals = new Set(known);
  const called = labelled.filter((each) => totals.has(each.row) && isCalledGrandTotal(each)).map(({ row }) => row);
  const rows = called.length > 0 ? called.slice(-1) : filledRows(series, span, MOST_FOOT_ROWS, -1).slice(1).reverse();
  const columns = numericIn(series, rows, options);
  const total = grandTotalAmong(columns, rows, span, known);
  if (total === undefined) return [];
  const rest = filledRows(series, { from: total, to: span.to }, Infinity, 1);
  const figures = rest.slice(1).filter((row) => !totals.has(row) && hasNumberAt(series, row));
  if (figures.length === 0 || (called.length > 0 && figures.length < MOST_FOOT_ROWS)) return rest;
  const tests = columns.map((values) => dwarfs([values], { from: span.from, to: total }, known));
  const isLarge = (row: number) => 2 * tests.filter((test) => test(row)).length >= tests.length;
  if (called.length === 0 && (known.some((row) => row > total) || !figures.some(isLarge))) return [];
  return options.totals === "drop" ? rest : refuseRowsUnder(series, total, figures[0]);
}

const ascending = (...lists: number[][]): number[] => [...new Set(lists.flat())].sort((a, b) => a - b);

/** The rows of `span` that sum up other rows, or that follow a grand total. */
export function findTotals(series: Series[], span: RowSpan, hiddenRows: number[], options: DataOptions): number[] {
  if (options.totals === "keep") return [];
  const labelled = labelledRows(series, span);
  const named = labelledTotals(series, labelled, span, hiddenRows, options);
  const sums = ascending(named, unlabelledTotals(series, span, named, options));
  const known = ascending(sums, statistics(series, span, sums, options));
  return ascending(known, fromGrandTotal(series, span, labelled, known, options));
}
