import type { DesignColumn } from "../core/formula/coding";
import type { Model } from "../core/model/model";
import { applyMatrix, applyTransposed } from "../core/numeric/triangular";
import { combine, dot, sumOfSquares } from "../core/numeric/vectors";

/**
 * A column and the outcome, each less what the other columns explain of it, along `model.sample.rows`. The line through
 * them has the column's least-squares coefficient as its slope. The column must not be a dropped one.
 */
export function addedVariable(
  { coefficients, equation }: Model,
  column: DesignColumn,
): { x: Float64Array; y: Float64Array; slope: number } {
  const { inverseFactor, columns, residuals, coefficients: fitted } = equation.leastSquares();
  const gradient = coefficients
    .find((coefficient) => coefficient.column === column)!
    .gradient.subarray(0, columns.length);
  // The column's own part is X(X'WX)⁻¹g / g'(X'WX)⁻¹g.
  const whitened = applyTransposed(inverseFactor, gradient);
  const length = sumOfSquares(whitened);
  const x = combine(
    columns,
    applyMatrix(inverseFactor, whitened).map((weight) => weight / length),
    residuals.length,
  );
  const slope = dot(gradient, fitted);
  return { x, y: combine([residuals, x], [1, slope], x.length), slope };
}
