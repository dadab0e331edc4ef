import type { Model } from "../core/model/model";
import { decimalsFor, MOST_DECIMALS } from "./precision";

export const LARGEST_IN_FULL = 1e13;

/** A number as a sentence shows it: three significant digits, or `decimals`, and never a small one as zero. */
export function numberText(value: number, decimals = decimalsFor(value, 3)): string {
  const places = Math.max(decimals, decimalsFor(value, 1));
  const size = Math.abs(value);
  const digits =
    places > MOST_DECIMALS || size >= LARGEST_IN_FULL
      ? size.toExponential(2).toUpperCase()
      : size.toLocaleString("en-US", { minimumFractionDigits: places, maximumFractionDigits: places });
  return value < 0 ? `−${digits}` : digits;
}

/** Without trailing zeros: a step, a limit, a value of the data. */
export const shortNumber = (value: number): string => numberText(value).replace(/(\.\d*[1-9])0+$|\.0+$/, "$1");

/** A share as a percentage. It reads 0% or 100% only if it is. */
export function shareText(share: number): string {
  const fromEdge = 100 * Math.min(Math.abs(share), Math.abs(1 - share));
  if (fromEdge > 0 && fromEdge < 0.05) return share < 0.5 ? "under 0.1%" : "over 99.9%";
  return `${numberText(100 * share, fromEdge > 0 && fromEdge < 9.5 && (share < 0.5 || fromEdge < 1) ? 1 : 0)}%`;
}

export const pText = (p: number): string => (p < 0.001 ? "<0.001" : p.toFixed(3));

/** `p = 0.031`, `p < 0.001`. */
export const pClause = (p: number): string => (p < 0.001 ? "p < 0.001" : `p = ${pText(p)}`);

/** A confidence level: `95%`, `97.5%`. */
export const levelText = (level: number): string => `${Number((100 * level).toFixed(6))}%`;

export const confidenceText = ({ settings }: Model): string => levelText(settings.level);

/** What goes before an interval's ends. Only the usual one can do without its level. */
export const intervalName = (model: Model): string =>
  model.settings.level === 0.95 ? "likely" : `${confidenceText(model)} interval`;

/** A level of a category, set off so that one such as `No` or `5` is not read as part of the sentence. */
export const named = (level: string): string => `“${level}”`;

export const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** `1.5 to 2.1%`, `3 to 11 billion`: a unit that both ends share is said once. */
export const spanText = (ends: string[]): string => ends.join(" to ").replace(/(%| [bm]illion)(?= to \S+\1$)/, "");
