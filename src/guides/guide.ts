import type { Model } from "../core/model/model";

/** Takes a spreadsheet formula for each index, and then for each ancillary parameter. */
export type ResponseFormula = (inputs: string[]) => string;

/** A number within a spreadsheet formula. */
export const excelNumber = (value: number): string => `(${String(value).toUpperCase()})`;

/** What an R recipe fits. The data frame `d` holds complete rows, and no column of the model repeats others. */
export interface RCall {
  model: Model;
  formula: string;
  /** `formula, data = d`, and the weights. */
  data: string;
  /** Each row's weight: a column of `d`, or 1. */
  weight: string;
}

/** All that the pane and a report say and write about one model. Its arithmetic and traits are its estimator's. */
export interface Guide {
  /** In the pane's list: everyday words, with the statistical name beside them. */
  label: string;
  /** When to choose it. */
  use: string;
  /** An analyst can tell that it is theirs. The others wait behind "More". */
  isEveryday?: true;
  /** At the head of a report. */
  title(model: Model): string;
  /** What a coefficient is a change in, if not in the outcome as it is written. */
  index?: string | ((model: Model) => string | undefined);
  /** What its default standard errors are, if not the classical ones of least squares or of a likelihood. */
  errors?: string;
  /** The expected outcome as a spreadsheet formula, one for each of the fit's responses. */
  whatIf(model: Model): ResponseFormula[];
  /** R code that leaves the fit in `m`, for `coef` and, if it has standard errors, for `vcov` and sandwich. */
  r(call: RCall): string[];
  /** With several equations: R code for the fit of one alone. `r` finds those in the list `E`, and gets the first's call. */
  rAlone?(call: RCall): string;
}

/** The what-if formula of a model whose index is its expected outcome. */
export const indexItself = (): ResponseFormula[] => [([index]) => index];

/** The what-if formula under a log link. */
export const expOfIndex = (): ResponseFormula[] => [([index]) => `EXP(${index})`];

/** A formula that is kept from passing a bound, if there is one. */
export const cutOff = (value: string, by: "MAX" | "MIN", bound: number): string =>
  Number.isFinite(bound) ? `${by}(${value},${excelNumber(bound)})` : value;
