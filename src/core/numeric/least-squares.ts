import type { Matrix } from "ml-matrix";
import { lazy } from "../lazy";
import { demean, type Groups, groupSizes, groupSums } from "./groups";
import { scaled, squaredRowNorms, triangularFactor } from "./kernels";
import { type Dependency, dropDependent } from "./rank";
import { refine } from "./refine";
import { applyMatrix, applyTransposed, backSubstitute, invertUpper } from "./triangular";
import { combine, difference, dot, filled, norm, range, sumOfSquares, times } from "./vectors";

/** Refinement costs a few milliseconds up to this many cells, so it is always done. */
const ALWAYS_REFINED_CELLS = 40_000;
/** Above that size it is done when the condition number, or the outcome's length over the residuals', is past this. */
const TOLERABLE_LOSS = 1e3;
const CONSTANT_TOLERANCE = 1e-10;

interface Regression {
  y: Float64Array;
  columns: readonly Float64Array[];
  /** Positive. */
  weights?: Float64Array;
  /** Groups that each get an intercept of their own, without a column. */
  absorbed?: Groups;
  /** For each column, and then `y`: how many times longer its inputs were before centring or other cancellation. */
  cancellation?: readonly number[];
  /** What rounding took from a column when it was formed. */
  lowPart?: (column: number) => Float64Array | undefined;
}

interface AbsorbedMeans extends Groups {
  /** By group. */
  weights: Float64Array;
  y: Float64Array;
  /** For every column of the regression, kept or not. */
  columns: Float64Array[];
}

/** What some columns span, whatever is fitted to them. */
export interface Span {
  height: number;
  weights?: Float64Array;
  absorbed?: AbsorbedMeans;
  /** The regression's columns that are not combinations of earlier ones. */
  kept: number[];
  dependencies: Dependency[];
  /** The kept columns, less their group means when groups are absorbed. */
  columns: Float64Array[];
  /** Kept columns and absorbed groups. */
  rank: number;
  df: number;
  /** R⁻¹, where R'R = X'WX. */
  inverseFactor: Matrix;
  leverage(): Float64Array;
  /** Fits an outcome to the columns. */
  project(outcome: Float64Array): { coefficients: Float64Array; residuals: Float64Array };
  /** The coefficients that give a column of ones, if any do. All 0 when groups are absorbed. */
  constant(): Float64Array | undefined;
}

export interface LeastSquares extends Span {
  y: Float64Array;
  coefficients: Float64Array;
  /** The coefficients' digits past a double's, when the fit was refined. */
  lowParts?: Float64Array;
  /** y − Xb, unweighted. */
  residuals: Float64Array;
  /** Weighted. */
  rss: number;
  /** The residuals are no more than the inputs' rounding error, and have been set to 0. */
  isExact: boolean;
  /** Q'y: the square of entry j is what kept column j explains beyond those before it. */
  effects: Float64Array;
}

function withinGroups({ y, columns, weights, absorbed: groups }: Regression) {
  if (!groups) return { y, columns, absorbed: undefined };
  const groupWeights = weights ? groupSums(groups, weights) : groupSizes(groups);
  const [outcome, ...parts] = [y, ...columns].map((values) => demean(groups, groupWeights, values, weights));
  const absorbed: AbsorbedMeans = {
    codes: groups.codes,
    count: groups.count,
    weights: groupWeights,
    y: outcome.means,
    columns: parts.map(({ means }) => means),
  };
  return { y: outcome.within, columns: parts.map(({ within }) => within), absorbed };
}

/** The Frobenius condition number of R once its columns have unit length, less the factor √k. */
const conditionOf = (triangle: Float64Array[], inverse: Matrix): number =>
  norm(triangle.map((column, j) => norm(column) * norm(inverse.getRow(j))));

/**
 * Householder QR, which drops the columns that earlier ones determine. The outcome rides along as a last column, so
 * that `solve` needs no second pass over the rows to minimise Σw(y − Xb)².
 */
export function factorise(regression: Regression): { span: Span; solve(): LeastSquares } {
  const { weights, cancellation } = regression;
  const height = regression.y.length;
  const { y, columns: allColumns, absorbed } = withinGroups(regression);
  const rootWeights = weights?.map(Math.sqrt);
  const factor = triangularFactor(scaled([...allColumns, y], rootWeights));
  const { kept, dependencies, triangle, effects, rss, outcomeSlack } = dropDependent(factor, height, (j, length) => {
    const between = absorbed ? sumOfSquares(absorbed.columns[j] ?? absorbed.y, absorbed.weights) : 0;
    return Math.sqrt(length ** 2 + between) * (cancellation?.[j] ?? 1);
  });
  const columns = kept.map((j) => allColumns[j]);
  const inverseFactor = invertUpper(triangle);

  const estimate = () => {
    const start = backSubstitute(triangle, effects);
    const condition = conditionOf(triangle, inverseFactor);
    const loss = Math.max(condition, norm(effects) / Math.sqrt(rss));
    if (height * kept.length > ALWAYS_REFINED_CELLS && loss < TOLERABLE_LOSS) {
      return {
        coefficients: { high: start, low: undefined },
        residuals: difference(y, combine(columns, start, height)),
      };
    }
    const extended = kept.map((j) => ({ high: allColumns[j], low: absorbed ? undefined : regression.lowPart?.(j) }));
    return refine({ y, columns: extended, weights, inverseFactor, condition }, start);
  };

  const rank = kept.length + (absorbed?.count ?? 0);

  const project = (outcome: Float64Array) => {
    const fitted = new Float64Array(kept.length);
    let left = absorbed ? demean(absorbed, absorbed.weights, outcome, weights).within : outcome;
    // The second pass corrects the error of the normal equations.
    for (let pass = 0; pass < 2; pass++) {
      const pull = times(left, weights);
      const gradient = columns.map((column) => dot(column, pull));
      const step = applyMatrix(inverseFactor, applyTransposed(inverseFactor, gradient));
      step.forEach((change, j) => (fitted[j] += change));
      left = difference(left, combine(columns, step, height));
    }
    return { coefficients: fitted, residuals: left };
  };

  const span: Span = {
    height,
    weights,
    absorbed,
    kept,
    dependencies,
    columns,
    rank,
    df: height - rank,
    inverseFactor,
    project,
    leverage: lazy(() => {
      const leverage = squaredRowNorms(scaled(columns, rootWeights), inverseFactor, height);
      absorbed?.codes.forEach((group, i) => (leverage[i] += (weights?.[i] ?? 1) / absorbed.weights[group]));
      return leverage;
    }),
    constant: lazy(() => {
      const first = range(columns[0] ?? []);
      if (first.min === first.max) return new Float64Array(kept.length).fill(1 / first.min, 0, 1);
      const ones = project(filled(height, 1));
      return norm(ones.residuals) <= CONSTANT_TOLERANCE * Math.sqrt(height) ? ones.coefficients : undefined;
    }),
  };

  const solve = lazy((): LeastSquares => {
    const {
      coefficients: { high, low },
      residuals,
    } = estimate();
    const isExact = rank === height || sumOfSquares(residuals, weights) <= outcomeSlack ** 2;
    if (isExact) residuals.fill(0);
    const rss = sumOfSquares(residuals, weights);
    return { ...span, y: regression.y, coefficients: high, lowParts: low, residuals, rss, isExact, effects };
  });
  return { span, solve };
}

export const leastSquares = (regression: Regression): LeastSquares => factorise(regression).solve();
