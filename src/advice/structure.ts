import type { Table } from "../core/data/table";
import type { KindAdvice } from "./kinds";
import { soundsLikePartOfYear, soundsLikeTime, soundsLikeYear } from "./names";
import type { Summary } from "./summary";

/**
 * How the rows are related. `time` says when each row was observed; it `canOrder` them if it holds numbers or dates,
 * and none of them twice within a series.
 */
export type Structure =
  { kind: "independent" } | ({ kind: "series" } & When) | ({ kind: "panel"; unit: string; units: number } & When);

interface When {
  time: string;
  /** Where `time` is only a part of a year. */
  year?: string;
  canOrder: boolean;
}

type Described = Summary & KindAdvice & { name: string };

interface Candidate extends Described {
  index: number;
}

/** When each row was observed, as one column says it or as a year and a month do together. */
interface Period extends Pick<Candidate, "name" | "distinct" | "present"> {
  year?: string;
  canOrder: boolean;
  isSeries(): boolean;
  /** For each row, a number below `count`; negative where it is missing. */
  coded(): { codes: ArrayLike<number>; count: number };
}

/** Of all the pairs of a unit and a time, the share that a panel has. Department by hire date has far fewer. */
const LEAST_FILL = 0.25;
/** In a small table an amount can differ within each year by chance, so there it must fill nearly every pair. */
const BY_CHANCE = { rows: 100, fill: 0.9 };
/** A row entered twice does not make a panel's rows independent. */
const MOST_REPEATS = 0.02;
const SHORTEST_SERIES = 8;
const MOST_PARTS_OF_YEAR = 53;

export function detectStructure(table: Table, columns: Described[]): Structure {
  const candidates = columns.map((column, index) => ({ ...column, index })).filter(({ distinct }) => distinct > 1);
  const times = candidates.filter(tellsTime);
  const periods = [...times.map((time) => periodOf(table, time)), ...splitPeriods(table, times)];
  const units = candidates.filter((column) => !tellsTime(column) && (column.numbers?.isWhole ?? true));
  // A label is a likelier unit than an amount that happens to be the same for all of a store's rows.
  units.sort((a, b) => Number(a.kind === "number") - Number(b.kind === "number"));
  for (const period of periods.sort((a, b) => b.distinct - a.distinct)) {
    if (period.isSeries()) return { kind: "series", time: period.name, year: period.year, canOrder: period.canOrder };
    for (const unit of units) {
      const panel = asPanel(table, unit, period);
      if (panel) return panel;
    }
  }
  return { kind: "independent" };
}

function periodOf(table: Table, time: Candidate): Period {
  const coded = () => {
    const { codes, levels } = table.categories(time.index);
    return { codes, count: levels.length };
  };
  return { ...time, canOrder: time.numbers !== undefined, isSeries: () => isSeries(table, time), coded };
}

/** Year in one column, and month, quarter or week in another. Neither can order the rows, so the sheet's order must. */
function splitPeriods(table: Table, times: Candidate[]): Period[] {
  const year = times.find(({ name }) => soundsLikeYear(name));
  if (!year) return [];
  const years = table.categories(year.index);
  const parts = times.filter(({ name, distinct }) => soundsLikePartOfYear(name) && distinct <= MOST_PARTS_OF_YEAR);
  return parts.map(({ name, index }) => {
    const { codes: within, levels } = table.categories(index);
    const codes = years.codes.map((code, row) =>
      code < 0 || within[row] < 0 ? -1 : code * levels.length + within[row],
    );
    const known = codes.filter((code) => code >= 0);
    const [present, distinct, count] = [known.length, new Set(known).size, years.levels.length * levels.length];
    const yearOf = (at: number) => Math.floor(known[at] / levels.length);
    const isYearByYear = () => known.filter((_, at) => yearOf(at) !== yearOf(at - 1)).length === year.distinct;
    const isSeries = () => present >= Math.max(SHORTEST_SERIES, count / 2) && distinct === present && isYearByYear();
    return { name, year: year.name, present, distinct, canOrder: false, isSeries, coded: () => ({ codes, count }) };
  });
}

const tellsTime = ({ kind, name, numbers }: Described): boolean =>
  kind === "date" || (soundsLikeTime(name) && (numbers?.isWhole ?? true));

/** Each time occurs once, and mostly one step after the last. Hire dates differ too, but not evenly. */
function isSeries(table: Table, { index, kind, numbers, distinct, present }: Candidate): boolean {
  if (present < SHORTEST_SERIES || distinct < present) return false;
  if (!numbers) return true;
  const { values } = kind === "date" ? table.dates(index) : table.numbers(index);
  const times = values.filter(Number.isFinite).sort();
  const steps = times.subarray(1).map((time, at) => time - times[at]);
  steps.sort();
  const usual = steps[steps.length >> 1];
  // Months differ in length by a tenth, and one step in five between working days is a weekend.
  return steps[0] > 0 && steps.filter((step) => Math.abs(step - usual) <= 0.12 * usual).length >= 0.7 * steps.length;
}

function asPanel(table: Table, unit: Candidate, period: Period): Structure | undefined {
  const rows = Math.min(unit.present, period.present);
  const pairs = unit.distinct * period.distinct;
  const fill = unit.kind === "number" && rows < BY_CHANCE.rows ? BY_CHANCE.fill : LEAST_FILL;
  if (pairs < rows * (1 - MOST_REPEATS) || rows < pairs * fill || rows < 1.5 * unit.distinct) return undefined;
  const repeats = repeatedPairs(table, unit, period);
  if (repeats > rows * MOST_REPEATS) return undefined;
  const canOrder = period.canOrder && repeats === 0;
  return { kind: "panel", time: period.name, year: period.year, canOrder, unit: unit.name, units: unit.distinct };
}

function repeatedPairs(table: Table, { index }: Candidate, period: Period): number {
  const [units, times] = [table.categories(index), period.coded()];
  const seen = new Uint8Array(units.levels.length * times.count);
  let repeats = 0;
  units.codes.forEach((unit, row) => {
    if (unit < 0 || times.codes[row] < 0) return;
    const pair = unit * times.count + times.codes[row];
    repeats += seen[pair];
    seen[pair] = 1;
  });
  return repeats;
}
