import type { CellColumn, Mark } from "./cells";
import { readDate, readPeriod } from "./date-text";
import { monthIndex, weekdayIndex } from "./dates";
import { isCurrency, isCurrencyDash, isMeasure, readNumber } from "./number-text";
import { eitherWay, type TwoWays } from "./two-ways";

export type ReadingKind =
  /** Missing wherever it stands: spaces, `#N/A`, `N/A`. */
  | "missing"
  /** Missing among numbers, and a level among texts: `NA`, `.`, `null`. */
  | "gap"
  /** A gap, or the 0 of accounts. */
  | "dash"
  | "error"
  | "boolean"
  | "number"
  /** Digits that a number would spoil: leading zeros, or more than Excel keeps. */
  | "code"
  | "date"
  /** A week, a month, a quarter or a financial year: a label, unless dates are asked for. */
  | "period"
  /** A number with a unit. */
  | "measure"
  | "text";

/** What a mark says by itself. What it means is settled with the rest of its column. */
export interface Reading {
  kind: ReadingKind;
  values: TwoWays;
  /** The sign or code of a number's currency, or that a dash came with one. */
  currency?: string;
}

const valueless = (kind: ReadingKind): Reading => ({ kind, values: eitherWay(NaN) });
export const MISSING = valueless("missing");
const [GAP, DASH, ERROR, MEASURE, TEXT] = (["gap", "dash", "error", "measure", "text"] as const).map(valueless);
const [FALSE, TRUE] = [0, 1].map((value): Reading => ({ kind: "boolean", values: eitherWay(value) }));

const alike = (reading: Reading, words: string[]) => words.map((word) => [word, reading] as const);
const WORDS = new Map([
  ...alike(MISSING, ["", "#n/a", "n/a"]),
  ...alike(GAP, ["na", "n.a.", "n.d.", "n/d", "k.a.", ".", "..", "...", "…", ":", "null", "nan"]),
  ...alike(DASH, ["-", "--", "---"]),
  // Pasted as values through a text file, an error is only its spelling.
  ...alike(ERROR, ["#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"]),
  ...alike(FALSE, ["false"]),
  ...alike(TRUE, ["true"]),
]);

const CODE = /^(?:0\d+|\d{16,})$/;
/** No number or date is longer, and the bound keeps every pattern quick on any text. */
const LONGEST_VALUE = 64;

/** Without outer spaces and invisible marks, and with one kind of space. */
export const tidy = (text: string): string =>
  text
    .replace(/[\u200b\u200e\u200f\ufeff]|(?!\s)\p{Cc}/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/** East Asian keyboards type a wide twin of each letter, digit and sign. */
export const narrowed = (text: string): string =>
  text.replace(/[\uff01-\uff5e\uffe0-\uffe6]+/g, (wide) => wide.normalize("NFKC"));

function readDigits(text: string): Reading {
  const number = readNumber(text);
  if (number) return { kind: CODE.test(text) ? "code" : "number", ...number };
  const date = readDate(text);
  if (date) return { kind: "date", values: date };
  const period = readPeriod(text);
  if (!Number.isNaN(period)) return { kind: "period", values: eitherWay(period) };
  return isMeasure(text) ? MEASURE : TEXT;
}

/** `Customer 17`, `INV-0042`: a first word that no number or date starts with. It spares a million identifiers the patterns. */
function isNumberedName(text: string): boolean {
  const word = /^([a-z]{3,})[ _#-]*\d/i.exec(text)?.[1];
  return word !== undefined && monthIndex(word) < 0 && weekdayIndex(word) < 0 && !isCurrency(word);
}

export function readMark(mark: Mark): Reading {
  if (typeof mark === "boolean") return mark ? TRUE : FALSE;
  if (typeof mark === "object") return mark.error === "#N/A" ? MISSING : ERROR;
  if (isNumberedName(mark)) return TEXT;
  const text = narrowed(tidy(mark)).replace(/[\u2010-\u2014\u2212]/g, "-");
  if (text.length > LONGEST_VALUE) return TEXT;
  const word = WORDS.get(text.toLowerCase());
  if (word) return word;
  if (/\d/.test(text)) return readDigits(text);
  return isCurrencyDash(text) ? { ...DASH, currency: text.replace("-", "").trim() } : TEXT;
}

const known = new WeakMap<Mark[], Reading[]>();

/** A reading for each of the column's distinct marks, made once however often the cells are read. */
export function readingsOf({ marks }: CellColumn): Reading[] {
  let readings = known.get(marks);
  if (!readings) known.set(marks, (readings = marks.map(readMark)));
  return readings;
}

/** A mark as the sheet shows it. */
export function markText(mark: Mark): string {
  if (typeof mark === "object") return mark.error;
  return typeof mark === "boolean" ? String(mark).toUpperCase() : tidy(mark);
}

/** To the 15 digits that Excel shows, so that 0.1 + 0.2 and 0.3 are one label. */
export const asShown = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));

export const numberLabel = (value: number): string => String(asShown(value));
