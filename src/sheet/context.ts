/** What a report says of its origin. */
export interface ReportContext {
  sheetName: string;
  /** For a reader: `Sales!A1:F521`. */
  address: string;
  /** The table with its header as an argument of a formula; absent when no single reference can give it. */
  reference?: string;
  /** `2026-12-31`. */
  date: string;
}
