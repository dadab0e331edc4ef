// What the spacing of a series' times implies: the times to come, their names, and the cycles that it may have.
import { calendarDate, isoDate, isYear, MONTH_NAMES, MONTHS, serialOf, WEEKDAY_NAMES } from "../../core/data/dates";
import type { Clock } from "../../core/design/clock";
import { DAYS_PER_YEAR } from "../../core/formula/functions";

/** Something that comes round: a year, a week or a day. */
export interface Recurrence {
  name: "year" | "week" | "day" | "periods";
  /** How many periods it takes. */
  length: number;
  /** How many times it has come round by then. */
  turns(time: number): number;
  /** What that point of it is called: `March`, `Friday`. */
  season(time: number): string;
}

/** How far a forecast goes unless it is told. Any other spacing is just a `period`. */
export const USUAL_REACH = { hour: 24, day: 28, week: 13, month: 12, quarter: 4, year: 3, period: 6 };

export type Spacing = keyof typeof USUAL_REACH;

const SPACING_IN_MONTHS: Record<number, Spacing> = { 1: "month", 3: "quarter", 12: "year" };
const SPACING_IN_HOURS: Record<number, Spacing> = { 1: "hour", 24: "day", 168: "week" };

export interface Calendar {
  spacing: Spacing;
  /** The time of the period after. */
  next(time: number): number;
  label(time: number): string | number;
  /** The longest first. */
  cycles: Recurrence[];
}

function monthly({ tick, step }: Clock): Calendar {
  const next = (time: number) => {
    const { year, month, day } = calendarDate(time);
    const first = (later: number) =>
      serialOf(year + Math.floor((month - 1 + later) / 12), ((month - 1 + later) % 12) + 1, 1);
    const end = first(step + 1) - 1;
    return Math.floor(time) + 1 === first(1) ? end : Math.min(first(step) + day - 1, end);
  };
  const label = (time: number) => {
    const { year, month } = calendarDate(time);
    return step % 12 === 0 ? year : step === 3 ? `${year} Q${Math.ceil(month / 3)}` : `${MONTHS[month - 1]} ${year}`;
  };
  const season = (time: number) => {
    const { month } = calendarDate(time);
    return step === 3 ? `Q${Math.ceil(month / 3)}` : MONTH_NAMES[month - 1];
  };
  const year: Recurrence = { name: "year", length: 12 / step, turns: (time) => tick(time) / 12, season };
  return { spacing: SPACING_IN_MONTHS[step] ?? "period", next, label, cycles: [year] };
}

const SEASON_NAMES = {
  year: (time: number) => `Around ${calendarDate(time).day} ${MONTH_NAMES[calendarDate(time).month - 1]}`,
  week: (time: number) => WEEKDAY_NAMES[calendarDate(time).weekday],
  day: (time: number) => `${Math.round(24 * (time % 1))}:00`,
};

/** @param last A time of the series. */
export function calendarOf(clock: Clock, last: number, isDated: boolean): Calendar {
  const { tick, step } = clock;
  if (!isDated) {
    const spacing = step === 1 && isYear(last) ? "year" : "period";
    return { spacing, next: (time) => time + step, label: (time) => Number(time.toPrecision(12)), cycles: [] };
  }
  const perFourWeeks = tick(last + 28) - tick(last);
  if (perFourWeeks <= 1) return monthly(clock);
  const perDay = perFourWeeks / 28 / step;
  const skipsDays = step === 1 && tick(last + 7) - tick(last) > 1;
  // A day on which the business is shut has the same tick as the day after it.
  const nextOpen = (time: number): number => (tick(time + 2) > tick(time + 1) ? time + 1 : nextOpen(time + 1));
  const every = (name: keyof typeof SEASON_NAMES, days: number): Recurrence => ({
    name,
    length: days * perDay,
    turns: (time) => time / days,
    season: SEASON_NAMES[name],
  });
  return {
    spacing: skipsDays ? "day" : (SPACING_IN_HOURS[Math.round(24 / perDay)] ?? "period"),
    next: skipsDays ? nextOpen : (time) => time + 1 / perDay,
    label: isoDate,
    cycles: perDay > 1 ? [every("week", 7), every("day", 1)] : [every("year", DAYS_PER_YEAR), every("week", 7)],
  };
}
