import type { Table } from "../data/table";
import type { Response } from "../estimators/estimator";
import { ColumnBuilder, levelCodes, UNSEEN_CODE } from "../formula/design-matrix";
import { evaluate } from "../formula/evaluate";
import { column, labelOf, looksBack } from "../formula/expression";
import { evaluateLabels } from "../formula/labels";
import type { Frame } from "../formula/source";
import { remembered } from "../lazy";
import { frequenciesOf, type Model } from "../model/model";
import { difference, gather, mean, sum, tabulate } from "../numeric/vectors";
import type { Assignment } from "../options/options";
import { refuse } from "../refusal";
import { quote } from "../text";
import { criticalValue } from "./estimates";
import { frameFor, hasColumn } from "./new-rows";
import { equationCount, gradientColumns, indicesOf, obeys, respond } from "./response";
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

/** New rows, coded as the fitted ones were. */
interface CodedRows {
  frame: Frame;
  /** The kept columns, less their group's means when groups are absorbed. */
  columns: Float64Array[];
  indices: Float64Array[];
  groups?: Int32Array;
}

const UNDETERMINED = "The data hold no row like this one, so they do not determine its prediction.";

function codeRows(model: Model, frame: Frame): CodedRows {
  const { coding, design, fit, options } = model;
  const { kept, dependencies, absorbed, y, weights } = design.ols;
  const height = frame.rows.length;
  const builder = new ColumnBuilder(frame);
  const groups = design.absorbed && levelCodes(column(design.absorbed.name), design.absorbed.levels, frame);
  const all = coding.columns.map((described, j) => {
    const values = builder.column(described);
    return groups ? difference(values, gather(absorbed!.columns[j], groups)) : values;
  });
  const columns = kept.map((j) => all[j]);
  const exposure = options.exposure === undefined ? undefined : evaluate(column(options.exposure), frame).map(Math.log);
  const indices = indicesOf(fit, columns, height, groups ? gather(absorbed!.y, groups) : exposure);
  const rootWeight = Math.sqrt(weights ? sum(weights) : y.length);
  for (const dependency of dependencies) {
    const dropped = all[dependency.column];
    for (let i = 0; i < height; i++) {
      if (!obeys(dependency, dropped[i], (at) => columns[at][i], (10 * dependency.slack) / rootWeight))
        indices[0][i] = NaN;
    }
  }
  // An exposure of 0 gives an index of minus infinity, whose count is 0.
  indices[0].forEach((index, i) => {
    if (!Number.isFinite(index) && exposure?.[i] !== -Infinity) for (const equation of indices) equation[i] = NaN;
  });
  return { frame, columns, indices, groups };
}

/** Finds the first thing that a row lacks. */
function explainer({ coding, design, options }: Model, frame: Frame): (row: number) => string | undefined {
  const inputs = [
    ...coding.factors,
    ...(design.absorbed ? [{ expression: column(design.absorbed.name), levels: design.absorbed.levels }] : []),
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
function noiseOf({ fit, design, options, estimator }: Model, newRows: Table): (row: number) => number {
  const variance =
    fit.outcomeVariance ??
    refuse(
      "no-interval",
      `model=${estimator.name} gives no interval for a single new outcome.`,
      'Ask for a "confidence" interval, which is for the expected value.',
    );
  if (!design.weights) return () => variance;
  const usual = mean(design.weights);
  const own = hasColumn(newRows, options.weights!)
    ? newRows.numbers(newRows.indexOf(options.weights!)).values
    : undefined;
  return (row) => variance / (own && own[row] > 0 ? own[row] : usual);
}

function predictResponse(model: Model, response: Response, rows: CodedRows, noise?: (row: number) => number) {
  const { fit } = model;
  const { columns, indices, groups } = rows;
  const count = indices[0].length;
  const responses = respond(fit, response, indices);
  const estimate = responses.values;
  if (!noise) return { estimate };

  // With one index and nothing else, its interval is carried through the response, and so stays within its range.
  const isThroughIndex = response.isLinear || (equationCount(fit) === 1 && !fit.ancillary?.length);
  const padding = Array.from({ length: fit.parameters.length - columns.length }, () => new Float64Array(count));
  const gradients = isThroughIndex ? [...columns, ...padding] : gradientColumns(fit, columns, responses);
  const { values: errors, reasonAt } = standardErrors(model, { columns: gradients, count, groups });
  const reach = criticalValue(model);
  const [lowest, highest] = response.bounds ?? [-Infinity, Infinity];
  const [lower, upper] = [-reach, reach].map((side) => {
    const centre = isThroughIndex ? indices[0] : estimate;
    const bound = tabulate(count, (i) => centre[i] + side * Math.sqrt(errors[i] ** 2 + noise(i)));
    return isThroughIndex
      ? respond(fit, response, [bound]).values
      : bound.map((value) => Math.min(Math.max(value, lowest), highest));
  });
  return { estimate, lower, upper, reasonAt };
}

/** How a logged outcome gets back to its own units: by its base, and Duan's factor, the mean of base^residual. */
export function retransformation(model: Model): { base: number; smearing: number } | undefined {
  const { outcome, fit, estimator } = model;
  if (!outcome.logged) return undefined;
  const base = outcome.logged === "ln" ? Math.E : 10;
  if (fit.fitsQuantile) return { base, smearing: 1 };
  if (!fit.residuals || !fit.responses[0].isLinear) {
    refuse(
      "no-retransformation",
      `model=${estimator.name} cannot bring a logged outcome back to its own units.`,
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
  const rows = codeRows(model, frameFor(model, newRows, set));
  const skipped = new Set(newRows.skipped.flatMap((group) => [...group.rows]));
  for (const index of rows.indices) for (const row of skipped) index[row] = NaN;
  const results = fit.responses.map((response) => predictResponse(model, response, rows, noise));

  const finish = (values: Float64Array, isSmeared: boolean) =>
    tabulate(values.length, (i) => {
      const value = back ? back.base ** values[i] * (isSmeared ? back.smearing : 1) : values[i];
      return Number.isFinite(value) && !Number.isNaN(rows.indices[0][i]) ? value : NaN;
    });
  const ownLabel = back && outcome.expression.kind === "call" ? labelOf(outcome.expression.argument) : outcome.label;
  const label = outcome.event === undefined ? ownLabel : `${ownLabel}: ${outcome.event}`;
  const outcomes = results.map(({ estimate, lower, upper }, at) => ({
    label: fit.responses[at].label ?? label,
    estimate: finish(estimate, true),
    lower: lower && finish(lower, interval === "confidence"),
    upper: upper && finish(upper, interval === "confidence"),
  }));

  const lacks = explainer(model, rows.frame);
  const reasonAt = (row: number): string => {
    if (skipped.has(row)) return "This row is not data.";
    if (Number.isNaN(rows.indices[0][row])) return lacks(row) ?? UNDETERMINED;
    const hasNoError = results[0].lower && Number.isNaN(results[0].lower[row]);
    return hasNoError ? results[0].reasonAt!(row) : "The prediction is too large to show.";
  };
  return { outcomes, reasonAt };
}
