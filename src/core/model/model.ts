import type { Table } from "../data/table";
import type { Estimator, Fit } from "../estimators/estimator";
import type { Coding } from "../formula/coding";
import { evaluateDates } from "../formula/evaluate";
import { type Expression, type Formula, isCall, partsOf, sourceOf } from "../formula/expression";
import type { Frame } from "../formula/source";
import { type Covariance, covarianceOf } from "../inference/covariance";
import { chooseErrors } from "../inference/error-choice";
import { lazy, remembered } from "../lazy";
import { gather, range } from "../numeric/vectors";
import type { Options } from "../options/options";
import { exists } from "../value";
import { chooseEstimator } from "./choose-estimator";
import { type Coefficient, coefficientsOf } from "./coefficients";
import { buildDesign, type Design } from "./design";
import { formulaFor, instrumentTerms } from "./formula-for";
import type { Outcome } from "./outcome";
import type { RowMask } from "./row-mask";
import { drawSample, type Input, type Sample } from "./sample";
import { type Scope, scopeOf } from "./scope";
import { type Periods, seriesOf } from "./series";

/** A fitted model with a choice of standard errors: what every table is made from. */
export interface Model {
  table: Table;
  formula: Formula;
  options: Options;
  estimator: Estimator;
  scope: Scope;
  sample: Sample;
  /** The sample's rows, for evaluating expressions. */
  frame: Frame;
  outcome: Outcome;
  /** Its columns are the working ones, dropped or not. */
  coding: Coding;
  design: Design;
  fit: Fit;
  coefficients: Coefficient[];
  notes: string[];
  /** Refuses when the model has no standard errors. */
  covariance(): Covariance;
}

interface RowChoice {
  /** Rows that stand alone, as if they were the whole table. */
  group?: RowMask;
  /** Rows outside this are left out, though lags may still reach them. */
  allowed?: Int32Array;
}

/** How many rows each stands for. A likelihood's weights say so; those of least squares say only how precise a row is. */
export const frequenciesOf = ({ estimator, design }: Model): Float64Array | undefined =>
  estimator.likelihood ? design.weights : undefined;

const covariances = new WeakMap<Fit, Map<string, Covariance>>();

/** The same fit under options that differ only in what comes after fitting, such as `se`, `lags` and `level`. */
export function withInference(model: Omit<Model, "covariance">, options: Options): Model {
  const choice = chooseErrors(model.estimator, options);
  const known = remembered(covariances, model.fit, () => new Map<string, Covariance>());
  return {
    ...model,
    options,
    covariance: () => remembered(known, JSON.stringify(choice), () => covarianceOf(model, choice)),
  };
}

/** The rows that a model would use, without fitting it. */
export function sampleFor(table: Table, formula: Formula, options: Options, { group, allowed }: RowChoice = {}) {
  const scope = scopeOf(table, options, group);
  const factors = [...formula.terms, ...instrumentTerms(table, options)].flat();
  const variables = [...new Map([formula.outcome, ...factors].map((factor) => [sourceOf(factor), factor])).values()];
  const inputs = variables.map((expression): Input => ({ expression, as: "detected" }));
  return { scope, variables, sample: drawSample(table, scope, inputs, options, allowed) };
}

/** A trend counts from the first date used, in predictions too. */
function trendOrigins(variables: Expression[], frame: Frame): Map<string, number> {
  const trends = variables.flatMap((variable) => partsOf(variable)).filter((part) => isCall(part, "trend"));
  return new Map(trends.map((trend) => [sourceOf(trend), range(evaluateDates(trend, frame)).min]));
}

/** With `time=` a row that was left out is a gap. In sheet order, as in R, the rows used follow one another. */
function periodsOf({ ordering, series, source }: Scope, { rows }: Sample): Periods {
  if (!ordering.times) return seriesOf(rows, ordering).periods;
  const byRow = new Float64Array(source.allRows.length);
  series().rows.forEach((row, at) => (byRow[row] = series().periods[at]));
  return gather(byRow, rows);
}

export function fitModel(table: Table, written: string | Formula, options: Options, rows?: RowChoice): Model {
  const estimator = chooseEstimator(options);
  chooseErrors(estimator, options);
  const formula = typeof written === "string" ? formulaFor(written, table, options) : written;
  const { scope, variables, sample } = sampleFor(table, formula, options, rows);
  const used = { source: scope.source, rows: sample.rows };
  const frame = { ...used, origins: trendOrigins(variables, used) };
  const periods = lazy(() => periodsOf(scope, sample));
  const { design, coding, expansions } = buildDesign({ table, formula, options, estimator, sample, frame, periods });
  const fit = estimator.fit(design, options);
  const coefficients = coefficientsOf(coding.columns, expansions, design, fit);
  const dropped = coefficients.flatMap(({ estimate }) => (exists(estimate) ? [] : estimate.reason));
  const notes = [...new Set(dropped), ...(fit.notes ?? [])];
  const { outcome } = design;
  return withInference(
    { table, formula, options, estimator, scope, sample, frame, outcome, coding, design, fit, coefficients, notes },
    options,
  );
}
