/** A workbook holds only some 200 number formats, so all of them come from this small family. */
export const FORMATS = {
  whole: "#,##0",
  plainWhole: "0",
  statistic: "#,##0.00",
  ratio: "0.000",
  p: '[<0.001]"<0.001";0.000',
  share: "0.0%",
  signedShare: "+0.0%;-0.0%;0.0%",
  scientific: "0.00E+00",
  date: "yyyy-mm-dd",
} as const;

export const MOST_DECIMALS = 6;
const LARGEST_IN_FULL = 1e12;

/** The decimals that show this many significant digits. */
export const decimalsFor = (value: number, digits: number): number =>
  value === 0 ? 0 : Math.max(0, digits - 1 - Math.floor(Math.log10(Math.abs(value))));

/** The size whose decimals suit an estimate and its margin: fine enough to show the margin, and no finer than it allows. */
export function telling(estimate: number, margin: number): number {
  const size = Math.abs(estimate);
  return Math.max(Math.min(Math.max(size, margin), 10 * margin), size / 100);
}

export const fixedFormat = (decimals: number): string => (decimals > 0 ? `#,##0.${"0".repeat(decimals)}` : "#,##0");

/** A format for one number alone. */
export function formatFor(value: number, digits = 3): string {
  const decimals = decimalsFor(value, digits);
  return decimals > MOST_DECIMALS || Math.abs(value) >= LARGEST_IN_FULL ? FORMATS.scientific : fixedFormat(decimals);
}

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
    decimalsFor(value, 2) > shared || Math.abs(value) >= LARGEST_IN_FULL ? formatFor(value) : fixedFormat(shared);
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
      format === FORMATS.scientific || (decimalsFor(value, 1) <= decimals && Math.abs(value) < LARGEST_IN_FULL);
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
  return decimals > MOST_DECIMALS || Math.abs(share) > 1e6 ? FORMATS.scientific : `+${digits};-${digits};${digits}`;
}
