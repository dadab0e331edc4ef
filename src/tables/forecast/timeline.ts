// Which column says when each row is, or which two: a year, and a month, quarter or week of it.
import { isoDate, isYear, monthIndex, serialOf, calendarDate } from "../../core/data/dates";
import type { Table } from "../../core/data/table";
import { findRepeat, inOrder, type Ordering, type TimeSeries, timeSeriesOf } from "../../core/design/series";
import { gather, indicesWhere, range, tabulate } from "../../core/numeric/vectors";
import { attempt, refuse } from "../../core/refusal";
import { listed, quote } from "../../core/text";

export interface Timeline {
  columns: string[];
  /** By table row. */
  times: Float64Array;
  isDated: boolean;
}

/** 1950 and 2100: a plain number between them may be a date. */
const [EARLIEST, LATEST] = [18_264, 73_051];

function wholeColumn(table: Table, name: string): Timeline {
  const { values, holds } = table.dates(table.indexOf(name));
  return { columns: [name], times: values, isDated: holds === "dates" };
}

/** The first day of each row's month, quarter or week, as a function of its year. */
function partOfYear(table: Table, name: string): ((year: number, row: number) => number) | undefined {
  const read = attempt(() => table.categories(table.indexOf(name))).value;
  if (!read) return undefined;
  const { levels, codes } = read;
  const parts = levels.map((level) => monthIndex(level) + 1 || Number(/^(?:[MQW] ?)?(\d\d?)$/i.exec(level)?.[1]));
  if (!parts.every((part) => part >= 1 && part <= 53)) return undefined;
  const { max } = range(parts);
  if (max <= 12) {
    const months = max <= 4 && monthIndex(levels[0]) < 0 ? 3 : 1;
    return (year, row) => serialOf(year, months * (parts[codes[row]] - 1) + 1, 1);
  }
  // The first week is the one that holds 4 January.
  const firstMonday = (year: number) => serialOf(year, 1, 4) - calendarDate(serialOf(year, 1, 4)).weekday;
  return (year, row) => firstMonday(year) + 7 * (parts[codes[row]] - 1);
}

/** The likelier kinds first: dates, a year with a part of it, years, and numbered periods. */
function candidates(table: Table, names: string[], rows: Int32Array): Timeline[][] {
  const singles = names.flatMap((name) => attempt(() => wholeColumn(table, name)).value ?? []);
  const all = (test: (time: number) => boolean) => (one: Timeline) =>
    gather(one.times, rows).every((time) => Number.isNaN(time) || test(time));
  const isDate = (one: Timeline) =>
    one.isDated &&
    (all((time) => time >= EARLIEST && time < LATEST)(one) ||
      !attempt(() => table.numbers(table.indexOf(one.columns[0]))).value);
  const years = singles.filter(all(isYear));
  const pairs = years.flatMap(({ columns: [year], times }) =>
    names.flatMap((name) => {
      const start = partOfYear(table, name);
      return start
        ? { columns: [year, name], times: tabulate(times.length, (row) => start(times[row], row)), isDated: true }
        : [];
    }),
  );
  return [
    singles.filter(isDate),
    pairs,
    years,
    singles.filter(({ isDated }) => !isDated).filter(all(Number.isInteger)),
  ];
}

/** Most rows follow the one before by one period. */
const isRegular = ({ periods }: TimeSeries, units: number): boolean =>
  2 * indicesWhere(periods.length, (at) => periods[at] - periods[at - 1] === 1).length >=
  Math.max(1, periods.length - units);

/** A financial year turns at another month, so its year and month do not give the order of the rows. */
function checkYearTurns({ columns, times }: Timeline, rows: Int32Array): void {
  const steps = Array.from(rows.subarray(1), (row, at) => times[row] - times[rows[at]]);
  const count = (low: number, high: number) => steps.filter((step) => step >= low && step <= high).length;
  if (columns.length === 1 || count(393, 397) === 0 || count(-335, -334) === 0 || count(28, 31) < steps.length / 2)
    return;
  refuse(
    "forecast-time",
    `${quote(columns[0])} does not turn in January.`,
    "Add a column of dates, and name it in time=.",
  );
}

interface Search {
  /** The rows with an outcome. */
  rows: Int32Array;
  panels: Ordering["panels"];
  /** The column that `time=` names. */
  named?: string;
  /** Columns that are something else. */
  apart: string[];
}

export function findTimeline(table: Table, { rows, panels, named, apart }: Search): Timeline {
  const units = panels ? new Set(Array.from(rows, (row) => panels[row])).size : 1;
  const found = candidates(
    table,
    table.names.filter((name) => !apart.includes(name)),
    rows,
  );
  const own = named === undefined ? undefined : attempt(() => wholeColumn(table, named)).value;
  const kinds =
    named === undefined ? found : [found[1].filter(({ columns }) => columns.includes(named)), own ? [own] : []];
  const ordered = ({ times }: Timeline) => inOrder(rows, { times, panels });
  const repeatIn = (one: Timeline) => findRepeat(ordered(one), { times: one.times, panels });
  const isSeries = (one: Timeline) =>
    repeatIn(one) < 0 && isRegular(timeSeriesOf(ordered(one), { times: one.times, panels }), units);

  // Beside dates that repeat, a column that merely numbers the rows is no time.
  const hasCalendar =
    named === undefined &&
    found
      .slice(0, 3)
      .flat()
      .some((one) => repeatIn(one) >= 0 && range(one.times).max > range(one.times).min);
  const fitting =
    kinds
      .slice(0, hasCalendar ? 3 : undefined)
      .map((kind) => kind.filter(isSeries))
      .find((kind) => kind.length > 0) ?? [];
  if (fitting.length > 1) {
    const names = listed(
      fitting.map(({ columns }) => quote(columns.at(-1)!)),
      "or",
    );
    refuse("forecast-time", `The time could be ${names}.`, "Name one of them in time=.");
  }
  if (fitting.length === 1) {
    checkYearTurns(fitting[0], rows);
    return fitting[0];
  }
  const nearest =
    named === undefined ? found.slice(0, 3).flat().at(0) : (kinds.flat().at(0) ?? wholeColumn(table, named));
  if (!nearest)
    refuse(
      "forecast-time",
      "No column says which period each row is.",
      "Add one of dates, such as 2025-01, or name it in time=.",
    );
  const [subject, repeat] = [quote(nearest.columns.join(" with ")), repeatIn(nearest)];
  if (repeat < 0)
    refuse("forecast-time", `${subject} does not move in even steps.`, "Add the rows up by day, week or month first.");
  const [first, second] = ordered(nearest).subarray(repeat - 1);
  const shown = nearest.isDated ? isoDate(nearest.times[first]) : nearest.times[first];
  return refuse(
    "repeated-time",
    `${subject} is ${shown} in both row ${table.rowNumber(first)} and row ${table.rowNumber(second)}, so the rows are not one series.`,
    "Remove the repeated row, or name the column that tells the series apart, as in panel=Store.",
    { place: table.place(second, table.indexOf(nearest.columns[0])) },
  );
}
