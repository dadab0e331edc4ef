// What the search decides: a tag, what it changes in the model, and the evidence.
import { columnsOf, type Expression, type Formula } from "../../core/formula/expression";
import type { Options } from "../../core/options/options";
import type { ModelBasis } from "../model";
import type { SearchRecord } from "../request";
import type { SearchTask } from "./task";

interface Change {
  outcome?: Expression;
  /** They stand for this column in place of its bare name. */
  forms?: { column: string; by: Expression[] };
  /** Columns that leave the formula. */
  without?: string[];
  options?: Options;
}

/** A `log` may be of the column plus a constant, to allow for 0. A `logCurve` is the log and its square, and a `bend` two straight lines that meet. */
export type FoundShape = "log" | "root" | "curve" | "logCurve" | "bend" | "steps";

export type FoundScale = "log" | "gamma" | "poisson" | "negbin" | "share";

/** A `chiSquare` is the fall in deviance, discounted for uneven spread, far rows, and rows that move together. */
type Finding =
  /** The model that the outcome's values call for, in the rows used. */
  | { kind: "model"; column: string; basis: ModelBasis }
  /**
   * Effects are percentages, by a logged outcome or by a model with a log link; or a share stays between 0 and 1; or
   * counts vary more than chance. `error` is the mean miss on unseen rows as a multiple of that without it, and `total`
   * is the predictions' total over the actual one.
   */
  | {
      kind: "scale";
      column: string;
      scale: FoundScale;
      error: number;
      total: number;
    }
  /** The count rises in step with the column: by `elasticity` per cent for each 1%. */
  | { kind: "exposure"; column: string; elasticity: number }
  | { kind: "shape"; column: string; shape: FoundShape; chiSquare: number }
  /** So many `rows` would have been left out for a blank in one of the columns. */
  | { kind: "keepBlanks"; columns: string[]; rows: number }
  /** These columns have levels with too few rows to measure. */
  | { kind: "mergeRare"; columns: string[] }
  /** At one of its levels the outcome is always the same, so that its effect has no finite estimate. */
  | { kind: "separates"; column: string }
  /** Of the optional drivers, those that earn their place. The others are the change's `without`. */
  | { kind: "shortlist"; columns: string[] };

/** It has a `record` if a validation must make it again in each fold. */
export type Decision = Finding & { change: Change; record?: SearchRecord };

export function withRecord(decision: Decision, { aim, optional, options }: SearchTask): Decision {
  const record = { aim, shaped: [], candidates: [], categories: options.categories ?? [] };
  if (decision.kind === "shape") return { ...decision, record: { ...record, shaped: [decision.column] } };
  return decision.kind === "shortlist" ? { ...decision, record: { ...record, candidates: optional } } : decision;
}

/** What stays the same when the search is run again, so that a decision can be declined. */
export const keyOf = (decision: Pick<Decision, "kind"> & { column?: string }): string =>
  decision.column === undefined ? decision.kind : `${decision.kind} ${decision.column}`;

export interface Specification {
  formula: Formula;
  options: Options;
}

export function changed({ formula, options }: Specification, change: Change): Specification {
  const { outcome = formula.outcome, forms, without = [] } = change;
  const gone = new Set(without);
  const terms = formula.terms
    .filter((term) => !term.flatMap(columnsOf).some((name) => gone.has(name)))
    .flatMap((term) => {
      const [first] = term;
      const isReplaced = term.length === 1 && first.kind === "column" && first.name === forms?.column;
      return isReplaced ? forms.by.map((form) => [form]) : [term];
    });
  const base = options.base?.filter(({ column }) => !gone.has(column));
  return { formula: { ...formula, outcome, terms }, options: { ...options, ...(base && { base }), ...change.options } };
}
