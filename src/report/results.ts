import type { NamedTerm } from "../advice/choices/tests";
import type { Evidence } from "../findings/evidence";
import type { SheetPlan } from "../plan/plan";
import type { TrustLine } from "../words/checks/trust-line";

export interface Report {
  /** The answer, the details, and then any lists. */
  sheets: SheetPlan[];
  sentences: string[];
  trust: TrustLine[];
}

/** A row of the preview's coefficient table, rounded for reading. */
export interface PreviewCoefficient {
  /** As OLS.TABLE names it, and as a reader would. */
  term: string;
  name: string;
  /** `-1.82`; a dash where there is no such number, and `reason` then says why. */
  estimate: string;
  standardError: string;
  /** `-2.10 to -1.54` */
  interval: string;
  /** `0.031`, `<0.001` */
  p: string;
  evidence: Evidence;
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
  /** What the analyst's own tests can compare, and their answers. */
  effects: NamedTerm[];
  tests: { question: string; answer: string }[];
  trust: TrustLine[];
  /** The figures on unseen rows, and all the checks, are in. */
  isComplete: boolean;
}
