// Powers of positive semi-definite matrices. An eigenvalue of 0 stays 0, as in a pseudo-inverse.
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { type Dense, denseOf, matrixOf, multiplied, transposed, zeros } from "./dense";
import { addMultiple, combine, dot, dots, norm } from "./vectors";

/** For matrices whose eigenvalues are of the order of 1. */
const ZERO_EIGENVALUE = 1e-10;
const PRECISION = 1e-11;
/** Within this distance of the identity, the binomial series is quicker than eigenvectors. */
const SERIES_REACH = 0.2;
const MOST_STEPS = 100;

export const eigenOf = (matrix: Matrix) => new EigenvalueDecomposition(matrix, { assumeSymmetric: true });

/** The symmetric matrix with the same eigenvectors, and each eigenvalue changed. */
export function withEigenvalues(matrix: Matrix, change: (value: number) => number): Matrix {
  const { realEigenvalues, eigenvectorMatrix } = eigenOf(matrix);
  const back = transposed(denseOf(eigenvectorMatrix));
  return matrixOf(multiplied(denseOf(eigenvectorMatrix.mulRowVector(realEigenvalues.map(change))), back));
}

const power = (exponent: number) => (value: number) => (value > ZERO_EIGENVALUE ? value ** exponent : 0);

/** (I − M)^−½. */
export function inverseRootOfRest(taken: Dense): Dense {
  const size = taken.rows;
  const distance = norm(taken.data);
  if (distance > SERIES_REACH) return denseOf(withEigenvalues(Matrix.eye(size).sub(matrixOf(taken)), power(-0.5)));
  const total = zeros(size, size);
  for (let i = 0; i < size; i++) total.data[i * size + i] = 1;
  for (let order = 1, factor = 0.5, term = taken; ; order++, factor *= 1 - 0.5 / order) {
    addMultiple(total.data, factor, term.data);
    if (factor * norm(term.data) * distance < PRECISION) return total;
    term = multiplied(term, taken);
  }
}

/** B^−½v for a B that is known only by its products, by Lanczos's method. It starts from Bv, which has no part that B sends to 0. */
export function inverseRootTimes(times: (vector: Float64Array) => Float64Array, vector: Float64Array): Float64Array {
  let next = times(vector);
  const length = norm(next);
  if (length <= ZERO_EIGENVALUE * norm(vector)) return new Float64Array(vector.length);
  const basis: Float64Array[] = [];
  const [diagonal, beside]: number[][] = [[], []];
  // `error` is what conjugate gradients would leave of the residual after as many steps.
  for (let error = 1, pivot = Infinity, step = length; error > PRECISION && basis.length < MOST_STEPS;) {
    const unit = next.map((value) => value / step);
    basis.push(unit);
    next = times(unit);
    diagonal.push(dot(unit, next));
    pivot = diagonal.at(-1)! - step ** 2 / pivot;
    for (let pass = 0; pass < 2; pass++) addMultiple(next, -1, combine(basis, dots(basis, next), next.length));
    beside.push((step = norm(next)));
    error *= step > PRECISION ? step / Math.abs(pivot) : 0;
  }
  const small = Matrix.diag(diagonal);
  beside.slice(0, -1).forEach((value, i) => small.set(i, i + 1, value).set(i + 1, i, value));
  return combine(basis, withEigenvalues(small, power(-1.5)).mul(length).getRow(0), vector.length);
}
