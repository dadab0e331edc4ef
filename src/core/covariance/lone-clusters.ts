// What only one cluster informs, such as its own level or slope, is fitted to that cluster's luck. No residual shows
// that luck, so no clustered error can measure it.
import { type Dense, denseOf, matrixOf, multiplied, rowsOf, stacked, transposed } from "../numeric/dense";
import { crossed, type Groups, groupSizes, groupSums, membersOf } from "../numeric/groups";
import { scaled, squaredRowNorms } from "../numeric/kernels";
import type { Span } from "../numeric/least-squares";
import { eigenOf } from "../numeric/matrix-power";
import { gather, norm, times } from "../numeric/vectors";

export interface LoneClusters {
  /** Directions of an index's parameters. A gradient's squared products with them add up to its unmeasured variance, over the dispersion. */
  pulls: Float64Array[];
  /** The absorbed groups that lie in one cluster. */
  groups: Set<number>;
}

const WHOLE = 1 - 1e-8;

/** Rows, each of one cluster. Their cross-product is what X'WX loses without that cluster. */
interface Losses {
  columns: Float64Array[];
  owners: Groups;
}

/** A group's mean moves when a cluster leaves it, which loses a row more: the cell's sum, over the root of the weight that stays. */
function cellLosses({ columns, weights, absorbed }: Span, clusters: Groups): Losses & { whole: number[] } {
  const cells = crossed(clusters, absorbed!);
  const [owners, groups] = [clusters, absorbed!].map(({ codes }) => {
    const ofCell = new Int32Array(cells.count);
    cells.codes.forEach((cell, i) => (ofCell[cell] = codes[i]));
    return ofCell;
  });
  const counts = groupSizes({ codes: groups, count: absorbed!.count });
  const scale = (weights ? groupSums(cells, weights) : groupSizes(cells)).map((own, cell) =>
    counts[groups[cell]] > 1 ? 1 / Math.sqrt(absorbed!.weights[groups[cell]] - own) : 0,
  );
  return {
    columns: columns.map((column) => times(groupSums(cells, column, weights), scale)),
    owners: { codes: owners, count: clusters.count },
    whole: [...groups].filter((group) => counts[group] === 1),
  };
}

/** The unit vectors v with R'Rv = v, found through the smaller of R'R and RR'. */
function whollyLost(rows: Dense): Float64Array[] {
  const isWide = rows.rows < rows.columns;
  const square = isWide ? multiplied(rows, transposed(rows)) : multiplied(transposed(rows), rows);
  if (norm(square.data) < WHOLE) return [];
  const { realEigenvalues, eigenvectorMatrix } = eigenOf(matrixOf(square));
  const found = realEigenvalues.flatMap((value, j) => (value > WHOLE ? [eigenvectorMatrix.getColumn(j)] : []));
  return rowsOf(isWide ? multiplied(stacked(found), rows) : stacked(found));
}

function loneIn(span: Span, clusters: Groups): LoneClusters {
  const { columns, weights, absorbed, inverseFactor } = span;
  const roots = weights?.map(Math.sqrt);
  const cells = absorbed && cellLosses(span, clusters);
  const losses: Losses[] = [{ columns: columns.map((column) => times(column, roots)), owners: clusters }];
  if (cells) losses.push(cells);
  // A cluster whose leverages add up to less than 1 holds nothing alone.
  const traces = losses.map(({ columns, owners }) =>
    groupSums(owners, squaredRowNorms(scaled(columns), inverseFactor, owners.codes.length)),
  );
  const suspects = [...traces[0].keys()].filter((g) => traces[0][g] + (traces[1]?.[g] ?? 0) > WHOLE);
  const members = suspects.length > 0 ? losses.map(({ owners }) => membersOf(owners)) : [];
  const root = denseOf(inverseFactor);
  const lost = suspects.flatMap((g) => {
    const rows = losses.flatMap(({ columns }, at) =>
      rowsOf(transposed(stacked(columns.map((column) => gather(column, members[at][g]))))),
    );
    return whollyLost(multiplied(stacked(rows), root));
  });
  return { pulls: rowsOf(multiplied(stacked(lost), transposed(root))), groups: new Set(cells?.whole) };
}

export function loneClusters(span: Span, clusterings: readonly Groups[]): LoneClusters {
  const found = clusterings.map((clusters) => loneIn(span, clusters));
  return { pulls: found.flatMap(({ pulls }) => pulls), groups: new Set(found.flatMap(({ groups }) => [...groups])) };
}
