import { type Covariance, covarianceOf } from "../covariance/covariance";
import type { Table } from "../data/table";
import { buildDesign, type Design, type RowChoice } from "../design/design";
import type { Equation } from "../design/equation";
import { formulaFor } from "../design/formula-for";
import type { Scope } from "../design/scope";
import type { Fit } from "../estimators/fit";
import type { Formula } from "../formula/expression";
import { remembered } from "../lazy";
import type { Options } from "../options/options";
import { optionsFor, type Resolution, resolveOrRefuse } from "../settings/resolve";
import { exists } from "../value";
import { type Coefficient, coefficientsOf } from "./coefficients";
import { errorsFor } from "./usual-errors";

/** A fit, with its formula, rows and coding taken from the equation that tables and sentences are about. */
interface Fitted extends Pick<Equation, "formula" | "sample" | "frame" | "outcome" | "coding"> {
  table: Table;
  scope: Scope;
  design: Design;
  equation: Equation;
  fit: Fit;
  coefficients: Coefficient[];
  notes: string[];
}

/** A fit with a choice of standard errors: what every table is made from. */
export interface Model extends Fitted, Pick<Resolution, "estimator" | "settings" | "errors"> {
  /** As they were given. */
  options: Options;
  /** Refuses when the model has no standard errors. */
  covariance(): Covariance;
}

const covariances = new WeakMap<Fit, Map<string, Covariance>>();

/** The same fit under options that differ only in what comes after fitting, such as `se`, `lags` and `level`. */
export function withInference(fitted: Fitted, options: Options): Model {
  const resolution = resolveOrRefuse(optionsFor([fitted.formula], options));
  const { estimator, settings } = resolution;
  const errors = errorsFor(fitted.equation, fitted.fit, resolution);
  const known = remembered(covariances, fitted.fit, () => new Map<string, Covariance>());
  const covariance = () =>
    remembered(known, JSON.stringify(errors), () => covarianceOf({ ...fitted, estimator }, errors));
  return { ...fitted, options, estimator, settings, errors, covariance };
}

export function fitModel(table: Table, written: string | Formula, options: Options, rows?: RowChoice): Model {
  const formula = typeof written === "string" ? formulaFor(written, table, options) : written;
  const { estimator, settings } = resolveOrRefuse(optionsFor([formula], options));
  const built = buildDesign(table, [formula], options, estimator, rows);
  const fit = estimator.fit(built, settings);
  const design = fit.settled ? { ...built, equations: [fit.settled] } : built;
  const coefficients = coefficientsOf(design, fit);
  const dropped = coefficients.flatMap(({ estimate }) => (exists(estimate) ? [] : estimate.reason));
  const notes = [...new Set(dropped), ...(fit.notes ?? [])];
  const {
    scope,
    equations: [equation],
  } = design;
  const { sample, frame, outcome, coding } = equation;
  return withInference(
    { table, scope, design, equation, formula, sample, frame, outcome, coding, fit, coefficients, notes },
    options,
  );
}
