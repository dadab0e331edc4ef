// Dates and periods as a reader would say them.
import { calendarDate, LAST_YEAR, MONTH_NAMES } from "../core/data/dates";
import type { Model } from "../core/model/model";
import { quantilesOf } from "../core/numeric/summaries";
import { fold } from "../core/text";

/** The fewest and the most days in each. */
const PERIODS = { day: [1, 1], week: [7, 7], month: [28, 31], quarter: [89, 92], year: [365, 366] };

export type PeriodName = keyof typeof PERIODS;

/** What the rows of a series are, if they have dates that show it. */
export function periodOf({ scope, sample: { rows } }: Model): PeriodName | undefined {
  const { times } = scope.ordering;
  if (!times || times[rows[0]] <= LAST_YEAR) return undefined;
  const [step] = quantilesOf(rows.length - 1, (at) => times[rows[at + 1]] - times[rows[at]], [0.5]);
  return (Object.keys(PERIODS) as PeriodName[]).find((name) => step >= PERIODS[name][0] && step <= PERIODS[name][1]);
}

/** What a column of numbered or named periods holds, if its header is just that. */
export const periodNamed = (header = ""): PeriodName | undefined =>
  (Object.keys(PERIODS) as PeriodName[]).find((name) => name === fold(header));

/** `3 March 2025`, or `March 2025` for the start of a period that is a month or longer. */
export function dateText(serial: number, period: PeriodName = "day"): string {
  const { year, month, day } = calendarDate(serial);
  const isWholeMonth = day === 1 && PERIODS[period][0] >= PERIODS.month[0];
  return `${isWholeMonth ? "" : `${day} `}${MONTH_NAMES[month - 1]} ${year}`;
}
