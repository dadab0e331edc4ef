import { RESIDUAL_TESTS } from "../core/diagnostics/registry";
import { checkHasResiduals, subjectOf } from "../core/diagnostics/subject";
import { type Diagnostic, type DiagnosticName, notComputed } from "../core/estimators/diagnostic";
import { isListed } from "../core/formula/coding";
import { ColumnBuilder } from "../core/formula/design-matrix";
import type { Model } from "../core/model/model";
import { applyTransposed } from "../core/numeric/triangular";
import { centredSumOfSquares, sumOfSquares } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { exists, type Value } from "../core/value";

export type { Diagnostic };

/** @param only The checks wanted, by name. White's is by far the slowest. */
export function diagnosticTable(model: Model, only?: readonly DiagnosticName[]): Diagnostic[] {
  if (model.fit.diagnostics) return model.fit.diagnostics();
  const subject = subjectOf(model);
  return RESIDUAL_TESTS.filter(({ name }) => only?.includes(name) ?? true).map(({ name, run }) => {
    const { value, problem } = attempt(() => (checkHasResiduals(subject), run(subject)));
    return value ? { name, ...value } : notComputed({ name }, problem.cause);
  });
}

/** 1/(1 − R²) of each column on the others: its sum of squares times its diagonal entry of (X'WX)⁻¹. */
export function vifTable({ coding, coefficients, equation, frame }: Model): { term: string; vif: Value }[] {
  const { inverseFactor, weights, constant } = equation.span;
  return coding.columns.flatMap((column) => {
    if (!column.term || !isListed(column)) return [];
    const { estimate, gradient } = coefficients.find((coefficient) => coefficient.column === column)!;
    if (!exists(estimate)) return { term: column.name, vif: estimate };
    const values = new ColumnBuilder(frame).unshifted(column);
    const variation = constant() ? centredSumOfSquares(values, weights) : sumOfSquares(values, weights);
    return { term: column.name, vif: (variation * sumOfSquares(applyTransposed(inverseFactor, gradient))) as Value };
  });
}
