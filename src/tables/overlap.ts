import type { DesignColumn, Term } from "../core/formula/coding";
import type { Model } from "../core/model/model";
import { leastSquares } from "../core/numeric/least-squares";
import { centredSumOfSquares, sumOfSquares } from "../core/numeric/vectors";

interface Overlap {
  column: DesignColumn;
  vif: number;
  /** The column of another term that it goes most closely with, the rest held equal. */
  partner?: DesignColumn;
}

/**
 * Variance inflation among the variables themselves, within any absorbed groups. Powers and interactions are left out:
 * they overlap with their parts by construction, and that does no harm.
 */
export function overlapTable({ coding, equation: { y, span, described } }: Model): Overlap[] {
  const keyOf = (term: Term): string => JSON.stringify([term.factors[0].variables, term.factors[0].levels]);
  const mains = coding.terms.filter(({ factors }) => factors.length === 1);
  const firsts = mains.filter((term) => mains.find((other) => keyOf(other) === keyOf(term)) === term);
  const chosen = described.flatMap(({ term }, at) => (!term || firsts.includes(term) ? [at] : []));
  if (chosen.length === 0) return [];
  const { weights } = span;
  const fit =
    chosen.length === described.length
      ? span
      : leastSquares({ y, weights, columns: chosen.map((at) => span.columns[at]) });
  const columns = fit === span ? described : fit.kept.map((at) => described[chosen[at]]);
  const inverse = fit.inverseFactor.mmul(fit.inverseFactor.transpose());
  const variation = fit.constant() ? centredSumOfSquares : sumOfSquares;
  return columns.flatMap((column, j) => {
    if (!column.term) return [];
    const closeness = columns.map(({ term }, i) =>
      term && term !== column.term ? inverse.get(i, j) ** 2 / inverse.get(i, i) : -1,
    );
    const closest = Math.max(...closeness);
    const partner = closest < 0 ? undefined : columns[closeness.indexOf(closest)];
    return { column, partner, vif: variation(fit.columns[j], weights) * inverse.get(j, j) };
  });
}
