import { demean, type Groups, groupSizes, groupSums } from "../core/numeric/groups";
import { gram, scaled, triangularFactor } from "../core/numeric/kernels";
import { columnsOfMatrix } from "../core/numeric/triangular";
import { filled, norm, sumOfSquares } from "../core/numeric/vectors";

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
  const within =
    typeof kept === "object"
      ? whole.map(
          (values) => demean(kept, weights ? groupSums(kept, weights) : groupSizes(kept), values, weights).within,
        )
      : whole;
  // Past a first column of ones, the triangle is that of the centred columns, with no copy of them made.
  const ones = kept === "mean" ? [filled(whole[0].length, 1)] : [];
  const columns = columnsOfMatrix(triangularFactor(scaled([...ones, ...within], weights?.map(Math.sqrt))))
    .slice(ones.length)
    .map((column) => column.subarray(ones.length));
  const inputLengths = whole.map((values) => Math.sqrt(sumOfSquares(values, weights)));
  const lengths = columns.map((column, j) => (norm(column) > ROUNDING * inputLengths[j] ? norm(column) : Infinity));
  const products = gram(scaled(columns)).divRowVector(lengths).divColumnVector(lengths);
  return { columns, inputLengths, products };
}
