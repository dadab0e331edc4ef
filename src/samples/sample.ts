export type SampleCell = string | number | boolean | null;

/** A made-up table to try the add-in on. */
export interface SampleTable {
  name: string;
  description: string;
  /** The header first. The same cells on every call. */
  rows(): SampleCell[][];
  /** One for each column. */
  numberFormats: string[];
}

export const rounded = (value: number, decimals = 0): number => Math.round(value * 10 ** decimals) / 10 ** decimals;
