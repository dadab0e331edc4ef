// The degrees of freedom of the Wishart distribution that has the same total variance as the CR2 covariance of q
// quantities (Tipton and Pustejovsky, 2015). For one quantity they are Satterthwaite's.
//   η = q(q + 1) / Σ [tr(C²) + tr(C)²], over every pair of clusters,
// where C is the covariance of the two clusters' adjusted contributions, scaled so that the clusters' own add up to I.
import { inverseRoot } from "../numeric/cholesky";
import {
  type Dense,
  denseOf,
  matrixOf,
  multiplied,
  rowsOf,
  someRows,
  stacked,
  transposed,
  zeros,
} from "../numeric/dense";
import { crossProduct, gram, scaled } from "../numeric/kernels";
import { addMultiple, dot, sum } from "../numeric/vectors";
import type { ClusterBlock } from "./cluster-blocks";

/** Bounds on the work for pairs of clusters: products for each pair of quantities, and the side of a matrix. */
const MOST_PRODUCTS = 1e7;
const LONGEST_SIDE = 1500;
/** Single quantities go through the clusters this many at a time. */
const BATCH = 32;

/** A row for each quantity: the weights that it gives the cluster's residuals, and those times B. */
interface Contribution {
  block: ClusterBlock;
  adjusted: Dense;
  covaried: Dense;
}

function contribution(block: ClusterBlock, directions: Dense): Contribution {
  const adjusted = block.adjust(multiplied(directions, block.weighted));
  return { block, adjusted, covaried: block.covary(adjusted) };
}

/** tr(C²) + tr(C)² for C = ab'. It is the same for b'a, which may be smaller. */
function variation(a: Dense, b: Dense): number {
  const trace = dot(a.data, b.data);
  if (a.rows === 1) return 2 * trace ** 2;
  const product = a.rows < a.columns ? multiplied(a, transposed(b)) : multiplied(transposed(b), a);
  return dot(product.data, transposed(product).data) + trace ** 2;
}

/** The sum over pairs of different clusters, one pair at a time. */
function byPairs(links: Dense[][]): number {
  const q = links[0][0].rows;
  const [left, right] = [0, 1].map((side) => scaled(links.flatMap((link) => rowsOf(link[side]))));
  const all = crossProduct(left, right);
  let total = 0;
  for (let g = 0; g < all.rows; g += q) {
    for (let h = 0; h < g; h += q) {
      let trace = 0;
      for (let s = 0; s < q; s++) {
        trace += all.get(g + s, h + s);
        for (let t = 0; t < q; t++) total += all.get(g + s, h + t) * all.get(g + t, h + s);
      }
      total += trace ** 2;
    }
  }
  return 2 * total;
}

/** The same from the links' cross-products over clusters, whose size does not grow with the clusters. */
function byMoments(links: Dense[][]): number {
  const { rows: q, columns: width } = links[0][0];
  const moments = (side: number) => gram(scaled(rowsOf(transposed(stacked(links.map((link) => link[side].data))))));
  const left = moments(0);
  const right = links[0][0] === links[0][1] ? left : moments(1);
  let total = 0;
  for (let i = 0; i < q * width; i++) {
    for (let j = 0; j < q * width; j++) {
      const shift = (j % width) - (i % width);
      total += left.get(i, j) * (right.get(i, j) + right.get(j - shift, i + shift));
    }
  }
  return total - sum(links.map(([a, b]) => variation(a, b)));
}

/** Where there are too many pairs, those among the clusters that weigh most stand for all. */
function betweenClusters(parts: Contribution[], sizes: number[]): number {
  const linksOf = ({ block, adjusted }: Contribution) => block.links(adjusted);
  const { rows: q, columns: width } = linksOf(parts[0])[0];
  if (width < parts.length && width ** 2 * parts.length <= MOST_PRODUCTS && q * width <= LONGEST_SIDE)
    return byMoments(parts.map(linksOf));
  const most = Math.max(2, Math.min(Math.sqrt(MOST_PRODUCTS / width), LONGEST_SIDE / q));
  const heaviest = [...parts.keys()].sort((a, b) => sizes[b] - sizes[a]).slice(0, most);
  const pairs = (weights: number[]) => sum(weights) ** 2 - dot(weights, weights);
  const share = pairs(heaviest.map((g) => sizes[g])) / pairs(sizes);
  return byPairs(heaviest.map((g) => linksOf(parts[g]))) / (share > 0 ? share : 1);
}

function degreesOf(parts: Contribution[]): number {
  const q = parts[0].adjusted.rows;
  const sizes = parts.map(({ adjusted, covaried }) => dot(adjusted.data, covaried.data));
  const within = sum(parts.map(({ adjusted, covaried }) => variation(adjusted, covaried)));
  return (q * (q + 1) * (sum(sizes) / q) ** 2) / (within + betweenClusters(parts, sizes));
}

/** @param directions For each quantity a row d, such that its estimate moves by d'X'We. */
export function degreesOfEach(blocks: ClusterBlock[], directions: Dense): number[] {
  const degrees: number[] = [];
  for (let first = 0; first < directions.rows; first += BATCH) {
    const batch = someRows(directions, first, Math.min(BATCH, directions.rows - first));
    const parts = blocks.map((block) => contribution(block, batch));
    for (let at = 0; at < batch.rows; at++) {
      const one = ({ block, adjusted, covaried }: Contribution) => ({
        block,
        adjusted: someRows(adjusted, at, 1),
        covaried: someRows(covaried, at, 1),
      });
      degrees.push(degreesOf(parts.map(one)));
    }
  }
  return degrees;
}

/** NaN if some combination of the quantities has no variance between clusters. */
export function jointDegrees(blocks: ClusterBlock[], directions: Dense): number {
  const parts = blocks.map((block) => contribution(block, directions));
  const expected = zeros(directions.rows, directions.rows);
  for (const { adjusted, covaried } of parts)
    addMultiple(expected.data, 1, multiplied(adjusted, transposed(covaried)).data);
  const unsymmetric = matrixOf(expected);
  const root = inverseRoot(unsymmetric.transpose().add(unsymmetric));
  if (!root) return NaN;
  const toUnit = transposed(denseOf(root));
  return degreesOf(
    parts.map(({ block, adjusted, covaried }) => ({
      block,
      adjusted: multiplied(toUnit, adjusted),
      covaried: multiplied(toUnit, covaried),
    })),
  );
}
