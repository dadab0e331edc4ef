import { calendarDate, isYear, monthIndex, serialOf, weekdayIndex } from "./dates";
import { eitherWay, isReadable, type TwoWays } from "./two-ways";

/** A zone is ignored: the day and the hour are the ones written. */
const TIME = /[T ](\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$/i;

const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_AND_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9}\.?),?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_AND_DAY = /^([a-z]{3,9}\.?)[-/ ](\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(\d{4}|\d\d)$/i;
/** `1.2.10` is the number of a version or of a section. */
const DOTTED_LABEL = /^(?:\d\.\d\d?|\d\d\.\d)\.\d\d$/;

/** As Excel reads two digits: 30 is 1930, and 29 is 2029. */
const fullYear = (digits: string): number => +digits + (digits.length > 2 ? 0 : +digits < 30 ? 2000 : 1900);

function readDay(text: string): TwoWays {
  let parts = YEAR_FIRST.exec(text);
  if (parts) return eitherWay(serialOf(+parts[1], +parts[3], +parts[4]));
  if ((parts = YEAR_LAST.exec(text)) && !DOTTED_LABEL.test(text)) {
    const year = fullYear(parts[4]);
    return [serialOf(year, +parts[3], +parts[1]), serialOf(year, +parts[1], +parts[3])];
  }
  if ((parts = DAY_AND_NAME.exec(text)))
    return eitherWay(serialOf(fullYear(parts[3]), monthIndex(parts[2]) + 1, +parts[1]));
  if ((parts = NAME_AND_DAY.exec(text)))
    return eitherWay(serialOf(fullYear(parts[3]), monthIndex(parts[1]) + 1, +parts[2]));
  return eitherWay(NaN);
}

function shareOfDay([, hours, minutes, seconds = "0", half]: string[]): number {
  const hour = half ? (+hours % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : +hours;
  return hour < 24 && +minutes < 60 ? (hour * 3600 + +minutes * 60 + +seconds) / 86_400 : NaN;
}

const withoutWeekday = (text: string): string =>
  text.replace(/^([a-z]+\.?),? /i, (whole, word: string) => (weekdayIndex(word) < 0 ? whole : ""));

/** The serial number with the day first, and with the month first. */
export function readDate(text: string): TwoWays | undefined {
  const time = TIME.exec(text);
  const [dayFirst, monthFirst] = readDay(withoutWeekday(time ? text.slice(0, time.index).replace(/,$/, "") : text));
  const share = time ? shareOfDay(time) : 0;
  const values = [dayFirst + share, monthFirst + share] as const;
  return isReadable(values) ? values : undefined;
}

const PERIODS = [
  /^(?<year>\d{4})(?:[-/]|-?M)(?<month>\d\d?)$/i,
  /^(?<month>\d\d?)[-/](?<year>\d{4})$/,
  /^(?<name>[a-z]{3,9}\.?)[-/ ]?(?<year>\d{4})$/i,
  /^(?<year>\d{4})[-/ ](?<name>[a-z]{3,9})$/i,
  /^(?<year>\d{4})[-/ ]?Q(?<quarter>[1-4])$/i,
  /^Q(?<quarter>[1-4])[-/ ]?(?:FY ?)?(?<year>\d{4})$/i,
  /^FY[- ]?(?<year>\d{4}|\d\d)(?:[-/](?:\d\d){1,2})?(?:[-/ ]?Q(?<quarter>[1-4]))?$/i,
  /^(?<year>\d{4})[-/ ]?(?:[CK]?W|Wk) ?(?<week>\d\d?)$/i,
  /^(?:[CK]?W|Wk) ?(?<week>\d\d?)[-/ ](?<year>\d{4})$/i,
];

/** By ISO 8601, in which week 1 holds 4 January. */
function mondayOf(year: number, week: number): number {
  const fourth = serialOf(year, 1, 4);
  return week >= 1 && week <= 53 ? fourth - calendarDate(fourth).weekday + 7 * (week - 1) : NaN;
}

/** The first day of `2024-W07`, `2024-01`, `Jan 2024`, `2024 Q1` or `FY2024`, taken as a calendar year. NaN for any other text. */
export function readPeriod(text: string): number {
  for (const pattern of PERIODS) {
    const { year: digits = "", month = "1", name, quarter, week } = pattern.exec(text)?.groups ?? {};
    const year = fullYear(digits);
    if (!digits || !isYear(year)) continue;
    if (week) return mondayOf(year, +week);
    return serialOf(year, name ? monthIndex(name) + 1 : quarter ? 3 * +quarter - 2 : +month, 1);
  }
  return NaN;
}

/** A date that a database wrote as one number, 20240131 or 202401. NaN for any other number. */
export function readDateKey(key: number): number {
  const digits = key < 1e6 ? 100 * key + 1 : key;
  const year = Math.floor(digits / 10_000);
  return isYear(year) ? serialOf(year, Math.floor(digits / 100) % 100, digits % 100) : NaN;
}

/** The Monday of a week that is written as one number, 202437. NaN for any other number. */
export function readWeekKey(key: number): number {
  const year = Math.floor(key / 100);
  return Number.isInteger(key) && isYear(year) ? mondayOf(year, key % 100) : NaN;
}
