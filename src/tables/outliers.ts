import { weightedResiduals } from "../core/diagnostics/subject";
import { isIndicator } from "../core/formula/coding";
import type { Model } from "../core/model/model";
import { isPlainLeastSquares } from "../core/model/traits";
import { tQuantile } from "../core/numeric/distributions";
import { highest } from "../core/numeric/summaries";
import { indicesWhere, isZeroOrOne, mean, standardDeviation, sumOfSquares, times } from "../core/numeric/vectors";

/** The leverage, and the standard deviations from the mean, of a row that is far out in a driver. */
const FAR_OUT = 0.5;
const FAR_DEVIATIONS = 3;

/** How many times the usual size errors are in rows like each one, and at least 1. */
function localSpread({ equation }: Model): (at: number) => number {
  const ols = equation.leastSquares();
  const sizes = weightedResiduals(ols).map(Math.abs);
  const [usual, { residuals }] = [mean(sizes), ols.project(sizes)];
  return (at) => Math.max(1, (sizes[at] - residuals[at]) / usual);
}

/**
 * Positions in the sample that lie further out than any of n normal errors should, by Bonferroni's rule at `alpha`, and
 * their share of the squared error. The wide end of a funnel is not among them.
 */
export function outliersOf(
  model: Model,
  studentized: Float64Array,
  alpha: number,
): { rows: Int32Array; share: number } | undefined {
  if (!model.fit.leastSquares || model.outcome.isBinary || model.fit.df < 2) return undefined;
  const limit = tQuantile(1 - alpha / (2 * model.fit.n), model.fit.df - 1);
  const far = indicesWhere(studentized.length, (at) => Math.abs(studentized[at]) > limit);
  const spreadAt = far.length > 0 && isPlainLeastSquares(model) ? localSpread(model) : () => 1;
  const rows = far.filter((at) => Math.abs(studentized[at]) > limit * spreadAt(at));
  const residuals = times(model.fit.residuals!, model.fit.leastSquares.weights?.map(Math.sqrt));
  return { rows, share: sumOfSquares(Float64Array.from(rows, (at) => residuals[at])) / sumOfSquares(residuals) };
}

/** The number in which a row of high leverage lies furthest out. */
export function farOutIn({ equation: { span, described } }: Model, at: number): string | undefined {
  if (span.leverage()[at] < FAR_OUT) return undefined;
  const isNumber = (j: number): boolean => described[j].parts.length === 1 && !isIndicator(described[j].parts[0]);
  const distance = (values: Float64Array): number => Math.abs(values[at] - mean(values)) / standardDeviation(values);
  const [furthest] = highest(described.length, 1, (j) =>
    isNumber(j) && !isZeroOrOne(span.columns[j]) ? distance(span.columns[j]) : NaN,
  );
  return furthest !== undefined && distance(span.columns[furthest]) >= FAR_DEVIATIONS
    ? described[furthest].parts[0].factor.variables[0]
    : undefined;
}
