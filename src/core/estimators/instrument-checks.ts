// The three checks of two-stage least squares, in their textbook forms whatever the kind of standard error.

import type { Equation } from "../design/equation";
import { chiSquareTail, fTail } from "../numeric/distributions";
import { leastSquares, type LeastSquares } from "../numeric/least-squares";
import { sumOfSquares } from "../numeric/vectors";
import { quote } from "../text";
import { exists } from "../value";
import { type Diagnostic, notComputed, VERDICT_LEVEL } from "./diagnostic";
import { EXACT_FIT } from "./least-squares-fit";

/** The regression of one endogenous column on the exogenous columns and then the instruments. */
export interface StageOne {
  name: string;
  /** Its position among the equation's columns. */
  column: number;
  solution: LeastSquares;
  /** How many instruments add something to the columns before them. */
  instruments: number;
}

/** Staiger and Stock's rule of thumb for the first-stage F. */
export const STRONG_F = 10;

/** The F-test of a regression's last columns. Its size is the share that they explain of what the others leave. */
function testOfLast({ effects, rss, df }: LeastSquares, count: number) {
  const explained = sumOfSquares(effects.subarray(effects.length - count));
  const statistic = explained / count / (rss / df);
  return { statistic, df1: count, df2: df, p: fTail(statistic, count, df), size: explained / (explained + rss) };
}

function strength({ name, solution, instruments }: StageOne, _: number, stages: StageOne[]): Diagnostic {
  const test = { name: "Weak instruments", subject: stages.length > 1 ? name : undefined } as const;
  if (solution.isExact) return notComputed(test, `The instruments give ${quote(name)} exactly.`);
  const result = testOfLast(solution, instruments);
  const verdict =
    result.statistic >= STRONG_F
      ? `The instruments are clearly related to ${quote(name)}.`
      : `The instruments are weak for ${quote(name)} (first-stage F below ${STRONG_F}), so its estimate and interval can mislead.`;
  return { ...test, ...result, verdict };
}

export const weakInstrumentNotes = (stages: StageOne[]): string[] =>
  stages.map(strength).flatMap(({ statistic, verdict }) => (exists(statistic) && statistic < STRONG_F ? verdict : []));

/** Whether the first stages' residuals add anything to the least-squares regression. */
function wuHausman({ y, columns, weights, absorbed }: Equation, stages: StageOne[]): Diagnostic {
  const test = { name: "Wu-Hausman" } as const;
  const unexplained = stages.map(({ solution }) => solution.residuals);
  const widened = leastSquares({ y, columns: [...columns, ...unexplained], weights, absorbed });
  const added = widened.kept.length - columns.length;
  if (added === 0) return notComputed(test, "The instruments give the endogenous predictors exactly.");
  if (widened.isExact) return notComputed(test, EXACT_FIT);
  const result = testOfLast(widened, added);
  const verdict =
    result.p < VERDICT_LEVEL
      ? "Least squares gives a clearly different answer, so the instruments are needed."
      : "No clear evidence that least squares, which is more precise, would be biased.";
  return { ...test, ...result, verdict };
}

/** n·R² from regressing the residuals on all the exogenous columns and instruments. */
function sargan({ weights, leastSquares }: Equation, stages: StageOne[], residuals: Float64Array): Diagnostic {
  const test = { name: "Sargan" } as const;
  const df1 = stages[0].instruments - stages.length;
  if (df1 === 0) return notComputed(test, "It needs more instruments than endogenous predictors.");
  if (leastSquares().isExact) return notComputed(test, EXACT_FIT);
  const left = stages[0].solution.project(residuals).residuals;
  const size = Math.max(1 - sumOfSquares(left, weights) / sumOfSquares(residuals, weights), 0);
  const statistic = residuals.length * size;
  const p = chiSquareTail(statistic, df1);
  const verdict =
    p < VERDICT_LEVEL
      ? "The instruments disagree with each other, so at least one may reach the outcome by another route."
      : "No clear evidence that the instruments disagree with each other.";
  return { ...test, statistic, df1, p, size, verdict };
}

export const instrumentChecks = (equation: Equation, stages: StageOne[], residuals: Float64Array): Diagnostic[] => [
  ...stages.map(strength),
  wuHausman(equation, stages),
  sargan(equation, stages, residuals),
];
