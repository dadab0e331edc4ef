// What the checks of a least-squares fit share.
import type { Periods } from "../design/series";
import { type Diagnostic, type DiagnosticName, VERDICT_LEVEL } from "../estimators/diagnostic";
import { EXACT_FIT } from "../estimators/least-squares-fit";
import type { Model } from "../model/model";
import { chiSquareTail } from "../numeric/distributions";
import type { LeastSquares } from "../numeric/least-squares";
import { filled, gather, times } from "../numeric/vectors";
import { refuse } from "../refusal";

export interface Subject {
  solution: LeastSquares;
  /** Times the root of their weights, so that all should have the same variance. */
  residuals: Float64Array;
  periods(): Periods;
  /** The order of Breusch-Godfrey. */
  lags: number;
}

/** A check may refuse: that becomes its verdict, and the rest stand. */
export interface ResidualTest {
  name: DiagnosticName;
  run(subject: Subject): Omit<Diagnostic, "name">;
}

export const cannotCheck = (why: string): never => refuse("not-computed", why, "");

export function leastSquaresOf({ fit, settings }: Model, what: string): LeastSquares {
  return (
    fit.leastSquares ??
    refuse(
      "option-model",
      `${what} belongs to least squares, and has no meaning for model=${settings.model}.`,
      "Use model=ols.",
    )
  );
}

export const weightedResiduals = ({ residuals, weights }: LeastSquares): Float64Array =>
  times(residuals, weights?.map(Math.sqrt));

export function subjectOf(model: Model): Subject {
  const solution = leastSquaresOf(model, "Testing residuals");
  const rows = model.fit.leastSquaresRows;
  const periods = () => (rows ? gather(model.design.periods(), rows) : model.design.periods());
  return { solution, residuals: weightedResiduals(solution), periods, lags: model.options.lags ?? 1 };
}

export function checkHasResiduals({ solution }: Subject): void {
  if (solution.isExact) cannotCheck(EXACT_FIT);
}

/** The predictors, led by a column of ones unless absorbed groups or an intercept supply it. */
export const withConstant = ({ columns, constant, y }: LeastSquares): Float64Array[] =>
  constant() ? columns : [filled(y.length, 1), ...columns];

/** A Lagrange multiplier test: n·R² of an auxiliary regression is chi-square. */
export function multiplierTest(
  r2: number,
  n: number,
  df: number,
  [found, notFound]: [string, string],
): Omit<Diagnostic, "name"> {
  const statistic = n * Math.max(r2, 0);
  const p = chiSquareTail(statistic, df);
  return { statistic, df1: df, p, size: r2, verdict: p < VERDICT_LEVEL ? found : notFound };
}
