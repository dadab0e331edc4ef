/** Holm's step-down rule: which of these p-values pass at `alpha` once their number is allowed for. */
export function passesHolm(ps: readonly number[], alpha: number): (p: number) => boolean {
  const ascending = ps.toSorted((a, b) => a - b);
  const firstToFail = ascending.find((p, rank) => p * (ascending.length - rank) >= alpha) ?? Infinity;
  return (p) => p < Math.min(firstToFail, alpha);
}
