import type { Options } from "../core/options/options";
import type { SheetPlan } from "./plan";

/** One of the analyst's own F-tests. Variables are column names, and terms are the names in the coefficient table. */
export type OwnTest =
  | { kind: "joint"; variables: string[] }
  | { kind: "equal"; terms: [string, string] }
  | { kind: "groups"; variable: string }
  | { kind: "evenlySpaced"; variable: string };

/** The question that the analyst started from, which decides what the report says first. */
export type Goal =
  | { kind: "drivers" }
  | { kind: "gap"; group: string }
  | { kind: "change"; group: string; period: string }
  | { kind: "forecast" };

/** A model, as plain data. */
export interface ModelRequest {
  formula: string;
  options: Options;
}

export interface ReportRequest extends ModelRequest {
  goal: Goal;
  tests: OwnTest[];
  /** The column that names a row to a reader. */
  identifier?: string;
  extras: {
    /** A sheet with a line for each row of the data, forecasts included. */
    byRow?: boolean;
    /** A sheet with the model fitted for each level of this column. */
    byGroup?: string;
    /** `=OLS.` formulas in place of values. */
    live?: boolean;
  };
}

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

/** A change to the model that answers a check. */
export interface Remedy {
  label: string;
  request: ModelRequest;
}

/** One line of "Can I trust it?". */
export interface TrustLine {
  id: string;
  title: string;
  verdict: "fine" | "look" | "problem";
  why: string;
  advice?: string;
  remedies: Remedy[];
}

export interface Report {
  /** The report first, then the extra sheets. */
  sheets: SheetPlan[];
  sentences: string[];
  trust: TrustLine[];
}

/** A row of the preview's coefficient table, rounded for reading. */
export interface PreviewCoefficient {
  /** As in the coefficient table, so that it can be named in a test. */
  term: string;
  /** `-1.82`; a dash where there is no such number, and `reason` then says why. */
  estimate: string;
  standardError: string;
  /** `-2.10 to -1.54` */
  interval: string;
  /** `0.031`, `<0.001` */
  p: string;
  /** The interval leaves out zero. */
  isClear: boolean;
  reason?: string;
}

/** What the pane shows of a model before the report is written. */
export interface Preview {
  /** `Linear regression (OLS)` */
  model: string;
  coefficients: PreviewCoefficient[];
  /** A few headline figures: `Explained (R²)`, `74%`. */
  fit: { label: string; text: string }[];
  rowsUsed: number;
  leftOut: { reason: string; count: number }[];
  /** `Clustered by Store (40 groups)` */
  standardErrors: string;
  notes: string[];
  sentences: string[];
  trust: TrustLine[];
}
