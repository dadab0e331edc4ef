import { crossed, type Groups, groupSums, isNested } from "../numeric/groups";
import { gather } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted, listed, quote } from "../text";
import type { Meat, MeatInputs, MeatPart } from "./meat";

function part(clusters: Groups, weight: number): MeatPart {
  return {
    weight: (weight * clusters.count) / (clusters.count - 1),
    pool: (scores) => scores.map(({ values, scale }) => ({ values: groupSums(clusters, values, scale) })),
    spread(values, within) {
      const linked = within ? crossed(clusters, within) : clusters;
      return gather(groupSums(linked, values), linked.codes);
    },
  };
}

/** Errors that move together within groups. Two ways: by one, plus by the other, less by both (Cameron, Gelbach and Miller, 2011). */
export function clustered({
  design: {
    clusters,
    equations: [{ absorbed }],
  },
  fit,
  estimator,
}: MeatInputs): Meat {
  const single = clusters.find(({ count }) => count < 2);
  if (single) {
    const cause = `${quote(single.name)} is ${quote(single.levels[0])} in every row used, so there is only one cluster.`;
    refuse("one-cluster", cause, "Cluster by a column with many groups, or use se=robust.");
  }
  // As in fixest, absorbed groups that lie within clusters cost one degree of freedom in all.
  const uncounted = absorbed && clusters.some((outer) => isNested(absorbed, outer)) ? absorbed.count - 1 : 0;
  const correction = estimator.clusterCorrection === "HC0" ? 1 : (fit.n - 1) / (fit.df + uncounted);
  const overlap = clusters.length > 1 ? [part(crossed(clusters[0], clusters[1]), -correction)] : [];
  const fewest = Math.min(...clusters.map(({ count }) => count));
  return {
    description: `Clustered by ${listed(clusters.map(({ name, count }) => `${name} (${counted(count, "group")})`))}`,
    df: fewest - 1,
    clusters: fewest,
    parts: [...clusters.map((groups) => part(groups, correction)), ...overlap],
  };
}
