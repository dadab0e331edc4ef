import type { Table } from "../data/table";
import type { Equation } from "../design/equation";
import type { CodedRows, Fit, IndexValues, Response } from "../estimators/fit";
import { ColumnBuilder, levelCodes, UNSEEN_CODE } from "../formula/design-matrix";
import { evaluate } from "../formula/evaluate";
import { column, labelOf, looksBack, traitsOf } from "../formula/expression";
import { evaluateLabels } from "../formula/labels";
import type { Frame } from "../formula/source";
import { remembered } from "../lazy";
import type { Model } from "../model/model";
import { frequenciesOf } from "../model/traits";
import type { Dependency } from "../numeric/rank";
import { difference, gather, indicesWhere, mean, sum, tabulate } from "../numeric/vectors";
import type { Options } from "../options/options";
import type { Assignment } from "../options/syntax";
import { refuse } from "../refusal";
import { quote } from "../text";
import { criticalValue } from "./estimates";
import { frameFor, hasColumn } from "./new-rows";
import { gradientColumns, indicesAt, obeys, respond } from "./response";
import { standardErrors } from "./standard-errors";

interface PredictionRequest {
  interval?: "confidence" | "prediction";
  set?: readonly Assignment[];
  /** `model` leaves a logged outcome as a logarithm. */
  scale?: "model" | "outcome";
}

/** By row of the new table; NaN where there is no value. */
export interface Prediction {
  label: string;
  estimate: Float64Array;
  lower?: Float64Array;
  upper?: Float64Array;
}

export interface Predictions {
  /** One, or one for each class. */
  outcomes: Prediction[];
  /** Why a row lacks a value. */
  reasonAt(row: number): string;
}

/** New rows, coded as an equation's own were. Columns are less their group's means when groups are absorbed. */
interface NewRows extends CodedRows {
  groups?: Int32Array;
  /** The rows that break a dependency among the fitted columns. */
  undetermined: Int32Array;
}

const UNDETERMINED = "The data hold no row like this one, so they do not determine its prediction.";

function codeRows({ coding, span, absorbed: named }: Equation, frame: Frame, { exposure }: Options): NewRows {
  const { kept, dependencies, absorbed, height, weights } = span;
  const builder = new ColumnBuilder(frame);
  const groups = named && levelCodes(column(named.name), named.levels, frame);
  const all = coding.columns.map((described, j) => {
    const values = builder.column(described);
    return groups ? difference(values, gather(absorbed!.columns[j], groups)) : values;
  });
  const columns = kept.map((j) => all[j]);
  const logExposure = exposure === undefined ? undefined : evaluate(column(exposure), frame).map(Math.log);
  const rootWeight = Math.sqrt(weights ? sum(weights) : height);
  const breaks = (dependency: Dependency, i: number) =>
    !obeys(dependency, all[dependency.column][i], (at) => columns[at][i], (10 * dependency.slack) / rootWeight);
  return {
    frame,
    columns,
    groups,
    offset: groups ? gather(absorbed!.y, groups) : logExposure,
    undetermined: indicesWhere(frame.rows.length, (i) => dependencies.some((dependency) => breaks(dependency, i))),
  };
}

/** Each index on the new rows. A row that one of them has no value for has none in any. */
function indicesFor(fit: Fit, coded: NewRows[], skipped: Set<number>): IndexValues[] {
  const indices = indicesAt(fit, coded);
  // An exposure of 0 gives an index of minus infinity, whose count is 0.
  const lacks = (i: number) =>
    indices.some(({ values }) => !Number.isFinite(values[i])) && coded[0].offset?.[i] !== -Infinity;
  const lacking = [
    skipped,
    indicesWhere(coded[0].frame.rows.length, lacks),
    ...coded.map(({ undetermined }) => undetermined),
  ];
  for (const { values } of indices) for (const rows of lacking) for (const row of rows) values[row] = NaN;
  return indices;
}

/** Finds the first thing that a row lacks. */
function explainer({ coding, equation, options }: Model, frame: Frame): (row: number) => string | undefined {
  const inputs = [
    ...coding.factors,
    ...(equation.absorbed ? [{ expression: column(equation.absorbed.name), levels: equation.absorbed.levels }] : []),
    ...(options.exposure === undefined ? [] : [{ expression: column(options.exposure), levels: undefined }]),
  ];
  const checks = new Map<object, (row: number) => string | undefined>();
  const checkOf = ({ expression, levels }: (typeof inputs)[number]) => {
    const name = quote(labelOf(expression));
    const missing = looksBack(expression) ? `${name} has no earlier value to use.` : `${name} is missing in this row.`;
    if (!levels) {
      const values = evaluate(expression, frame);
      return (row: number) =>
        Number.isFinite(values[row])
          ? undefined
          : Number.isNaN(values[row])
            ? missing
            : `${name} cannot be worked out in this row.`;
    }
    const own = evaluateLabels(expression, frame);
    const codes = levelCodes(expression, levels, frame);
    return (row: number) =>
      codes[row] === UNSEEN_CODE
        ? `No row of the model has ${quote(own.levels[own.codes[row]])} in ${name}.`
        : codes[row] < 0
          ? missing
          : undefined;
  };
  return (row) => inputs.map((input) => remembered(checks, input, () => checkOf(input))(row)).find(Boolean);
}

/** The variance of each new outcome about its mean. A new row without a weight gets the mean weight. */
function noiseOf({ fit, equation, options, settings }: Model, newRows: Table): (row: number) => number {
  const variance =
    fit.outcomeVariance ??
    refuse(
      "no-interval",
      `model=${settings.model} gives no interval for a single new outcome.`,
      'Ask for a "confidence" interval, which is for the expected value.',
    );
  if (!equation.weights) return () => variance;
  const usual = mean(equation.weights);
  const own = hasColumn(newRows, options.weights!)
    ? newRows.numbers(newRows.indexOf(options.weights!)).values
    : undefined;
  return (row) => variance / (own && own[row] > 0 ? own[row] : usual);
}

function predictResponse(
  model: Model,
  response: Response,
  { indices, groups }: { indices: IndexValues[]; groups?: Int32Array },
  noise?: (row: number) => number,
) {
  const { fit } = model;
  const [{ values: index, slopes: columns }] = indices;
  const count = index.length;
  const responses = respond(
    fit,
    response,
    indices.map(({ values }) => values),
  );
  const estimate = responses.values;
  if (!noise) return { estimate };

  // With one index and nothing else, its interval is carried through the response, and so stays within its range.
  const isThroughIndex = response.isLinear || (indices.length === 1 && !fit.ancillary?.length);
  const padding = Array.from({ length: fit.parameters.length - columns.length }, () => new Float64Array(count));
  const gradients = isThroughIndex ? [...columns, ...padding] : gradientColumns(indices, responses);
  const { values: errors, reasonAt } = standardErrors(model, { columns: gradients, count, groups });
  const reach = criticalValue(model);
  const [lowest, highest] = response.bounds ?? [-Infinity, Infinity];
  const [lower, upper] = [-reach, reach].map((side) => {
    const centre = isThroughIndex ? index : estimate;
    const bound = tabulate(count, (i) => centre[i] + side * Math.sqrt(errors[i] ** 2 + noise(i)));
    return isThroughIndex
      ? respond(fit, response, [bound]).values
      : bound.map((value) => Math.min(Math.max(value, lowest), highest));
  });
  return { estimate, lower, upper, reasonAt };
}

/** How a logged outcome gets back to its own units: by its base, and Duan's factor, the mean of base^residual. */
export function retransformation(model: Model): { base: number; smearing: number } | undefined {
  const { outcome, fit, settings } = model;
  const base = outcome.logged && traitsOf(outcome.expression).logBase;
  if (!base) return undefined;
  if (fit.quantile) return { base, smearing: 1 };
  if (!fit.residuals || !fit.responses[0].isLinear) {
    refuse(
      "no-retransformation",
      `model=${settings.model} cannot bring a logged outcome back to its own units.`,
      "Add scale=model to the options.",
    );
  }
  return {
    base,
    smearing: mean(
      fit.residuals.map((residual) => base ** residual),
      frequenciesOf(model),
    ),
  };
}

export function predict(
  model: Model,
  newRows: Table,
  { interval, set = [], scale }: PredictionRequest = {},
): Predictions {
  const { outcome, fit } = model;
  const back = scale === "model" ? undefined : retransformation(model);
  const noise = interval && (interval === "prediction" ? noiseOf(model, newRows) : () => 0);
  const frame = frameFor(model, newRows, set);
  const coded = model.design.equations.map((equation) => codeRows(equation, frame, model.options));
  const skipped = new Set(newRows.skipped.flatMap((group) => [...group.rows]));
  const rows = { indices: indicesFor(fit, coded, skipped), groups: coded[0].groups };
  const [{ values: index }] = rows.indices;
  const results = fit.responses.map((response) => predictResponse(model, response, rows, noise));

  const finish = (values: Float64Array, isSmeared: boolean) =>
    tabulate(values.length, (i) => {
      const value = back ? back.base ** values[i] * (isSmeared ? back.smearing : 1) : values[i];
      return Number.isFinite(value) && !Number.isNaN(index[i]) ? value : NaN;
    });
  const ownLabel = back && outcome.expression.kind === "call" ? labelOf(outcome.expression.argument) : outcome.label;
  const label = outcome.event === undefined ? ownLabel : `${ownLabel}: ${outcome.event}`;
  const outcomes = results.map(({ estimate, lower, upper }, at) => ({
    label: fit.responses[at].label ?? label,
    estimate: finish(estimate, true),
    lower: lower && finish(lower, interval === "confidence"),
    upper: upper && finish(upper, interval === "confidence"),
  }));

  const lacks = explainer(model, frame);
  const reasonAt = (row: number): string => {
    if (skipped.has(row)) return "This row is not data.";
    if (Number.isNaN(index[row])) return lacks(row) ?? UNDETERMINED;
    const hasNoError = results[0].lower && Number.isNaN(results[0].lower[row]);
    return hasNoError ? results[0].reasonAt!(row) : "The prediction is too large to show.";
  };
  return { outcomes, reasonAt };
}
