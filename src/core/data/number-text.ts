import { isReadable, type TwoWays } from "./two-ways";

interface NumberText {
  /** With a decimal point, and with a decimal comma. */
  values: TwoWays;
  currency?: string;
}

const CURRENCY = /[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|MXN|ZAR|kr\.?|zł|Kč/u;

/** What stands before the digits, the digits with their marks, an exponent, and what stands after. */
const PARTS = /^([^\d.,]*)([.,]?\d(?:[\d.,' ]*\d)?[.,]?)(?:e([+-]?\d+))?(\D*)$/i;

/** Thousands in threes with one mark throughout, or in the Indian manner (12,34,567). */
const GROUPED = /^(?:[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/;
const UNGROUPED = /^\d*\.?\d*$/;

/** The ways to write a sign around `#`. Ledgers put the minus last, and accounts use brackets. */
const SIGNS = new Map([
  ["#", 1],
  ["+#", 1],
  ["-#", -1],
  ["#-", -1],
  ["(#)", -1],
]);

function withDecimalPoint(digits: string, exponent: number, mayBeGrouped: boolean): number {
  if (!UNGROUPED.test(digits) && !(mayBeGrouped && GROUPED.test(digits))) return NaN;
  // Scaling in the text gives the double nearest to the decimal, which dividing by 100 does not.
  const value = Number(`${digits.replace(/[,' ]/g, "")}e${exponent}`);
  return Number.isFinite(value) ? value : NaN;
}

const swapMarks = (digits: string): string => digits.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));

/** Reads `1,234.50`, `5,00 €`, `12%`, `(300)`, `1.2E+03` and the like. Spaces and dashes must be plain ones. */
export function readNumber(text: string): NumberText | undefined {
  const parts = PARTS.exec(text.replace(/’/g, "'"));
  if (!parts) return undefined;
  const [, before, digits, power, after] = parts;
  const frame = `${before}#${after}`;
  const currency = CURRENCY.exec(frame)?.[0];
  const isPercent = after.includes("%");
  const sign = SIGNS.get(frame.replace(currency ?? "%", "").replace(/ /g, ""));
  if (sign === undefined) return undefined;
  const exponent = Number(power ?? 0) - (isPercent ? 2 : 0);
  const read = (written: string) => sign * withDecimalPoint(written, exponent, power === undefined) + 0;
  const values = [read(digits), read(swapMarks(digits))] as const;
  return isReadable(values) ? { values, currency } : undefined;
}

export const isCurrency = (text: string): boolean => CURRENCY.exec(text)?.[0] === text;

/** `$ -`: how the accounting format shows 0. */
export const isCurrencyDash = (text: string): boolean => text !== "-" && text.replace(CURRENCY, "").trim() === "-";

/** `12 kg`, `$3.4M`, `<0.5`: a quantity, but not one that can be read as it stands. */
export const isMeasure = (text: string): boolean =>
  /^(?:[<>~≈≤≥]=? ?)?-?\p{Sc}?\d[\d.,]* ?[\p{L}°/²³]{0,12}$/u.test(text);
