// Rows in time order, within panels: what lags, Newey-West errors and the serial tests follow.
import type { History } from "../formula/source";
import { findClock, type Clock, type Interval } from "./clock";

/** More periods than any lag can span. It separates one series from the next. */
const BREAK = 2 ** 22;

/** Each row's period, ascending. Rows of different series lie too far apart to be linked. */
export type Periods = Float64Array;

export interface TimeSeries {
  /** By panel, and then by time or sheet order. */
  rows: Int32Array;
  periods: Periods;
  clock?: Clock;
}

export interface Ordering {
  /** By source row. */
  times?: Float64Array;
  panels?: Int32Array;
}

/** Sorts the rows that have a time and a panel. */
export function inOrder(rows: Int32Array, { times, panels }: Ordering): Int32Array {
  if (!times && !panels) return rows;
  return rows
    .filter((row) => !(times && Number.isNaN(times[row])) && !(panels && panels[row] < 0))
    .sort((a, b) => (panels ? panels[a] - panels[b] : 0) || (times ? times[a] - times[b] : 0) || a - b);
}

export const continues = (rows: Int32Array, at: number, panels?: Int32Array): boolean =>
  at > 0 && (!panels || panels[rows[at]] === panels[rows[at - 1]]);

/** The position among ordered rows of the first that has the same time as the one before it, or −1. */
export const findRepeat = (rows: Int32Array, { times, panels }: Ordering): number =>
  times ? rows.findIndex((row, at) => continues(rows, at, panels) && times[row] === times[rows[at - 1]]) : -1;

function clockFor(rows: Int32Array, times: Float64Array, panels?: Int32Array): Clock {
  const distinct = new Map<number, Set<number>>();
  rows.forEach((row, at) => {
    if (!continues(rows, at, panels)) return;
    const from = times[rows[at - 1]];
    distinct.set(from, (distinct.get(from) ?? new Set<number>()).add(times[row]));
  });
  return findClock([...distinct].flatMap(([from, ends]) => [...ends].map((to): Interval => [from, to])));
}

/** Numbers the periods of ordered rows. A row without a time follows the one before. */
export function timeSeriesOf(rows: Int32Array, { times, panels }: Ordering, knownClock?: Clock): TimeSeries {
  const clock = times && (knownClock ?? clockFor(rows, times, panels));
  const periods = new Float64Array(rows.length);
  for (let at = 1; at < rows.length; at++) {
    const [from, to] = [times?.[rows[at - 1]] ?? NaN, times?.[rows[at]] ?? NaN];
    const steps = clock && !Number.isNaN(to - from) ? Math.round((clock.tick(to) - clock.tick(from)) / clock.step) : 1;
    periods[at] = periods[at - 1] + (continues(rows, at, panels) ? Math.min(steps, BREAK) : BREAK);
  }
  return { rows, periods, clock };
}

/** For each position, the one `lag` periods before it (the last, if several), or −1. */
export function earlierPositions(periods: Periods, lag: number): Int32Array {
  const earlier = new Int32Array(periods.length).fill(-1);
  if (lag >= BREAK) return earlier;
  for (let at = 0, behind = -1; at < periods.length; at++) {
    while (periods[behind + 1] <= periods[at] - lag) behind++;
    if (behind >= 0 && periods[behind] === periods[at] - lag) earlier[at] = behind;
  }
  return earlier;
}

export function historyOf({ rows, periods }: TimeSeries, rowCount: number): History {
  const positions = new Int32Array(rowCount).fill(-1);
  const before = new Int32Array(rows.length);
  rows.forEach((row, at) => {
    const step = periods[at] - periods[at - 1];
    positions[row] = at;
    before[at] = step === 0 ? before[at - 1] : step < BREAK ? at - 1 : -1;
  });
  return { rows, positions, before, periods };
}

/** For each of a source's rows, the row `lag` periods before it, or −1. */
export function earlierRows({ rows, periods }: TimeSeries, lag: number, rowCount: number): Int32Array {
  const earlier = new Int32Array(rowCount).fill(-1);
  earlierPositions(periods, lag).forEach((position, at) => (earlier[rows[at]] = position < 0 ? -1 : rows[position]));
  return earlier;
}
