export const LIMITS = {
  rows: 1_048_576,
  /** The most that counts may add up to. */
  countedRows: 5_000_000,
  coefficients: 1_000,
  designCells: 100_000_000,
  formulaLength: 8_192,
  formulaDepth: 32,
} as const;
