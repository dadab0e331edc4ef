// The three checks of two-stage least squares, in their textbook forms whatever the kind of standard error.
import type { FirstStage } from "../estimators/iv";
import { EXACT_FIT } from "../estimators/least-squares-fit";
import type { Design } from "../model/design";
import { chiSquareTail, fTail } from "../numeric/distributions";
import { leastSquares, type LeastSquares } from "../numeric/least-squares";
import { sumOfSquares } from "../numeric/vectors";
import { quote } from "../text";
import { exists } from "../value";
import { type Diagnostic, EVIDENCE, notComputed } from "./diagnostic";

/** Staiger and Stock's rule of thumb for the first-stage F. */
export const STRONG_F = 10;

/** The F-test of a regression's last columns. Its size is the share that they explain of what the others leave. */
function testOfLast({ effects, rss, df }: LeastSquares, count: number) {
  const explained = sumOfSquares(effects.subarray(effects.length - count));
  const statistic = explained / count / (rss / df);
  return { statistic, df1: count, df2: df, p: fTail(statistic, count, df), size: explained / (explained + rss) };
}

function strength({ name, solution, instruments }: FirstStage, _: number, stages: FirstStage[]): Diagnostic {
  const test = stages.length > 1 ? `Weak instruments (${name})` : "Weak instruments";
  if (solution.isExact) return notComputed(test, `The instruments give ${quote(name)} exactly.`);
  const result = testOfLast(solution, instruments);
  const verdict =
    result.statistic >= STRONG_F
      ? `The instruments are clearly related to ${quote(name)}.`
      : `The instruments are weak for ${quote(name)} (first-stage F below ${STRONG_F}), so its estimate and interval can mislead.`;
  return { test, ...result, verdict };
}

export const weakInstrumentNotes = (stages: FirstStage[]): string[] =>
  stages.map(strength).flatMap(({ statistic, verdict }) => (exists(statistic) && statistic < STRONG_F ? verdict : []));

/** Whether the first stages' residuals add anything to the least-squares regression. */
function wuHausman({ y, columns, weights, absorbed }: Design, stages: FirstStage[]): Diagnostic {
  const test = "Wu-Hausman";
  const unexplained = stages.map(({ solution }) => solution.residuals);
  const widened = leastSquares({ y, columns: [...columns, ...unexplained], weights, absorbed });
  const added = widened.kept.length - columns.length;
  if (added === 0) return notComputed(test, "The instruments give the endogenous predictors exactly.");
  if (widened.isExact) return notComputed(test, EXACT_FIT);
  const result = testOfLast(widened, added);
  const verdict =
    result.p < EVIDENCE
      ? "Least squares gives a clearly different answer, so the instruments are needed."
      : "No clear evidence that least squares, which is more precise, would be biased.";
  return { test, ...result, verdict };
}

/** n·R² from regressing the residuals on all the exogenous columns and instruments. */
function sargan({ weights, ols }: Design, stages: FirstStage[], residuals: Float64Array): Diagnostic {
  const test = "Sargan";
  const df1 = stages[0].instruments - stages.length;
  if (df1 === 0) return notComputed(test, "It needs more instruments than endogenous predictors.");
  if (ols.isExact) return notComputed(test, EXACT_FIT);
  const left = stages[0].solution.project(residuals).residuals;
  const size = Math.max(1 - sumOfSquares(left, weights) / sumOfSquares(residuals, weights), 0);
  const statistic = residuals.length * size;
  const p = chiSquareTail(statistic, df1);
  const verdict =
    p < EVIDENCE
      ? "The instruments disagree with each other, so at least one may reach the outcome by another route."
      : "No clear evidence that the instruments disagree with each other.";
  return { test, statistic, df1, p, size, verdict };
}

export const instrumentChecks = (design: Design, stages: FirstStage[], residuals: Float64Array): Diagnostic[] => [
  ...stages.map(strength),
  wuHausman(design, stages),
  sargan(design, stages, residuals),
];
