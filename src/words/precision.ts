// How many digits a number is shown with, in a sentence or in a cell.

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
export const LARGEST_IN_A_CELL = 1e12;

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
  return decimals > MOST_DECIMALS || Math.abs(value) >= LARGEST_IN_A_CELL ? FORMATS.scientific : fixedFormat(decimals);
}
