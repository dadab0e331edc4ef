import type { NamedGroups } from "../core/design/equation";
import { type DesignColumn, isIndicator } from "../core/formula/coding";
import { ColumnBuilder } from "../core/formula/design-matrix";
import type { Model } from "../core/model/model";
import { groupSums } from "../core/numeric/groups";
import { isZeroOrOne } from "../core/numeric/vectors";

export interface ThinComparison {
  column: DesignColumn;
  /** The clusters on its thinner side. */
  count: number;
}

/** The first yes/no term that fewer than `least` clusters have, or fewer than that lack. */
export function thinComparison(
  { equation, frame }: Model,
  clusters: NamedGroups,
  least: number,
): ThinComparison | undefined {
  const clustersWith = (values: Float64Array): number =>
    groupSums(clusters, values).filter((total) => total > 0).length;
  for (const column of equation.described) {
    if (!column.term || column.parts.some((part) => isIndicator(part) && part.factor.levels!.length > 2)) continue;
    const values = new ColumnBuilder(frame).unshifted(column);
    if (!isZeroOrOne(values)) continue;
    const count = Math.min(clustersWith(values), clustersWith(values.map((value) => 1 - value)));
    if (count < least) return { column, count };
  }
  return undefined;
}
