export const LIMITS = {
  rows: 1_048_576,
  /** The most that counts may add up to. */
  countedRows: 5_000_000,
  coefficients: 1_000,
  designCells: 100_000_000,
  formulaLength: 8_192,
  formulaDepth: 32,
  /** Each diff() reads what is inside it twice, here and in the formulas of a report. */
  nestedChanges: 6,
} as const;
