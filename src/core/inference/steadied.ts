// A joint test divides by the covariance, and so seeks out the directions in which a sandwich is too small by chance.
// Among many terms with few rows each there are always some. So the covariance of the tested quantities is drawn
// towards the classical one's shape, at its own size, by the share of their difference that is noise (Ledoit and Wolf,
// 2004). For one quantity, that changes nothing.
import { Matrix } from "ml-matrix";
import type { System } from "../model/model";
import { gram, product, scaled, squaredRowNorms, triangularFactor } from "../numeric/kernels";
import { applyTransposed, invertUpper } from "../numeric/triangular";
import { dot, sum, tabulate } from "../numeric/vectors";

/** Drawn further, a test would be misled by a small group that really is far noisier than the rest. */
const MOST_DRAWN = 0.5;

/** Vectors whose inner products are the quantities' covariance, to test with. The gradients must be independent. */
export function steadied({ fit, covariance }: System, gradients: readonly Float64Array[]): Float64Array[] {
  const { root, pieces } = covariance();
  const count = gradients.length;
  const through = (matrix: Matrix) => gradients.map((gradient) => applyTransposed(matrix, gradient));
  const robust = through(root);
  if (!pieces || count === 1) return robust;
  const { breadRoot } = fit.precision!;
  const classical = through(breadRoot);
  // Combinations of the quantities whose classical covariance is a multiple of I.
  const toUnit = invertUpper(triangularFactor(scaled(classical)).transpose().to2DArray());
  const own = gram(scaled(robust), toUnit);
  const size = own.trace() / count;
  const squares = own.norm() ** 2;

  const scores = pieces();
  const height = scores[0].values.length;
  const toQuantities = product(breadRoot, product(new Matrix(classical).transpose(), toUnit));
  const lengths = squaredRowNorms(scores, toQuantities, height);
  const noise = dot(lengths, lengths) * (own.trace() / sum(lengths)) ** 2 - squares / height;
  const ratio = noise / (squares - count * size ** 2);
  const drawn = ratio > 0 ? Math.min(ratio, MOST_DRAWN) : 0;
  const [kept, lent] = [Math.sqrt(1 - drawn), Math.sqrt(drawn * size)];
  return robust.map((own, at) =>
    tabulate(own.length + classical[at].length, (j) =>
      j < own.length ? kept * own[j] : lent * classical[at][j - own.length],
    ),
  );
}
