// If errors are independent and alike, residuals have the covariance B = (I − H)(I − H)', where H = PP'W and P'WP = I.
// That is I − PR' − RP' with R = WP − P(P'W²P)/2, and without weights I − PP'. CR2 needs each cluster's block of B to
// the power −½. Here a vector along a cluster's rows is a row of a matrix.
import type { Matrix } from "ml-matrix";
import { type Dense, denseOf, multiplied, rowsOf, someRows, stacked, transposed, zeros } from "../numeric/dense";
import { type Groups, groupSizes, groupSums, isNested, membersOf } from "../numeric/groups";
import { gram, scaled, triangularFactor } from "../numeric/kernels";
import { inverseRootOfRest, inverseRootTimes } from "../numeric/matrix-power";
import { addMultiple, difference, gather, gatherCodes, tabulate, times } from "../numeric/vectors";

/** The least-squares regression that a fit is, or that it behaves like near its estimate. */
export interface WorkingRegression {
  /** Less their means in any absorbed groups. */
  columns: Float64Array[];
  residuals: Float64Array;
  /** U, with P = XU. */
  inverseFactor: Matrix;
  weights?: Float64Array;
  absorbed?: Groups;
  /** What each row has been multiplied by, in place of a weight. */
  spreads?: Float64Array;
}

export interface ClusterBlock {
  /** A row for each column of WX. */
  weighted: Dense;
  residuals: Dense;
  /** Times the cluster's block of B. */
  covary(vectors: Dense): Dense;
  /** Times that block to the power −½. */
  adjust(vectors: Dense): Dense;
  /** Between a vector of this cluster and one of another, B is minus the product of one's left and the other's right. */
  links(vectors: Dense): [left: Dense, right: Dense];
}

/** Past this many clusters × absorbed groups, what the groups add to the links is too small to be worth its memory. */
const MOST_GROUP_LINKS = 500_000;

/** The same cross-products in no more rows than there are columns: a rotation, which changes no result. */
function shortened(columns: Dense): Dense {
  return columns.columns > columns.rows ? transposed(denseOf(triangularFactor(scaled(rowsOf(columns))))) : columns;
}

function picked(columns: Float64Array[], rows: Int32Array): Dense {
  const result = zeros(columns.length, rows.length);
  columns.forEach((column, j) => {
    for (let i = 0; i < rows.length; i++) result.data[j * rows.length + i] = column[rows[i]];
  });
  return result;
}

const minus = (a: Dense, b: Dense): Dense => ({ ...a, data: difference(a.data, b.data) });

/** B = I − left'right, as a matrix no larger than the columns are many. */
function plainBlock(left: Dense, right: Dense): Pick<ClusterBlock, "covary" | "adjust" | "links"> {
  const first = transposed(left);
  const second = left === right ? first : transposed(right);
  const taken = multiplied(first, right);
  const inverseRoot = inverseRootOfRest(taken);
  return {
    covary: (vectors) => minus(vectors, multiplied(vectors, taken)),
    adjust: (vectors) => multiplied(vectors, inverseRoot),
    links(vectors) {
      const links = multiplied(vectors, first);
      return [links, left === right ? links : multiplied(vectors, second)];
    },
  };
}

/** The columns of P and R that absorbed groups add, each of which is 0 outside its group. */
function groupColumns(absorbed: Groups, { weights, spreads }: WorkingRegression) {
  const { codes } = absorbed;
  const sizes = spreads ? times(spreads, spreads) : weights;
  const totals = sizes ? groupSums(absorbed, sizes) : groupSizes(absorbed);
  const squares = weights ? groupSums(absorbed, weights, weights) : totals;
  const p = tabulate(codes.length, (i) => (spreads?.[i] ?? 1) / Math.sqrt(totals[codes[i]]));
  return {
    totals,
    p,
    r: p.map((value, i) => value * ((weights?.[i] ?? 1) - squares[codes[i]] / totals[codes[i]] / 2)),
  };
}

/** With a column for each absorbed group the block may be as large as the cluster, so it is only ever applied. */
function absorbingBlock(
  [left, right]: Dense[],
  { codes, p, r }: { codes: Int32Array; p: Float64Array; r: Float64Array },
  linkedGroups: number,
): ReturnType<typeof plainBlock> {
  const [first, second] = [left, right].map(transposed);
  const local = new Map([...new Set(codes)].map((code, at) => [code, at]));
  const cells = { codes: codes.map((code) => local.get(code)!), count: local.size };
  const covary = (data: Float64Array) => {
    const result = difference(data, multiplied(multiplied({ rows: 1, columns: data.length, data }, first), right).data);
    const [byP, byR] = [groupSums(cells, data, p), groupSums(cells, data, r)];
    for (let i = 0; i < data.length; i++) result[i] -= p[i] * byR[cells.codes[i]] + r[i] * byP[cells.codes[i]];
    return result;
  };
  const linksBy = (vectors: Dense, columns: Dense, scales: Float64Array[]) => {
    const shared = multiplied(vectors, columns);
    if (linkedGroups === 0) return shared;
    const all = zeros(vectors.rows, shared.columns + 2 * linkedGroups);
    rowsOf(all).forEach((row, at) => {
      const { data } = someRows(vectors, at, 1);
      row.set(someRows(shared, at, 1).data, 2 * linkedGroups);
      scales.forEach((scale, side) => codes.forEach((code, i) => (row[2 * code + side] += data[i] * scale[i])));
    });
    return all;
  };
  return {
    covary: (vectors) => stacked(rowsOf(vectors).map(covary)),
    adjust: (vectors) => stacked(rowsOf(vectors).map((vector) => inverseRootTimes(covary, vector))),
    links: (vectors) => [linksBy(vectors, first, [p, r]), linksBy(vectors, second, [r, p])],
  };
}

export function clusterBlocks(regression: WorkingRegression, clusters: Groups): ClusterBlock[] {
  const { columns, residuals, inverseFactor, weights, absorbed } = regression;
  const size = columns.length;
  const isWithin = absorbed && isNested(absorbed, clusters);
  // Without weights, groups that lie within clusters are at right angles to all that matters.
  const groups =
    absorbed && (weights || !isWithin) ? { ...absorbed, ...groupColumns(absorbed, regression) } : undefined;
  const linkedGroups = groups && !isWithin && groups.count * clusters.count <= MOST_GROUP_LINKS ? groups.count : 0;
  const toUnit = transposed(denseOf(inverseFactor));
  const halfSquare = weights && denseOf(gram(scaled(columns, weights), inverseFactor).div(2));
  const weighted = weights ? columns.map((column) => times(column, weights)) : [];
  // P'W²P also joins each column to each group, and R takes all of that on the column's side.
  const joined = weighted.map(
    (column) => groups && groupSums(groups, column, weights).map((sum, j) => sum / groups.totals[j]),
  );

  return membersOf(clusters).map((rows) => {
    const all = picked([...columns, ...weighted, residuals], rows);
    const own = groups ? all : shortened(all);
    const codes = groups && gatherCodes(groups.codes, rows);
    const pulls = someRows(own, weighted.length, size);
    const p = multiplied(toUnit, someRows(own, 0, size));
    let sides = [p, p];
    if (halfSquare) {
      const r = multiplied(toUnit, codes ? minus(pulls, picked(joined as Float64Array[], codes)) : pulls);
      addMultiple(r.data, -1, multiplied(halfSquare, p).data);
      sides = [stacked([p, r].flatMap(rowsOf)), stacked([r, p].flatMap(rowsOf))];
    }
    return {
      weighted: pulls,
      residuals: someRows(own, own.rows - 1, 1),
      ...(codes
        ? absorbingBlock(sides, { codes, p: gather(groups.p, rows), r: gather(groups.r, rows) }, linkedGroups)
        : plainBlock(sides[0], sides[1])),
    };
  });
}
