import { leastSquaresOf } from "../core/diagnostics/subject";
import { EXACT_FIT, NO_RESIDUAL_DF, totalVariation } from "../core/estimators/least-squares-fit";
import { checkNoCurve } from "../core/formula/unknowns";
import type { Model } from "../core/model/model";
import { isCurve } from "../core/model/traits";
import { fTail } from "../core/numeric/distributions";
import type { LeastSquares } from "../core/numeric/least-squares";
import { sum, sumOfSquares } from "../core/numeric/vectors";
import { exists, orMissing, type Value } from "../core/value";

interface AnovaRow {
  source: string;
  df: number;
  ss: number;
  ms?: Value;
  f?: Value;
  p?: Value;
}

type Share = Pick<AnovaRow, "source" | "df" | "ss">;

/** What each term explains beyond those before it, as R's `anova`. */
function sequentialShares(
  { coding, equation }: Model,
  { effects, kept, absorbed, rss }: LeastSquares,
  total: number,
): Share[] {
  const groups = absorbed
    ? [{ source: equation.absorbed!.name, df: absorbed.count - 1, ss: total - rss - sumOfSquares(effects) }]
    : [];
  const described =
    equation.leastSquares().effects === effects ? equation.described : kept.map((j) => equation.described[j]);
  const terms = coding.terms.map((term) => {
    const own = effects.filter((_, at) => described[at].term === term);
    return { source: term.label, df: own.length, ss: sumOfSquares(own) };
  });
  return [...groups, ...terms];
}

/** Always classical. */
export function anovaTable(model: Model, sequential = false): AnovaRow[] {
  const solution = leastSquaresOf(model, "An analysis of variance");
  const { rss, df } = solution;
  // Prais-Winsten's transformed intercept is not constant, yet its total is centred, as in Stata.
  // So is a curve's, like its R².
  const variation = totalVariation(solution, isCurve(model) || !!model.equation.span.constant());
  if (sequential)
    checkNoCurve(model.formula, "A sequential analysis of variance", "Leave out sequential=, or use OLS.TERMTESTS.");
  const variance = orMissing(df > 0 ? rss / df : NaN, NO_RESIDUAL_DF);
  const shares = sequential
    ? sequentialShares(model, solution, variation.ss)
    : [{ source: "Regression", df: variation.df - df, ss: Math.max(variation.ss - rss, 0) }];
  const tested = shares.map((share): AnovaRow => {
    const ms = share.df > 0 ? share.ss / share.df : { reason: "It adds nothing to the terms before it." };
    const f = !exists(ms) ? ms : !exists(variance) ? variance : orMissing(ms / variance, EXACT_FIT);
    return { ...share, ms, f, p: exists(f) ? fTail(f, share.df, df) : f };
  });
  const residual = { source: "Residual", df, ss: rss, ms: variance };
  // Without an intercept the terms' shares include the mean, even where the predictors span a constant.
  const whole = sequential
    ? { df: sum(shares.map((share) => share.df)) + df, ss: sum(shares.map(({ ss }) => ss)) + rss }
    : variation;
  return [...tested, residual, { source: "Total", df: whole.df, ss: whole.ss }];
}
