import { DAYS_FROM_1900_TO_1904 } from "../../core/data/dates";
import type { CellInput } from "./grid";
import { demand } from "./remote";

const LONGEST_TEXT = 32_767;
const LONGEST_FORMULA = 8_192;
const DAY = 86_400_000;
const ERROR = /^#(N\/A|VALUE!|REF!|DIV\/0!|NUM!|NAME\?|NULL!)$/i;
const NUMBER = /^[-+]?\$?(\d[\d,]*\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** The serial number of a day in the 1900 system, from March 1900 on. */
export const hostSerial = (year: number, month: number, day: number): number =>
  (Date.UTC(year, month - 1, day) - Date.UTC(1899, 11, 30)) / DAY;

export const ISO_DATE = /^(\d{4})-(\d\d?)-(\d\d?)$/;

const plainNumber = (text: string) => (NUMBER.test(text) ? Number(text.replace(/[$,]/g, "")) : NaN);

/** How an en-US Excel reads text that looks like a number, a date or a time. */
const READINGS: [RegExp, (...parts: string[]) => number][] = [
  [/^(.+)%$/, (share) => plainNumber(share) / 100],
  [/^\((.+)\)$/, (amount) => -plainNumber(amount)],
  [ISO_DATE, (year, month, day) => hostSerial(+year, +month, +day)],
  [
    /^(\d\d?)[/-](\d\d?)(?:[/-](\d{4}))?$/,
    (month, day, year) => hostSerial(+(year ?? new Date().getFullYear()), +month, +day),
  ],
  [/^(\d\d?):(\d\d?)$/, (hours, minutes) => (+hours + +minutes / 60) / 24],
  [/^(.+)$/, plainNumber],
];

function checkedFormula(formula: string): CellInput {
  const bare = formula.replace(/"[^"]*"|'[^']*'/g, "");
  const isBalanced = !bare.includes('"') && bare.split("(").length === bare.split(")").length;
  const longestString = Math.max(0, ...(formula.match(/"(?:[^"]|"")*"/g) ?? []).map((text) => text.length - 2));
  demand(isBalanced && formula.length <= LONGEST_FORMULA && longestString <= 255, `Excel cannot read ${formula}`);
  return { formula };
}

/** What a cell holds after `text` is written to it through the API, which reads it as if it were typed. */
export function typedInput(text: string, uses1904Dates = false): CellInput {
  if (text === "") return null;
  demand(text.replace(/^'/, "").length <= LONGEST_TEXT, "A cell holds at most 32,767 characters.");
  if (text.startsWith("'")) return text.slice(1);
  const trimmed = text.trim();
  const shift = uses1904Dates && ISO_DATE.test(trimmed) ? DAYS_FROM_1900_TO_1904 : 0;
  for (const [pattern, read] of READINGS) {
    const parts = pattern.exec(trimmed)?.slice(1);
    if (parts && Number.isFinite(read(...parts))) return read(...parts) - shift;
  }
  if (/^[=+-]./s.test(text)) return checkedFormula(text.startsWith("=") ? text : `=${text}`);
  if (/^(true|false)$/i.test(trimmed)) return trimmed.toLowerCase() === "true";
  return ERROR.test(trimmed) ? { error: trimmed.toUpperCase() } : text;
}
