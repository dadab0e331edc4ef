// Without time=, what looks back follows the sheet's order. That is refused where the table shows it to be wrong.
import { isYear, LAST_YEAR, monthIndex, serialOf, weekdayIndex } from "../data/dates";
import type { CategoryColumn, Table } from "../data/table";
import { type Expression, labelOf, looksBack } from "../formula/expression";
import { gather, range } from "../numeric/vectors";
import type { Options } from "../options/options";
import { attempt, refuse } from "../refusal";
import { quote } from "../text";
import type { Scope } from "./scope";
import { continues, inOrder } from "./series";

const LIKELY_DATES = { from: serialOf(1950, 1, 1), to: serialOf(2100, 1, 1) };
/** In days: up to a day, one or two weeks, a month, a quarter, a year. */
const CALENDAR_STEPS = [
  [0, 1],
  [7, 7],
  [14, 14],
  [28, 31],
  [89, 92],
  [364, 366],
];

/** A function gets dates as bare numbers. They are known by their size, and by their steps or their header. */
function looksDated(name: string, values: Float64Array): boolean {
  const { min, max } = range(values);
  const areYears = values.every((value) => Number.isNaN(value) || isYear(value));
  if (!areYears && (min < LIKELY_DATES.from || max > LIKELY_DATES.to)) return false;
  if ((areYears ? /^year$/i : /date(\b|_)/i).test(name)) return true;
  const distinct = Float64Array.from(new Set(values)).filter(Number.isFinite).sort();
  const gaps = distinct.subarray(1).map((value, at) => value - distinct[at]);
  return (areYears ? [[1, 1]] : CALENDAR_STEPS).some(
    ([least, most]) => gaps.filter((gap) => gap >= least && gap <= most).length >= Math.max(2, 0.7 * gaps.length),
  );
}

/** Each column of dates, with the first of the rows that goes back in time and the first that stands still. */
function timelines(table: Table, rows: Int32Array, panels?: Int32Array) {
  return table.names.flatMap((name, index) => {
    const [own, dates] = [attempt(() => table.column(index)).value, attempt(() => table.dates(index)).value];
    if (!own || !dates) return [];
    const { values } = dates;
    const dated = rows.filter((row) => !Number.isNaN(values[row]));
    const isSpelt = own.kind === "category" || own.holds === "dates";
    if (dated.length <= rows.length / 2 || !(isSpelt || looksDated(name, gather(values, dated)))) return [];
    const signs = Array.from(dated, (row, at) =>
      continues(dated, at, panels) ? Math.sign(values[row] - values[dated[at - 1]]) : NaN,
    );
    const first = (sign: number): number | undefined => dated[signs.indexOf(sign)];
    return signs.some(Boolean) ? [{ name, index, values, back: first(-1), still: first(0) }] : [];
  });
}

/** Months, weekdays, quarters and years cut up one series, and do not tell several apart. */
const isOfCalendar = ({ levels }: CategoryColumn): boolean =>
  levels.every(
    (level) => monthIndex(level) >= 0 || weekdayIndex(level) >= 0 || /^Q[1-4]$/i.test(level) || isYear(+level),
  );

const hasGroups = (labels: CategoryColumn, rows: Int32Array): boolean =>
  !isOfCalendar(labels) && rows.some((row) => labels.codes[row] !== labels.codes[rows[0]]);

/** A column of text whose levels each have most of the times, and each time once. */
function panelAmong(table: Table, rows: Int32Array, times: Float64Array): string | undefined {
  const timeCount = new Set(gather(times, rows)).size;
  return table.names.find((_, index) => {
    const labels = attempt(() => table.column(index)).value;
    if (labels?.kind !== "category" || !hasGroups(labels, rows)) return false;
    const cells = new Set(Array.from(rows, (row) => `${labels.codes[row]} ${times[row]}`)).size;
    return cells === rows.length && 2 * cells > timeCount * new Set(rows.map((row) => labels.codes[row])).size;
  });
}

/** @param variables All that the model reads. */
export function checkSheetOrder(table: Table, { mask, ordering }: Scope, variables: Expression[], options: Options) {
  const looking = variables.find(looksBack);
  if (!looking || ordering.times) return;
  const rows = inOrder(mask.rows, ordering);
  const lines = timelines(table, rows, ordering.panels);
  if (lines.some(({ back, still }) => back === undefined && still === undefined)) return;

  // One column of dates in order is enough, but years in order say nothing of the dates within them.
  const finer = lines.filter(({ values }) => values.some((value) => value > LAST_YEAR));
  const telling = finer.length > 0 ? finer : lines;
  const line = telling.find(({ back }) => back === undefined) ?? telling.at(0);
  const named = [options.absorb ?? [], options.cluster ?? []].flat();
  const panel = ordering.panels
    ? undefined
    : (named.find((name) => hasGroups(table.categories(table.indexOf(name)), rows)) ??
      (line && panelAmong(table, rows, line.values)));
  const label = labelOf(looking);
  if (panel !== undefined) {
    const time = line?.back === undefined ? undefined : line.name;
    refuse(
      "series-unclear",
      `${label} would take its earlier values from the rows above, which may belong to another ${quote(panel)}.`,
      `If each has a series of its own, add panel=${panel}${time ? `; time=${time}` : ""}. If all the rows are one series, name the column that orders them in time=.`,
      { fixes: [{ label: `Each ${panel} has its own series`, options: time ? { panel, time } : { panel } }] },
    );
  }
  if (line?.back === undefined) return;
  refuse(
    "series-unclear",
    `${label} would take its earlier values from the rows above, but ${quote(line.name)} goes back in time in row ${table.rowNumber(line.back)}.`,
    `Add time=${line.name}, and panel= too if the rows hold several series.`,
    {
      place: table.place(line.back, line.index),
      fixes: [{ label: `Put the rows in order of ${line.name}`, options: { time: line.name } }],
    },
  );
}
