// Finds the step of a time column: day of business, week, month, quarter, year, or just its smallest gap.
import { calendarDate, LAST_SERIAL, LAST_YEAR } from "../data/dates";

/** Month ends that are moved to a working day can come this close. */
const SHORTEST_MONTH = 25;
/** Serial number 2 is a Monday. */
const MONDAY = 2;
/** Among the days of the week, from 0 for Monday. */
const SATURDAY = 5;

export interface Clock {
  /** A time on a scale on which periods are evenly spaced. */
  tick(time: number): number;
  /** One period, on that scale. */
  step: number;
}

/** A time and the next in the same series. */
export type Interval = [from: number, to: number];

const weekOf = (date: number): number => Math.floor((date - MONDAY) / 7);

function monthOf(date: number): number {
  const { year, month } = calendarDate(date);
  return 12 * year + month;
}

const weekdayOf = (date: number): number => (Math.floor(date) - MONDAY) % 7;

/**
 * Counts only the days of the week that the calendar has. One that never occurs is no day of it, unless the data pass
 * over it just once between Monday and Friday, which is more likely a gap.
 */
function openDays(intervals: Interval[]): Clock["tick"] {
  const seen = new Set(intervals.flat().map(weekdayOf));
  const isOpen = Array.from({ length: 7 }, (_, day) => {
    if (seen.has(day) || day >= SATURDAY) return seen.has(day);
    const passes = intervals.filter(([from, to]) => weekdayOf(from - day) + Math.floor(to) - Math.floor(from) > 7);
    return passes.length < 2;
  });
  const before = Array.from({ length: 8 }, (_, day) => isOpen.slice(0, day).filter(Boolean).length);
  return (date) => before[7] * weekOf(date) + before[weekdayOf(date)];
}

function clockOn(tick: Clock["tick"], intervals: Interval[]): Clock {
  return { tick, step: intervals.reduce((least, [from, to]) => Math.min(least, tick(to) - tick(from)), Infinity) };
}

export function findClock(intervals: Interval[]): Clock {
  const plain = clockOn((time) => time, intervals);
  if (intervals.length === 0) return { ...plain, step: 1 };
  const everyTime = (test: (time: number) => boolean) => intervals.every(([from, to]) => test(from) && test(to));
  if (plain.step < 0.5 || !everyTime((time) => time > LAST_YEAR && time <= LAST_SERIAL)) return plain;

  const days = clockOn(Math.floor, intervals);
  const gaps = intervals.map(([from, to]) => Math.floor(to) - Math.floor(from));
  if (days.step === 0) return plain;
  const open = clockOn(openDays(intervals), intervals);
  if (days.step === 1) return open;

  const months = clockOn(monthOf, intervals);
  const isEven = gaps.every((gap) => gap % days.step === 0);
  // Steps of 28 or 30 days are even in days alone; years and quarters can be even in both.
  if (months.step > 0 && days.step >= SHORTEST_MONTH && !(isEven && days.step < 31)) return months;

  const weeks = clockOn(weekOf, intervals);
  const isWeeklyButForHolidays = weeks.step === 1 && gaps.filter((gap) => gap === 7).length > gaps.length / 2;
  if (isWeeklyButForHolidays) return weeks;
  const unbroken = intervals.filter(([from, to]) => open.tick(to) - open.tick(from) === 1);
  return !isEven && unbroken.length > intervals.length / 2 ? open : days;
}
