export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");
export const WEEKDAY_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

export const MONTHS = MONTH_NAMES.map((name) => name.slice(0, 3));
export const WEEKDAYS = WEEKDAY_NAMES.map((name) => name.slice(0, 3));

/** A number up to this is a year or a month, and no serial number of a date. */
export const LAST_YEAR = 2100;
/** 31 December 9999, the last date that Excel has. */
export const LAST_SERIAL = 2_958_465;
/** What a serial number of the 1904 system lacks. */
export const DAYS_FROM_1900_TO_1904 = 1462;

/** The day from which JavaScript and R count. */
export const SERIAL_OF_1970 = 25_569;
const MS_PER_DAY = 86_400_000;

export const isYear = (value: number): boolean => Number.isInteger(value) && value >= 1900 && value <= LAST_YEAR;

interface CalendarDate {
  year: number;
  /** From 1. */
  month: number;
  day: number;
  /** 0 is Monday. */
  weekday: number;
}

/** To the nearest second, as Excel shows a time. Always in UTC, so the machine's time zone plays no part. */
const momentOf = (serial: number): Date => new Date(Math.round(((serial - SERIAL_OF_1970) * MS_PER_DAY) / 1000) * 1000);

export function calendarDate(serial: number): CalendarDate {
  const moment = momentOf(serial);
  return {
    year: moment.getUTCFullYear(),
    month: moment.getUTCMonth() + 1,
    day: moment.getUTCDate(),
    weekday: (moment.getUTCDay() + 6) % 7,
  };
}

/** `2025-01-06`, or `2025-01-06 08:30:00` with a time of day. A number that is no date stays a number. */
export function isoDate(serial: number): string {
  if (!(Math.abs(serial) <= LAST_SERIAL)) return String(serial);
  const [day, time] = momentOf(serial).toISOString().split(/[T.]/);
  return time === "00:00:00" ? day : `${day} ${time}`;
}

/** NaN if the calendar has no such day. */
export function serialOf(year: number, month: number, day: number): number {
  const serial = Date.UTC(year, month - 1, day) / MS_PER_DAY + SERIAL_OF_1970;
  const found = calendarDate(serial);
  return found.year === year && found.month === month && found.day === day ? serial : NaN;
}

/** A name may be cut anywhere after three letters, with or without a full stop: `sep`, `Sept.`, `Tues`. */
function finderOf(names: string[]): (text: string) => number {
  const cuts = (name: string) => Array.from(name.slice(2), (_, extra) => name.toLowerCase().slice(0, 3 + extra));
  const positions = new Map(names.flatMap((name, position) => cuts(name).map((cut) => [cut, position] as const)));
  return (text) => positions.get(text.toLowerCase().replace(/\.$/, "")) ?? -1;
}

/** From 0; -1 if the text names no month. */
export const monthIndex = finderOf(MONTH_NAMES);

/** From 0 for Monday; -1 if the text names no weekday. */
export const weekdayIndex = finderOf(WEEKDAY_NAMES);
