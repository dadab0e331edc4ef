// How far single outcomes lie from their predictions, for the ranges that a report gives. One variance for all rows
// would make them too narrow wherever errors are large.
import type { Fit, Limits } from "../core/estimators/fit";
import type { SingleOutcome } from "../core/inference/predict";
import { lazy, remembered } from "../core/lazy";
import type { Model } from "../core/model/model";
import { factorise, leastSquares } from "../core/numeric/least-squares";
import { spreadOver } from "../core/numeric/summaries";
import {
  centred,
  centredSumOfSquares,
  combine,
  dot,
  filled,
  gather,
  mean,
  range,
  sumOfSquares,
  tabulate,
  times,
} from "../core/numeric/vectors";
import { fittedValues } from "./by-row";

/** The variance about a linear index: exp(constant + Σ slope × input), held between the least and the most that a fitted row has. */
interface Even {
  kind: "normal";
  constant: number;
  /** Of the index less its `centre`, and of the square of that. */
  byIndex: [number, number];
  centre: number;
  /** For each working column. */
  byColumn: Float64Array;
  limits: [least: number, most: number];
}

/** Under a log link, the variance over the squared mean μ is constant + perMean/μ. That covers Poisson, gamma and all between. */
interface Relative {
  kind: "relative";
  constant: number;
  perMean: number;
  isWhole: boolean;
}

/** A normal outcome that stops at its limits. */
interface Limited extends Pick<Limits, "lower" | "upper"> {
  kind: "limited";
  variance: number;
}

export type Scatter = Even | Relative | Limited;

const MOST_INPUTS = 4;
/** The chi-square that an input must earn, beside 2 ln of how many were tried. */
const LEAST_EVIDENCE = 7;
/** A level of fewer rows could get a range of next to nothing by chance. */
const FEWEST_ROWS = 20;
const MOST_ROWS = 10_000;
const ROUNDS = 8;
const MOST_LEVERAGE = 0.9;
/** The most that a step may change the log of a variance by, so that one wild row cannot derail the rest. */
const LONGEST_STEP = 20;

/** A gamma regression of the squares, under a log link. */
function logVariance(squares: Float64Array, inputs: Float64Array[]) {
  const columns = [filled(squares.length, 1), ...inputs];
  const { span } = factorise({ y: squares, columns });
  const slopes = new Float64Array(columns.length).fill(Math.log(mean(squares)), 0, 1);
  const ratiosAt = () =>
    times(
      squares,
      combine(columns, slopes, squares.length).map((value) => Math.exp(-value)),
    );
  for (let round = 0; round < ROUNDS && inputs.length > 0; round++) {
    const { coefficients } = span.project(ratiosAt().map((ratio) => Math.min(ratio - 1, LONGEST_STEP)));
    span.kept.forEach((j, at) => (slopes[j] += coefficients[at]));
  }
  slopes[0] += Math.log(mean(ratiosAt()));
  return { slopes, ratios: ratiosAt(), fitted: combine(columns, slopes, squares.length) };
}

/** Koenker's score test, on the size of the errors and not their squares, which a few far rows would decide. */
function evidenceFor(input: Float64Array, sizes: Float64Array): number {
  const own = centred(input);
  const isCommon = Object.values(range(input)).every(
    (end) => input.filter((value) => value !== end).length >= FEWEST_ROWS,
  );
  return isCommon ? (sizes.length * dot(own, sizes) ** 2) / sumOfSquares(own) / centredSumOfSquares(sizes) || 0 : 0;
}

function widening(model: Model): Even | undefined {
  const { fit, equation } = model;
  const rows = Int32Array.from(spreadOver(equation.y.length, MOST_ROWS));
  const leverage = equation.span.leverage();
  const squares = tabulate(
    rows.length,
    (at) => fit.residuals![rows[at]] ** 2 / (1 - Math.min(leverage[rows[at]], MOST_LEVERAGE)),
  );
  const index = gather(fittedValues(model), rows);
  const centre = mean(index);
  const offCentre = index.map((value) => value - centre);
  const inputs = [
    offCentre,
    times(offCentre, offCentre),
    ...equation.span.columns.map((values) => gather(values, rows)),
  ];
  const chosen: number[] = [];
  let found = logVariance(squares, []);
  while (chosen.length < MOST_INPUTS) {
    const sizes = found.ratios.map(Math.sqrt);
    const evidence = inputs.map((input, at) => (chosen.includes(at) ? 0 : evidenceFor(input, sizes)));
    const best = Math.max(...evidence);
    if (best < LEAST_EVIDENCE + 2 * Math.log(inputs.length)) break;
    chosen.push(evidence.indexOf(best));
    found = logVariance(
      squares,
      chosen.map((at) => inputs[at]),
    );
  }
  if (chosen.length === 0) return undefined;
  const slopes = tabulate(inputs.length, (at) => (chosen.includes(at) ? found.slopes[1 + chosen.indexOf(at)] : 0));
  const { min, max } = range(found.fitted);
  return {
    kind: "normal",
    constant: found.slopes[0],
    byIndex: [slopes[0], slopes[1]],
    centre,
    byColumn: slopes.subarray(2),
    limits: [min, max],
  };
}

/** By the method of moments, each row weighted by what the last round expects of it. */
function relative(model: Model): Relative {
  const { y } = model.equation;
  const [means, isWhole] = [fittedValues(model), y.every(Number.isInteger)];
  const squares = y.map((value, at) => ((value / means[at] - 1) ** 2 * model.fit.n) / model.fit.df);
  const columns = [filled(y.length, 1), means.map((own) => 1 / own)];
  let parts = [mean(squares), mean(squares) * mean(means)];
  for (let round = 0; round < ROUNDS; round++) {
    const weights = combine(columns, parts, y.length).map((expected) => expected ** -2);
    const both = Array.from(leastSquares({ y: squares, columns, weights }).coefficients);
    const alone = (j: number) => dot(times(squares, weights), columns[j]) / sumOfSquares(columns[j], weights);
    parts = both.length < 2 || both[1] < 0 ? [alone(0), 0] : both[0] < 0 ? [0, alone(1)] : both;
  }
  return { kind: "relative", constant: parts[0], perMean: parts[1], isWhole };
}

function scatterIn(model: Model): Scatter | undefined {
  const { fit, equation, estimator } = model;
  if (!fit.precision || fit.df <= 0 || fit.isExact || fit.quantile) return undefined;
  if (estimator.link === "log") return relative(model);
  if (fit.limits?.effect === "censored") return { kind: "limited", ...fit.limits, variance: fit.indexScale! ** 2 };
  // Weights say how the variance differs, and so does a model of the carry-over.
  const isOpen =
    fit.outcomeVariance !== undefined &&
    fit.residuals &&
    !equation.weights &&
    !fit.carryOver &&
    !model.outcome.isBinary;
  return isOpen ? widening(model) : undefined;
}

const known = new WeakMap<Fit, () => Scatter | undefined>();

/** Undefined where the model's own one variance will do, or it has none. */
export const scatterOf = (model: Model): Scatter | undefined =>
  remembered(known, model.fit, () => lazy(() => scatterIn(model)))();

export function singleOutcomeOf(scatter: Scatter): SingleOutcome {
  switch (scatter.kind) {
    case "normal": {
      const { constant, byIndex, centre, byColumn, limits } = scatter;
      const used = [...byColumn.keys()].filter((j) => byColumn[j] !== 0);
      return {
        variance(index, columnAt) {
          const off = index - centre;
          const sum = used.reduce(
            (total, j) => total + byColumn[j] * columnAt(j),
            constant + byIndex[0] * off + byIndex[1] * off ** 2,
          );
          return Math.exp(Math.min(Math.max(sum, limits[0]), limits[1]));
        },
      };
    }
    case "relative":
      return {
        variance: (index) => scatter.constant + scatter.perMean * Math.exp(-index),
        // Wilson and Hilferty: the cube root of a gamma variable is nearly normal.
        end(index, deviation, multiple) {
          const end = Math.exp(index) * Math.max(0, 1 - deviation ** 2 / 9 + (multiple * deviation) / 3) ** 3;
          return scatter.isWhole ? Math.round(end) : end;
        },
      };
    case "limited":
      return {
        variance: () => scatter.variance,
        end: (index, deviation, multiple) =>
          Math.min(Math.max(index + multiple * deviation, scatter.lower), scatter.upper),
      };
  }
}
