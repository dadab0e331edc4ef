import type { Table } from "../data/table";
import type { IndexValues, Response } from "../estimators/fit";
import { ANY_LEVEL_CODE, levelCodes, UNSEEN_CODE } from "../formula/design-matrix";
import { evaluate } from "../formula/evaluate";
import { column, labelOf, looksBack } from "../formula/expression";
import { evaluateLabels } from "../formula/labels";
import type { Frame } from "../formula/source";
import { remembered } from "../lazy";
import type { Model } from "../model/model";
import { mean, tabulate } from "../numeric/vectors";
import type { Assignment } from "../options/syntax";
import { refuse } from "../refusal";
import { quote } from "../text";
import { type Carried, carriedOver } from "./carry-over";
import { codeRows, indicesFor } from "./coded-rows";
import { feedForward, type Inherited } from "./feed-forward";
import { frameFor, hasColumn } from "./new-rows";
import { reachesOf } from "./reaches";
import { gradientColumns, respond } from "./response";
import { retransformation } from "./retransformation";

/** How a single outcome lies about its row's index, in place of the model's one variance. */
export interface SingleOutcome {
  variance(index: number, columnAt: (j: number) => number): number;
  /** Where its range is not the response at the ends of the index's. `multiple` has the sign of the end. */
  end?(index: number, deviation: number, multiple: number): number;
}

interface PredictionRequest {
  single?: SingleOutcome;
  interval?: "confidence" | "prediction";
  set?: readonly Assignment[];
  /** `model` leaves the outcome as it is written: a logarithm, say. */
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

const UNDETERMINED = "The data hold no row like this one, so they do not determine its prediction.";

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
        : codes[row] < 0 && codes[row] !== ANY_LEVEL_CODE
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

interface IndexedRows {
  indices: IndexValues[];
  groups?: Int32Array;
  scales?: Float64Array;
  carried: Map<number, Carried>;
}

function predictResponse(
  model: Model,
  response: Response,
  { indices, groups, scales, carried }: IndexedRows,
  noise?: (row: number) => number,
  end?: SingleOutcome["end"],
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
  const isThroughIndex =
    end || response.isOfIndex || response.isLinear || (indices.length === 1 && !fit.ancillary?.length);
  const padding = Array.from({ length: fit.parameters.length - columns.length }, () => new Float64Array(count));
  const gradients = isThroughIndex ? [...columns, ...padding] : gradientColumns(indices, responses);
  const scaleAt = (i: number) => scales?.[i] ?? 1;
  const { reaches, multiples, reasonAt } = reachesOf(
    model,
    { columns: gradients, count, groups },
    (i) => noise(i) / scaleAt(i) ** 2,
  );
  for (const [row, { variance }] of carried) {
    const ofMean = variance(tabulate(columns.length, (j) => columns[j][row]));
    reaches[row] = multiples[row] * Math.sqrt(ofMean + noise(row) / scaleAt(row) ** 2);
  }
  const [lowest, highest] = response.bounds ?? [-Infinity, Infinity];
  const [lower, upper] = [-1, 1].map((side) => {
    if (end) return index.map((value, i) => end(value, reaches[i] / multiples[i], side * multiples[i]));
    const centre = isThroughIndex ? index : estimate;
    const bound = tabulate(count, (i) => centre[i] + side * reaches[i] * Math.abs(scaleAt(i)));
    return isThroughIndex
      ? respond(fit, response, [bound]).values
      : bound.map((value) => Math.min(Math.max(value, lowest), highest));
  });
  return { estimate, lower, upper, reasonAt };
}

/** The indices with the derivatives that they inherit. Each row's are divided by `scales`, so that its group's mean counts once. */
function withInherited([index, ...others]: IndexValues[], inherited: (Inherited | undefined)[], isGrouped: boolean) {
  const scales = tabulate(inherited.length, (i) => 1 + (isGrouped ? (inherited[i]?.gradient.at(-1) ?? 0) : 0));
  const slopes = index.slopes.map((own, j) =>
    own.map((slope, i) => (slope + (inherited[i]?.gradient[j] ?? 0)) / scales[i]),
  );
  return { indices: [{ ...index, slopes }, ...others], scales };
}

export function predict(
  model: Model,
  newRows: Table,
  { interval, set = [], scale, single }: PredictionRequest = {},
): Predictions {
  const { outcome, fit } = model;
  const back = scale === "model" ? undefined : retransformation(model);
  const usualNoise = interval === "prediction" && (single?.end ? () => 0 : noiseOf(model, newRows));
  const given = frameFor(model, newRows, set);
  const carried = carriedOver(model, newRows, given);
  const ownNoise = (row: number) => (usualNoise ? (carried.get(row)?.noise ?? usualNoise(row)) : 0);
  const fed = feedForward(model, given, {
    back,
    noise: (row) => ownNoise(row - given.rows[0]),
    shift: (row) => carried.get(row - given.rows[0])?.shift ?? 0,
  });
  const { frame } = fed;
  const coded = model.design.equations.map((equation) => codeRows(equation, frame, model.options));
  const [{ groups }] = coded;
  const skipped = new Set(newRows.skipped.flatMap((group) => [...group.rows]));
  const indices = indicesFor(fit, coded, skipped);
  const [{ values: index }] = indices;
  for (const [row, { shift }] of carried) index[row] += shift;
  const inherited = fed.inherited.size > 0 ? Array.from(frame.rows, (row) => fed.inherited.get(row)) : undefined;
  const rows = { indices, groups, carried, ...(inherited && withInherited(indices, inherited, !!groups)) };
  const scatter = (row: number) => single?.variance(index[row], (j) => coded[0].columns[j][row]) ?? ownNoise(row);
  const noise = interval && ((row: number) => scatter(row) + (inherited?.[row]?.variance ?? 0));
  const results = fit.responses.map((response) => predictResponse(model, response, rows, noise, single?.end));

  // A coming period's error is not like the residuals: two points with its own variance stand for it.
  const expected =
    back &&
    ((value: number, row: number) => {
      const spread = Math.sqrt(carried.get(row)?.noise ?? 0);
      return spread ? (back.single(value - spread) + back.single(value + spread)) / 2 : back.expected(value);
    });
  const finish = (values: Float64Array, undo?: (value: number, row: number) => number) =>
    tabulate(values.length, (i) => {
      const value = undo ? undo(values[i], i) : values[i];
      return Number.isFinite(value) && !Number.isNaN(index[i]) ? value : NaN;
    });
  const ownLabel = back ? labelOf(back.expression) : outcome.label;
  const label = outcome.event === undefined ? ownLabel : `${ownLabel}: ${outcome.event}`;
  const outcomes = results.map(({ estimate, lower, upper }, at) => {
    const ends = [lower, upper].map((end) => end && finish(end, interval === "confidence" ? expected : back?.single));
    if (back?.isFalling) ends.reverse();
    return {
      label: fit.responses[at].label ?? label,
      estimate: finish(estimate, expected),
      lower: ends[0],
      upper: ends[1],
    };
  });

  const lacks = explainer(model, frame);
  const reasonAt = (row: number): string => {
    if (skipped.has(row)) return "This row is not data.";
    if (Number.isNaN(index[row])) return lacks(row) ?? UNDETERMINED;
    const hasNoError = results[0].lower && Number.isNaN(results[0].lower[row]);
    if (hasNoError) return results[0].reasonAt!(row);
    return back
      ? `The prediction lies too far out to be turned back from ${quote(outcome.label)}.`
      : "The prediction is too large to show.";
  };
  return { outcomes, reasonAt };
}
