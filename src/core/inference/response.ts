// From coded rows to expected outcomes, for any model.
import type { CodedRows, Fit, IndexValues, Response } from "../estimators/fit";
import type { Dependency } from "../numeric/rank";
import { filled, times } from "../numeric/vectors";

/** The share of their size by which two sides of a dependency may differ and still agree. */
const AGREEMENT = 1e-7;

/** Each index on the rows of its own equation. */
export const indicesAt = ({ indices, parameters }: Fit, rows: readonly CodedRows[]): IndexValues[] =>
  indices.map(({ equation, first, size, at }) => at(parameters.subarray(first, first + size), rows[equation]));

interface Responses {
  values: Float64Array;
  /** The derivative by each index and then by each ancillary parameter, by row. */
  slopes: Float64Array[];
}

/** @param spare The slopes of an earlier call, which are written over. */
export function respond(
  fit: Fit,
  response: Response,
  indices: readonly Float64Array[],
  spare?: Float64Array[],
): Responses {
  const height = indices[0].length;
  const ancillary = fit.parameters.subarray(fit.parameters.length - (fit.ancillary?.length ?? 0));
  const inputs = new Float64Array(indices.length + ancillary.length);
  inputs.set(ancillary, indices.length);
  const slopes = spare ?? Array.from(inputs, (): Float64Array => new Float64Array(height));
  if (response.isLinear) return { values: indices[0], slopes: slopes.with(0, filled(height, 1)) };
  if (response.over) return { values: response.over(indices, slopes), slopes };
  const values = new Float64Array(height);
  const rowSlopes = new Float64Array(inputs.length);
  for (let i = 0; i < height; i++) {
    for (let at = 0; at < indices.length; at++) inputs[at] = indices[at][i];
    values[i] = response.at(inputs, rowSlopes);
    for (let input = 0; input < inputs.length; input++) slopes[input][i] = rowSlopes[input];
  }
  return { values, slopes };
}

/** The derivative of each row's response by each parameter. */
export const gradientColumns = (indices: readonly IndexValues[], { slopes }: Responses): Float64Array[] =>
  slopes.flatMap((slope, input) => indices[input]?.slopes.map((column) => times(column, slope)) ?? [slope]);

/**
 * Whether a row obeys the dependency that made a column redundant. If it does not, its prediction would change with the
 * dropped coefficient, which the data do not determine.
 */
export function obeys(
  { weights }: Dependency,
  dropped: number,
  keptAt: (position: number) => number,
  slack = 0,
): boolean {
  let gap = dropped;
  let size = Math.abs(dropped);
  weights.forEach((weight, position) => {
    const part = weight === 0 ? 0 : weight * keptAt(position);
    gap -= part;
    size += Math.abs(part);
  });
  return Math.abs(gap) <= AGREEMENT * size + slack;
}
