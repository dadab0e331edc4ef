import type { ColumnAnswers } from "../answers";
import { readDateKey, readWeekKey } from "../date-text";
import { calendarDate, DAYS_FROM_1900_TO_1904, LAST_YEAR, MONTHS } from "../dates";
import type { NumberColumn } from "../table";
import { evidenceIn, type Way } from "../two-ways";
import { asCategories, refuseStrays } from "./kind";
import type { Survey } from "./survey";

const ORDERS = ["dmy", "mdy"] as const;

function inWords(serial: number): string {
  const { year, month, day } = calendarDate(serial);
  return `${day} ${MONTHS[month - 1]} ${year}`;
}

function dateWay(survey: Survey, texts: number[]): Way {
  const { dateOrder } = survey.answers;
  const evidence = evidenceIn(texts, (code) => survey.readings[code].values);
  if ("shown" in evidence) return evidence.shown;
  if ("clash" in evidence) {
    const [dayFirst, monthFirst] = evidence.clash;
    const cause = `has the day first in ${survey.example(dayFirst)} but the month first in ${survey.example(monthFirst)}.`;
    survey.refuse("date-clash", monthFirst, cause, "Write them all in one way, such as 2025-01-31.");
  }
  if (dateOrder) return dateOrder === "dmy" ? 0 : 1;
  const days = survey.readings[evidence.doubt].values.map(inWords);
  return survey.refuse(
    "date-doubt",
    evidence.doubt,
    `has dates kept as text, and ${survey.example(evidence.doubt)} could be ${days[0]} or ${days[1]}.`,
    `Add ${survey.typed("dates", "dmy")} if the day comes first, or ${survey.typed("dates", "mdy")} if the month does.`,
    [
      ...ORDERS.map((choice, way) => ({ label: `It is ${days[way]}`, options: { dates: survey.answer(choice) } })),
      asCategories(survey),
    ],
  );
}

/**
 * Opening a day-first file in a month-first Excel (or the reverse) turns 02/01 into the wrong date and leaves 13/01 as
 * text. The sign is that every text has a day past the 12th, and no real date has.
 */
function checkNotSwapped(survey: Survey, serials: Float64Array, texts: number[]): void {
  const isPast12 = (code: number) => survey.readings[code].values.some(Number.isNaN);
  if (texts.length < 2 || !texts.every(isPast12)) return;
  const dates = serials.filter((serial) => !Number.isNaN(serial));
  if (dates.length < 2 || dates.some((serial) => calendarDate(serial).day > 12)) return;
  survey.refuse(
    "dates-swapped",
    texts[0],
    `has real dates up to the 12th of a month and text for later days, such as ${survey.example(texts[0])}, so Excel has probably swapped day and month.`,
    "Import the file again with the right order of day and month.",
  );
}

/** Numbers as serials of the 1900 system: a database writes 20240131, 202401 or, for a week, 202437. Undefined for years or counts. */
function asSerials(numbers: Float64Array, { isFrom1904 }: ColumnAnswers): Float64Array | undefined {
  if (!numbers.some((value) => value > LAST_YEAR)) return undefined;
  const readKey = [readDateKey, readWeekKey].find((read) =>
    numbers.every((value) => Number.isNaN(value) || read(value) > 0),
  );
  if (readKey) return numbers.map(readKey);
  return isFrom1904 ? numbers.map((value) => value + DAYS_FROM_1900_TO_1904) : numbers;
}

/** Takes a column of numbers for dates, if they can be. */
export function numbersAsDates(column: NumberColumn, answers: ColumnAnswers): NumberColumn {
  const values = asSerials(column.values, answers);
  return values ? { ...column, values, holds: "dates" } : column;
}

/** Reads a column with dates kept as text. */
export function readDates(survey: Survey): NumberColumn {
  const { answers } = survey;
  const texts = survey.marks("date", "period");
  const isTrue = (code: number) => survey.readings[code].values[0] === 1;
  const strays = [...survey.marks("text", "measure", "code", "number"), ...survey.marks("boolean").filter(isTrue)];
  if (strays.length > 0 && !answers.dropsText) refuseStrays(survey, strays, "dates");
  const way = dateWay(survey, texts);
  const serials = asSerials(survey.numbers, answers) ?? survey.numbers;
  checkNotSwapped(survey, serials, texts);
  const values = survey.withValues(texts, (reading) => reading.values[way], serials);
  return { kind: "number", name: survey.name, values, holds: "dates", errors: survey.errors() };
}
