// The three checks of two-stage least squares, in their textbook forms whatever the kind of standard error.

import type { Equation } from "../design/equation";
import { chiSquareTail, fTail } from "../numeric/distributions";
import { leastSquares, type LeastSquares } from "../numeric/least-squares";
import { applyMatrix, applyTransposed } from "../numeric/triangular";
import { combine, sumOfSquares } from "../numeric/vectors";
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

/** The F-test of some columns. Its size is the share that they explain of what the others leave. */
function fTest(explained: number, df1: number, rss: number, df2: number) {
  const statistic = explained / df1 / (rss / df2);
  return { statistic, df1, df2, p: fTail(statistic, df1, df2), size: explained / (explained + rss) };
}

/**
 * For each endogenous term, Sanderson and Windmeijer's conditional F: whether the instruments move the part of it that
 * the other terms leave. With one such term it is the first-stage F. With B the inverse of X̂'WX̂, that part is
 * X·B[j]/B[j, j], and the instruments explain 1/B[j, j] of its sum of squares.
 */
export function strengths({ expansions, span, weights }: Equation, stages: StageOne[], second: LeastSquares) {
  const isConditional = stages.length > 1;
  return stages.map(({ name, column, solution, instruments }): Diagnostic => {
    const test = { name: "Weak instruments", subject: isConditional ? name : undefined } as const;
    if (solution.isExact) return notComputed(test, `The instruments give ${quote(name)} exactly.`);
    const inUserTerms = Float64Array.from(span.kept, (j) => expansions[j].get(span.kept[column])?.[0] ?? 0);
    const root = applyTransposed(second.inverseFactor, inUserTerms);
    const explained = 1 / sumOfSquares(root);
    const part = applyMatrix(second.inverseFactor, root);
    const left = combine(
      stages.map((stage) => stage.solution.residuals),
      stages.map((stage) => part[stage.column] * explained),
      span.height,
    );
    const result = fTest(explained, instruments - stages.length + 1, sumOfSquares(left, weights), solution.df);
    const verdict =
      result.statistic >= STRONG_F
        ? `The instruments are clearly related to ${quote(name)}.`
        : `The instruments are weak for ${quote(name)} (${isConditional ? "conditional" : "first-stage"} F below ${STRONG_F}), so its estimate and interval can mislead.`;
    return { ...test, ...result, verdict };
  });
}

export const weakInstrumentNotes = (tests: Diagnostic[]): string[] =>
  tests.flatMap(({ statistic, verdict }) => (exists(statistic) && statistic < STRONG_F ? verdict : []));

/** Whether the first stages' residuals add anything to the least-squares regression. */
function wuHausman({ y, columns, weights, absorbed }: Equation, stages: StageOne[]): Diagnostic {
  const test = { name: "Wu-Hausman" } as const;
  const unexplained = stages.map(({ solution }) => solution.residuals);
  const widened = leastSquares({ y, columns: [...columns, ...unexplained], weights, absorbed });
  const added = widened.kept.length - columns.length;
  if (added === 0) return notComputed(test, "The instruments give the endogenous predictors exactly.");
  if (widened.isExact) return notComputed(test, EXACT_FIT);
  const result = fTest(sumOfSquares(widened.effects.subarray(-added)), added, widened.rss, widened.df);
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

export const residualChecks = (equation: Equation, stages: StageOne[], residuals: Float64Array): Diagnostic[] => [
  wuHausman(equation, stages),
  sargan(equation, stages, residuals),
];
