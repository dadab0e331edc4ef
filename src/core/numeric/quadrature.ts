// A few weighted points that stand for many values in the mean of any smooth function of them.
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { addMultiple, dot, filled, norm, range, sum, times } from "./vectors";

/** Up to this many values stand for themselves. */
const FEW = 100;
/** The mean of any polynomial of a degree below twice this is exact. */
const POINTS = 32;

export interface Quadrature {
  points: Float64Array;
  /** They sum to 1. */
  shares: Float64Array;
}

/** Gauss's rule for the values' own distribution, from the Lanczos recurrence (Golub and Welsch, 1969). */
export function quadratureOf(values: Float64Array, counts = filled(values.length, 1)): Quadrature {
  const total = sum(counts);
  const shares = counts.map((count) => count / total);
  if (values.length <= FEW) return { points: values, shares };
  const { min, max } = range(values);
  const recurrence = Matrix.zeros(POINTS + 1, POINTS + 1);
  let [previous, current]: Float64Array[] = [filled(values.length, 0), shares.map(Math.sqrt)];
  let size = 0;
  for (let link = 0; size < POINTS && (size === 0 || link > 1e-10 * (max - min)); size++) {
    const next = times(values, current);
    addMultiple(next, -link, previous);
    const centre = dot(next, current);
    addMultiple(next, -centre, current);
    const length = (link = norm(next));
    recurrence
      .set(size, size, centre)
      .set(size, size + 1, link)
      .set(size + 1, size, link);
    [previous, current] = [current, next.map((value) => value / length)];
  }
  const found = new EigenvalueDecomposition(recurrence.subMatrix(0, size - 1, 0, size - 1), { assumeSymmetric: true });
  return {
    points: Float64Array.from(found.realEigenvalues),
    shares: Float64Array.from(found.eigenvectorMatrix.getRow(0), (first) => first ** 2),
  };
}
