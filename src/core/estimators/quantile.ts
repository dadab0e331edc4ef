// Quantile regression: minimises Σ w·r·(τ − [r < 0]). At τ = 0.5 that is least absolute deviations.
import type { Equation } from "../design/equation";
import { normalDensity, normalQuantile } from "../numeric/distributions";
import { leastSquares } from "../numeric/least-squares";
import { approach } from "../numeric/quantile/interior-point";
import { exactVertex, typicalSize, type Vertex } from "../numeric/quantile/vertex";
import { combine, difference, filled, mean, sum, tabulate, times } from "../numeric/vectors";
import { censoredQuantile } from "./censored-quantile";
import { conditioned } from "./conditioned";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import { type Fit, LINEAR, linearIndices, type Precision, type Statistic } from "./fit";
import { limitsOf } from "./likelihood/limited";
import { quantileSandwich } from "./quantile-sandwich";
import { hasManyTies, resampledRoot } from "./quantile-ties";
import { leastSquaresFit } from "./least-squares-fit";
import { refuseNoConvergence } from "./refusals";

const TIED_NOTE = "Other coefficients may fit just as well, as any value between two middle ones is a median.";
const POOLED_NOTE =
  "Some terms rest on too few different values to measure their own spread, so their standard errors use the typical one.";
const RESAMPLED_NOTE =
  "Many outcomes are equal, so the fit moves in jumps. Its standard errors come from refitting resampled rows.";
const NO_SPREAD_NOTE = "Nearby quantiles give the same fit, as with few rows, so there are no standard errors.";

/** Fits any quantile. Weighted rows are multiplied by their weights, and so are the residuals that come back. */
function solverFor(equation: Equation, weights = equation.weights): (quantile: number) => Vertex {
  const { y, span } = equation;
  const basis = conditioned(span);
  const rows = { y: times(y, weights), columns: basis.columns.map((column) => times(column, weights)) };
  return (quantile) => {
    const problem = { ...rows, quantile };
    const vertex =
      exactVertex(problem, approach(problem, basis.fromDesign(equation.leastSquares().coefficients))) ??
      refuseNoConvergence(
        equation,
        `no exact optimum was found for the quantile ${quantile}`,
        "Use fewer predictors, or model=ols.",
      );
    return { ...vertex, coefficients: basis.toDesign(vertex.coefficients) };
  };
}

/** Hall and Sheather's, for 95% intervals, halved until it fits between 0 and 1 as in R's quantreg. */
function bandwidth(quantile: number, n: number): number {
  const z = normalQuantile(quantile);
  let width = Math.cbrt((normalQuantile(0.975) ** 2 * 1.5 * normalDensity(z) ** 2) / (2 * z * z + 1) / n);
  while (width >= Math.min(quantile, 1 - quantile)) width /= 2;
  return width;
}

/** Each row's density at the fit, times `spread`: a step in quantile over the distance between two fits. 0 where they cross. */
function densities(
  { y, columns, weights }: Equation,
  solve: (quantile: number) => Vertex,
  quantile: number,
  spread: number,
) {
  const width = bandwidth(quantile, y.length);
  const change = difference(solve(quantile + width).coefficients, solve(quantile - width).coefficients);
  // quantreg takes √ε off every distance. That is kept for its digits, but follows the units when they are tiny.
  const margin = Math.sqrt(Number.EPSILON) * Math.min(1, 1000 * spread);
  const least = Math.max(margin, 1e-9 * spread);
  const distances = times(combine(columns, change, y.length), weights);
  return distances.map((distance) => (distance > least ? (2 * width * spread) / (distance - margin) : 0));
}

/** Hendricks and Koenker's sandwich, τ(1 − τ)(X'FX)⁻¹X'X(X'FX)⁻¹. */
function precisionOf(equation: Equation, solve: (quantile: number) => Vertex, quantile: number, vertex: Vertex) {
  const { y, columns, weights } = equation;
  const spread = typicalSize(vertex.residuals);
  const withBread = (breadRoot: Precision["breadRoot"]) =>
    quantileSandwich(equation, { quantile, spread, slopes: vertex.slopes }, () => breadRoot);
  if (hasManyTies(vertex, quantile)) {
    const refit = (resampled: Float64Array) => solverFor(equation, resampled)(quantile).coefficients;
    const root = resampledRoot(equation, quantile, vertex.coefficients, refit).div(Math.sqrt(spread));
    return { precision: { ...withBread(root), isResampled: true }, notes: [RESAMPLED_NOTE] };
  }
  const own = densities(equation, solve, quantile, spread);
  const typical = typicalSize(own);
  if (typical === 0) return { notes: [NO_SPREAD_NOTE] };
  const breadAt = (density: Float64Array) =>
    leastSquares({ y, columns, weights: times(times(density, weights), weights) });
  const first = breadAt(own);
  const isPooled = first.dependencies.length > 0;
  const bread = isPooled ? breadAt(own.map((density) => density || typical)) : first;
  return bread.dependencies.length > 0
    ? { notes: [NO_SPREAD_NOTE] }
    : { precision: withBread(bread.inverseFactor), notes: isPooled ? [POOLED_NOTE] : [] };
}

const lossOf = (residuals: Float64Array, quantile: number, weights?: Float64Array): number =>
  sum(
    times(
      residuals.map((residual) => residual * (residual < 0 ? quantile - 1 : quantile)),
      weights,
    ),
  );

/** The loss about the outcome's own quantile, or about 0 when the columns span no constant. */
function lossWithoutPredictors({ y, weights = filled(y.length, 1), span }: Equation, quantile: number): number {
  if (!span.constant()) return lossOf(y, quantile, weights);
  const order = Int32Array.from(y.keys()).sort((a, b) => y[a] - y[b]);
  let left = quantile * sum(weights);
  const centre = y[order.find((row) => (left -= weights[row]) <= 0) ?? order[y.length - 1]];
  return lossOf(
    y.map((value) => value - centre),
    quantile,
    weights,
  );
}

function statisticsOf(equation: Equation, quantile: number, residuals: Float64Array): Statistic[] {
  const explained = 1 - lossOf(residuals, quantile, equation.weights) / lossWithoutPredictors(equation, quantile);
  return [
    { name: "quantile", label: "Quantile", value: quantile },
    { name: "pseudor2", label: "Pseudo R² (Koenker-Machado)", value: explained },
    { name: "mae", label: "Typical error (mean absolute)", value: mean(residuals.map(Math.abs), equation.weights) },
  ];
}

type Solved = Pick<Fit, "parameters" | "precision" | "whyNoPrecision" | "notes"> & { residuals: Float64Array };

function solved(equation: Equation, quantile: number): Solved {
  const { y, weights } = equation;
  const ols = equation.leastSquares();
  // A fit through every row is every quantile at once, and without a column there is nothing to choose.
  if (ols.isExact || ols.kept.length === 0)
    return { parameters: ols.coefficients, residuals: ols.residuals, precision: leastSquaresFit(ols).precision };
  const solve = solverFor(equation);
  const vertex = solve(quantile);
  const { precision, notes } = precisionOf(equation, solve, quantile, vertex);
  return {
    parameters: vertex.coefficients,
    residuals: tabulate(y.length, (i) => vertex.residuals[i] / (weights?.[i] ?? 1)),
    precision,
    whyNoPrecision: precision ? undefined : NO_SPREAD_NOTE,
    notes: vertex.isTied ? [TIED_NOTE, ...notes] : notes,
  };
}

export const quantile: Estimator<{ quantile: number }> = {
  title: "Quantile regression",
  ...BY_LEAST_SQUARES,
  allowsFor: ["outliers"],
  options: ["weights", "quantile", "lower", "upper"],
  defaults: () => ({ quantile: 0.5 }),
  errors: { gives: [] },
  fit({ equations: [equation] }, { quantile: share, lower, upper }) {
    const { y, columns, span } = equation;
    const common = { n: y.length, df: span.df, indices: linearIndices(columns.length), quantile: share };
    if (lower !== undefined || upper !== undefined) {
      const { fit, seen, residuals } = censoredQuantile(
        equation,
        share,
        limitsOf({ lower, upper, effect: "censored" }),
      );
      return { ...common, ...fit, statistics: () => statisticsOf({ ...equation, y: seen }, share, residuals) };
    }
    const fit = solved(equation, share);
    return {
      ...common,
      ...fit,
      isExact: equation.leastSquares().isExact,
      responses: [LINEAR],
      statistics: () => statisticsOf(equation, share, fit.residuals),
    };
  },
};
