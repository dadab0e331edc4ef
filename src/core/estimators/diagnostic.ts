import type { Value } from "../value";

export type DiagnosticName =
  | "Breusch-Pagan"
  | "White"
  | "RESET"
  | "Jarque-Bera"
  | "Durbin-Watson"
  | "Breusch-Godfrey"
  | "Weak instruments"
  | "Wu-Hausman"
  | "Sargan"
  | "Independent equations";

/** One row of OLS.DIAGNOSE. */
export interface Diagnostic {
  name: DiagnosticName;
  /** The term that it is about, where there is such a row for each of several. */
  subject?: string;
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
export const VERDICT_LEVEL = 0.05;

export const diagnosticLabel = ({ name, subject }: Diagnostic): string =>
  subject === undefined ? name : `${name} (${subject})`;

export const notComputed = (test: Pick<Diagnostic, "name" | "subject">, reason: string): Diagnostic => ({
  ...test,
  statistic: { reason },
  p: { reason },
  verdict: `Not computed. ${reason}`,
});
