import { type DesignColumn, isListed } from "../core/formula/coding";
import { type Estimate, estimatesOf } from "../core/inference/estimates";
import { standardErrorsOf } from "../core/inference/standard-errors";
import type { Coefficient } from "../core/model/coefficients";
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

export const listedCoefficients = ({ coefficients }: System): Coefficient[] =>
  coefficients.filter(({ column }) => isListed(column));

export function coefficientTable(model: System): CoefficientRow[] {
  const coefficients = listedCoefficients(model);
  const estimates = estimatesOf(model, coefficients);
  return coefficients.map(({ name, column, indexLabel }, i) => ({
    term: name,
    column,
    indexLabel,
    ...estimates[i],
  }));
}

/** In the order of the coefficient table. */
export function covarianceTable(model: System): Value[][] {
  const coefficients = listedCoefficients(model);
  const errors = standardErrorsOf(
    model,
    coefficients.map(({ gradient }) => gradient),
  );
  const lacking = coefficients.map(({ estimate }, i) => [estimate, errors[i]].find((value) => !exists(value)));
  const roots = coefficients.map(({ gradient }) => applyTransposed(model.covariance().root, gradient));
  return roots.map((a, i) => roots.map((b, j) => lacking[i] ?? lacking[j] ?? dot(a, b)));
}
