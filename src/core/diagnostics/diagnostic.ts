import type { Value } from "../value";

/** One row of OLS.DIAGNOSE. */
export interface Diagnostic {
  test: string;
  statistic: Value;
  df1?: number;
  df2?: number;
  p?: Value;
  /** How large the departure is, whatever the number of rows: a share explained, a correlation or the like. */
  size?: number;
  /** A plain sentence. */
  verdict: string;
}

/** The level at which a verdict calls something evidence. */
export const EVIDENCE = 0.05;

export const notComputed = (test: string, reason: string): Diagnostic => ({
  test,
  statistic: { reason },
  p: { reason },
  verdict: `Not computed. ${reason}`,
});
