// Where many outcomes are equal, a quantile jumps from one value to the next, and no density says how far. Refitting
// with random weights does (Rubin's Bayesian bootstrap, which never loses a level).
import type { Matrix } from "ml-matrix";
import type { Equation } from "../design/equation";
import { normalQuantile } from "../numeric/distributions";
import { gram, product, scaled, triangularFactor } from "../numeric/kernels";
import { withEigenvalues } from "../numeric/matrix-power";
import { typicalSize, type Vertex } from "../numeric/quantile/vertex";
import { invertUpper } from "../numeric/triangular";
import { Uniforms } from "../numeric/uniforms";
import { indicesWhere, mean, standardDeviation, tabulate, times } from "../numeric/vectors";

const SEED = 20_011;
/** Fewer refits for large tables, so that they cover about this many cells in all. */
const REFITS = { most: 200, least: 30, cells: 2e6 };
const ROUNDING = 1e-9;

/** The rows on the fit, beyond those that fix it, are more than the rank of a quantile varies by chance. */
export function hasManyTies({ residuals, coefficients }: Vertex, quantile: number): boolean {
  const least = ROUNDING * typicalSize(residuals);
  const ties = indicesWhere(residuals.length, (i) => Math.abs(residuals[i]) <= least).length - coefficients.length;
  return ties > Math.max(2, Math.sqrt(residuals.length * quantile * (1 - quantile)));
}

/** The usual distance from one value to the next. */
function stepOf(y: Float64Array): number {
  const values = Float64Array.from(new Set(y)).sort();
  return typicalSize(tabulate(values.length - 1, (i) => values[i + 1] - values[i]));
}

/**
 * A standard error for refits that move in jumps, where their spread alone would call one jump clear although a fifth
 * of them undo it. The interval must reach 95% of them, and half a jump further.
 */
function errorToReach(values: Float64Array, estimate: number): number {
  const distances = values.map((value) => Math.abs(value - estimate)).sort();
  const jump = distances.find((distance) => distance > ROUNDING * distances.at(-1)!) ?? 0;
  return (distances[Math.floor(0.95 * distances.length)] + jump / 2) / normalQuantile(0.975);
}

/**
 * The root of the bread B for which τ(1 − τ)·B(X'W²X)B is the covariance of the refits. No density is taken to be above
 * one per step, since a fit that no refit moves is still not certain.
 */
export function resampledRoot(
  { y, columns, weights }: Pick<Equation, "y" | "columns" | "weights">,
  quantile: number,
  estimates: Float64Array,
  refit: (weights: Float64Array) => Float64Array,
): Matrix {
  const random = new Uniforms(SEED);
  const count = Math.max(REFITS.least, Math.min(REFITS.most, Math.floor(REFITS.cells / y.length / columns.length)));
  const draws = Array.from({ length: count }, () =>
    refit(
      times(
        tabulate(y.length, () => -Math.log(random.uniform())),
        weights,
      ),
    ),
  );
  const deviations = columns.map((_, j) => {
    const values = tabulate(count, (at) => draws[at][j]);
    const centre = mean(values);
    const spread = standardDeviation(values);
    const widening = spread > 0 ? Math.max(1, errorToReach(values, estimates[j]) / spread) : 1;
    return values.map((value) => (widening * (value - centre)) / Math.sqrt((count - 1) * quantile * (1 - quantile)));
  });
  const toUnit = triangularFactor(scaled(columns, weights)).transpose();
  const step = stepOf(y) * (weights ? mean(weights) : 1);
  const inUnits = withEigenvalues(gram(scaled(deviations), toUnit), (value) => Math.max(value, step ** 2) ** 0.25);
  return product(invertUpper(toUnit.to2DArray()), inUnits);
}
