import type { Analysis } from "../../findings/analysis";
import { OutcomeWords } from "../../words/outcome";
import { decimalsFor, fixedFormat, formatFor, FORMATS, LARGEST_IN_A_CELL, MOST_DECIMALS } from "../../words/precision";

/**
 * Formats for numbers that are read together. They share the decimals that suit the middle one, so that their points
 * line up, but a number that would then show fewer than two digits gets a format of its own.
 */
export function sharedFormat(values: readonly number[], digits = 3): (value: number) => string {
  const sizes = values
    .map(Math.abs)
    .filter((size) => size > 0)
    .sort((a, b) => a - b);
  const shared = Math.min(decimalsFor(sizes[(sizes.length - 1) >> 1] ?? 0, digits), MOST_DECIMALS);
  return (value) =>
    decimalsFor(value, 2) > shared || Math.abs(value) >= LARGEST_IN_A_CELL ? formatFor(value) : fixedFormat(shared);
}

/** One format for numbers of any size: those too small for its decimals are shown with an exponent. */
export function anySize(decimals: number): string {
  const [usual, least] = [fixedFormat(decimals), (10 ** -decimals).toFixed(decimals)];
  return `[>=${least}]${usual};[<=-${least}]-${usual};0.0E+00`;
}

/** The format, but for a number that it would show as zero or could not hold. */
export const unlessZero =
  (format: string) =>
  (value: number): string => {
    const decimals = /\.(0+)/.exec(format)?.[1].length ?? 0;
    const fits =
      format === FORMATS.scientific || (decimalsFor(value, 1) <= decimals && Math.abs(value) < LARGEST_IN_A_CELL);
    return fits ? format : formatFor(value, 1);
  };

/** Text at least as wide as the number in this format, to measure it by. */
export function widestText(value: number, format: string): string {
  if (format === FORMATS.date || /^[0.]+E/.test(format)) return "-0000-00-00";
  const section = format.split(";")[0].replace(/^\[.*?\]/, "");
  const whole = Math.round(Math.abs(value) * (section.includes("%") ? 100 : 1)).toLocaleString("en-US");
  return `-${whole}${section.replace(/(#,##)?0|"/, "").replaceAll('"', "")}`;
}

/** A signed percentage, with the decimals that suit `like`, and never shown as zero when it is not. */
export function percentFormat(share: number, like = 1): string {
  const decimals = Math.max(1, decimalsFor(100 * like, 2), decimalsFor(100 * share, 1));
  const digits = `0.${"0".repeat(decimals)}%`;
  return decimals > MOST_DECIMALS || Math.abs(share) > 1e3 ? FORMATS.scientific : `+${digits};-${digits};${digits}`;
}

/** For the outcome and its predictions. */
export const outcomeFormat = ({ model, predicted, typicalSize }: Analysis): string =>
  new OutcomeWords(model, predicted).units.format(typicalSize());
