import { DAYS_FROM_1900_TO_1904, isoDate } from "../core/data/dates";
import type { Table } from "../core/data/table";
import type { Options } from "../core/options/options";
import { MINUTES_PER_DAY, showsTime } from "../findings/steps";
import { LARGEST_IN_FULL, numberText, shortNumber } from "./figures";
import { decimalsFor, formatFor, FORMATS } from "./precision";

/** How a column's numbers are spoken of and shown. */
export interface Units {
  /** A value of the column: `$1,200`, `12%`, `2025-03-01`. */
  value(value: number): string;
  /** A difference, with the decimals that suit `like`: `$12.30`, `2.5 percentage points`. */
  difference(value: number, like?: number): string;
  /** The same at the end of an interval, if there it goes without its unit. */
  end?(value: number, like: number): string;
  /** A round difference: `$100`, `1 percentage point`, `30 days`. */
  step(value: number): string;
  /** The number format for values of about this size. */
  format(size: number): string;
}

/** `956 million`: an estimate of that size has no meaning in its last digits. */
function inMillions(value: number, like: number): string | undefined {
  const [unit, word] = Math.abs(like) >= 1e9 ? [1e9, "billion"] : [1e6, "million"];
  return Math.abs(like) >= unit && Math.abs(value) < LARGEST_IN_FULL
    ? `${numberText(value / unit, decimalsFor(like / unit, 3))} ${word}`
    : undefined;
}

function currency(before: string, after: string): Units {
  const signed = (text: string): string => text.replace(/^−?/, (sign) => sign + before) + after;
  const decimals = (size: number): number => (before + after && decimalsFor(size, 3) === 1 ? 2 : decimalsFor(size, 3));
  const literal = (symbol: string): string => (symbol ? `"${symbol}"` : "");
  return {
    value: (value) => signed(before + after ? numberText(value, decimals(value)) : shortNumber(value)),
    difference: (value, like = value) => signed(inMillions(value, like) ?? numberText(value, decimals(like))),
    step: (value) => signed(value >= 1e6 ? inMillions(value, value)!.replace(/\.0+ /, " ") : shortNumber(value)),
    format: (size) => literal(before) + formatFor(size, decimals(size) > decimalsFor(size, 3) ? 4 : 3) + literal(after),
  };
}

export const PLAIN_UNITS = currency("", "");

const withNoun = (text: string, noun: string): string => `${text} ${noun}${text === "1" ? "" : "s"}`;

const points = (value: number, like: number): string =>
  numberText(100 * value, Math.max(1, decimalsFor(100 * like, 2)));

export const SHARE_UNITS: Units = {
  value: (value) => `${shortNumber(100 * value)}%`,
  difference: (value, like = value) => withNoun(points(value, like), "percentage point"),
  end: points,
  step: (value) => withNoun(shortNumber(100 * value), "percentage point"),
  format: (size) => (Math.abs(size) < 0.01 ? "0.000%" : FORMATS.share),
};

export const DATE_UNITS: Units = {
  value: isoDate,
  difference: (value, like) => withNoun(PLAIN_UNITS.difference(value, like), "day"),
  step: (value) => withNoun(shortNumber(value), "day"),
  format: () => FORMATS.date,
};

const minutes = (days: number, like = days): string =>
  withNoun(PLAIN_UNITS.difference(days * MINUTES_PER_DAY, like * MINUTES_PER_DAY), "minute");

const TIME_UNITS: Units = {
  value(days) {
    const seconds = Math.round(Math.abs(days) * MINUTES_PER_DAY * 60);
    const parts = [Math.floor(seconds / 60) % 60, ...(seconds % 60 > 0 ? [seconds % 60] : [])];
    const clock = [Math.floor(seconds / 3600), ...parts.map((part) => String(part).padStart(2, "0"))].join(":");
    return days < 0 ? `−${clock}` : clock;
  },
  difference: minutes,
  step: (days) => withNoun(shortNumber(days * MINUTES_PER_DAY), "minute"),
  format: PLAIN_UNITS.format,
};

/** The units that a number format shows: a currency symbol on either side, a percentage, or hours and minutes. */
export function unitsOfFormat(numberFormat: string): Units {
  // `[$€-407]` is a symbol with a locale, `[$-409]` a locale alone, and `_x` the space that x would take.
  const shown = numberFormat
    .split(";")[0]
    .replace(/\[\$([^\]-]*)[^\]]*\]/g, '"$1"')
    .replace(/\[[^\]]*\]|_./g, "");
  const codes = shown.replace(/"[^"]*"|\\./g, "");
  if (codes.includes("%")) return SHARE_UNITS;
  if (showsTime(codes)) return TIME_UNITS;
  const symbol = /[A-Z]{0,2}\p{Sc}/u.exec(shown);
  if (!symbol) return PLAIN_UNITS;
  return symbol.index < shown.search(/[#0]/) ? currency(symbol[0], "") : currency("", ` ${symbol[0]}`);
}

export function unitsOf(table: Table, name: string): Units {
  const index = table.indexOf(name);
  const display = table.display(index);
  const column = table.column(index);
  if (display?.isDate || (column.kind === "number" && column.holds === "dates")) return DATE_UNITS;
  return unitsOfFormat(display?.numberFormat ?? "");
}

/** What a date's serial number is in the core, less what it is in the workbook. */
export const dateOffset = ({ dates }: Options): number => (dates?.includes("1904") ? DAYS_FROM_1900_TO_1904 : 0);
