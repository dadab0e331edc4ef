import type { DesignColumn } from "../core/formula/coding";
import { type Estimate, estimatesOf } from "../core/inference/estimates";
import { standardErrorsOf } from "../core/inference/standard-errors";
import type { System } from "../core/model/model";
import { applyTransposed } from "../core/numeric/triangular";
import { dot } from "../core/numeric/vectors";
import { exists, type Value } from "../core/value";

export interface CoefficientRow extends Estimate {
  term: string;
  /** Absent for an ancillary parameter and for a combination. */
  column?: DesignColumn;
  indexLabel?: string;
}

export function coefficientTable(model: System): CoefficientRow[] {
  const estimates = estimatesOf(model, model.coefficients);
  return model.coefficients.map(({ name, column, indexLabel }, i) => ({
    term: name,
    column,
    indexLabel,
    ...estimates[i],
  }));
}

/** In the order of the coefficient table. */
export function covarianceTable(model: System): Value[][] {
  const { coefficients } = model;
  const errors = standardErrorsOf(
    model,
    coefficients.map(({ gradient }) => gradient),
  );
  const lacking = coefficients.map(({ estimate }, i) => [estimate, errors[i]].find((value) => !exists(value)));
  const roots = coefficients.map(({ gradient }) => applyTransposed(model.covariance().root, gradient));
  return roots.map((a, i) => roots.map((b, j) => lacking[i] ?? lacking[j] ?? dot(a, b)));
}
