// What the spacing of a series' times implies: the times to come, their names, and the cycles that it may have.
import { calendarDate, isoDate, MONTHS, serialOf } from "../../core/data/dates";
import type { Clock } from "../../core/design/clock";

/** Something that comes round: a year, a week or a day. */
export interface Recurrence {
  name: "year" | "week" | "day" | "periods";
  /** How many periods it takes. */
  length: number;
  /** How many times it has come round by then. */
  turns(time: number): number;
}

export interface Calendar {
  /** The time of the period after. */
  next(time: number): number;
  label(time: number): string | number;
  /** The longest first. */
  cycles: Recurrence[];
}

const DAYS_PER_YEAR = 365.25;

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
  return { next, label, cycles: [{ name: "year", length: 12 / step, turns: (time) => tick(time) / 12 }] };
}

/** @param last A time of the series. */
export function calendarOf(clock: Clock, last: number, isDated: boolean): Calendar {
  const { tick, step } = clock;
  if (!isDated) return { next: (time) => time + step, label: (time) => Number(time.toPrecision(12)), cycles: [] };
  const perFourWeeks = tick(last + 28) - tick(last);
  if (perFourWeeks <= 1) return monthly(clock);
  const perDay = perFourWeeks / 28 / step;
  const skipsDays = step === 1 && tick(last + 7) - tick(last) > 1;
  // A day on which the business is shut has the same tick as the day after it.
  const nextOpen = (time: number): number => (tick(time + 2) > tick(time + 1) ? time + 1 : nextOpen(time + 1));
  const every = (name: Recurrence["name"], days: number): Recurrence => ({
    name,
    length: days * perDay,
    turns: (time) => time / days,
  });
  return {
    next: skipsDays ? nextOpen : (time) => time + 1 / perDay,
    label: isoDate,
    cycles: perDay > 1 ? [every("week", 7), every("day", 1)] : [every("year", DAYS_PER_YEAR), every("week", 7)],
  };
}
