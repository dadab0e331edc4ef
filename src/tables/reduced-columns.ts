import { demean, type Groups, groupSizes, groupSums } from "../core/numeric/groups";
import { gram, scaled, triangularFactor } from "../core/numeric/kernels";
import { columnsOfMatrix } from "../core/numeric/triangular";
import { mean, norm, sumOfSquares, tabulate } from "../core/numeric/vectors";

/** What is left of a column is rounding error below this share of its length. */
const ROUNDING = 1e-13;

/**
 * Columns, less what every model keeps, reduced to as many rows as there are columns. `products` are their
 * cross-products at unit length, and 0 for a column of which nothing is left.
 */
export function reducedColumns(
  whole: Float64Array[],
  weights: Float64Array | undefined,
  kept: Groups | "mean" | "nothing",
) {
  const within = whole.map((values) => {
    if (typeof kept === "object")
      return demean(kept, weights ? groupSums(kept, weights) : groupSizes(kept), values, weights).within;
    const centre = kept === "mean" ? mean(values, weights) : 0;
    return tabulate(values.length, (i) => values[i] - centre);
  });
  const factor = triangularFactor(scaled(within, weights?.map(Math.sqrt)));
  const columns = columnsOfMatrix(factor);
  const inputLengths = whole.map((values) => Math.sqrt(sumOfSquares(values, weights)));
  const lengths = columns.map((column, j) => (norm(column) > ROUNDING * inputLengths[j] ? norm(column) : Infinity));
  const products = gram(scaled(columns)).divRowVector(lengths).divColumnVector(lengths);
  return { columns, inputLengths, products };
}
