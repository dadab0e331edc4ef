// One step of generalised least squares across equations, from each one's own fit (Zellner, 1962; Zellner and Theil,
// 1962). With Σ the covariance of their residuals over n, the information's block i, j is Σ⁻¹[i, j]·X̂ᵢ'WX̂ⱼ.
import { Matrix } from "ml-matrix";
import type { Design } from "../../design/design";
import type { Equation } from "../../design/equation";
import { equationLabel } from "../../design/formula-for";
import { inverseRoot, solveByRoot } from "../../numeric/cholesky";
import { gram, product, scaled } from "../../numeric/kernels";
import { addMultiple, combine, difference, dots, sumOfSquares, times } from "../../numeric/vectors";
import { refuse } from "../../refusal";
import { fold } from "../../text";
import { BY_LEAST_SQUARES } from "../estimator";
import { type Fit, LINEAR, type Statistic } from "../fit";
import { explainedVariation, totalVariation } from "../least-squares-fit";
import { independence, labelsOf, rhoStatistic } from "./correlation";
import { type OutcomeFit, systemFit } from "./system-fit";

export const BY_GLS = {
  ...BY_LEAST_SQUARES,
  tests: "z",
  clusterCorrection: "HC0",
  allowsFor: [],
  errors: { gives: [] },
} as const;

/** An equation's errors follow from the others' if they leave less than this share of its variance. */
const NOTHING_LEFT = 1e-10;

/** Σ⁻¹, or a refusal that names the equations whose errors are tied. */
function inverseOf(covariance: Matrix, equations: Equation[]): Matrix {
  const rootTo = (last: number) => {
    const root = inverseRoot(covariance.subMatrix(0, last, 0, last));
    if (root && root.get(last, last) ** -2 > NOTHING_LEFT * covariance.get(last, last)) return root;
    return refuse(
      "whole-correlation",
      `The errors of ${labelsOf(equations.slice(0, last + 1))} follow exactly from one another (a correlation of ±1), as when outcomes add up to a total or the rows are few.`,
      "Leave out one of these equations: the rest determine it.",
    );
  };
  const root = equations.map((_, last) => rootTo(last)).at(-1)!;
  return root.mmul(root.transpose());
}

function correlationsOf(covariance: Matrix, equations: Equation[]): (Statistic & { value: number })[] {
  const labels = equations.map(({ formula }) => equationLabel(formula));
  return labels.flatMap((later, j) =>
    labels.slice(0, j).map((earlier, i) => {
      const value = covariance.get(i, j) / Math.sqrt(covariance.get(i, i) * covariance.get(j, j));
      const { name, label } = rhoStatistic(value);
      const pair = labels.length > 2 ? `${earlier}, ${later} / ` : "";
      return { name: fold(pair + name), label: pair + label, value };
    }),
  );
}

function outcomeOf(equation: Equation, alone: Fit, residuals: Float64Array): OutcomeFit {
  const rss = sumOfSquares(residuals, equation.weights);
  return {
    responses: [LINEAR],
    residuals,
    outcomeVariance: rss / alone.df,
    // The residual tests are of the first step. A copy, since that step is not the fit.
    leastSquares: alone.leastSquares && { ...alone.leastSquares },
    diagnostics: alone.diagnostics,
    notes: alone.notes,
    statistics: () => explainedVariation(rss, alone.df, totalVariation(equation.leastSquares())),
  };
}

/** @param alone Each equation by least squares in one stage or two, so that its scores' columns are X̂. */
export function fitTogether(design: Design, alone: Fit[], notes: string[]): Fit {
  const { equations } = design;
  const [{ weights, y }] = equations;
  const exact = equations.filter((_, at) => alone[at].isExact);
  if (exact.length > 0) {
    const cause = `The predictors give ${labelsOf(exact)} exactly, so there is no error to relate to the other equations'.`;
    refuse("exact-fit", cause, "Leave that equation out, or add rows.");
  }
  const rootWeights = weights?.map(Math.sqrt);
  const before = alone.map(({ residuals }) => residuals!);
  const covariance = gram(scaled(before, rootWeights)).div(y.length);
  const inverse = inverseOf(covariance, equations);

  const explained = alone.map(({ precision }) => precision!.scores().map(({ values }) => values));
  const owners = explained.flatMap((columns, at) => columns.map(() => at));
  // In each equation's orthonormal columns, so that no digits are lost in the cross-products.
  const toUnit = new Matrix(owners.length, owners.length);
  alone.forEach(({ precision }, at) =>
    toUnit.setSubMatrix(precision!.breadRoot, owners.indexOf(at), owners.indexOf(at)),
  );
  const information = gram(scaled(explained.flat(), rootWeights), toUnit).mul(inverse.selection(owners, owners));
  const breadRoot = product(toUnit, inverseRoot(information)!);
  const pullsOf = (residuals: Float64Array[]) =>
    residuals.map((_, at) => times(combine(residuals, inverse.getRow(at), y.length), weights));

  const gradient = pullsOf(before).flatMap((pull, at) => dots(explained[at], pull));
  const step = solveByRoot(breadRoot, gradient);
  const parameters = Float64Array.from(alone.flatMap((fit) => [...fit.parameters]));
  addMultiple(parameters, 1, step);
  const after = equations.map(({ columns }, at) =>
    difference(before[at], combine(columns, step.subarray(owners.indexOf(at)), y.length)),
  );
  const correlations = correlationsOf(covariance, equations);
  return systemFit(design, {
    parameters,
    df: Math.min(...alone.map(({ df }) => df)),
    precision: {
      breadRoot,
      dispersion: 1,
      scores: () => pullsOf(after).flatMap((pull, at) => scaled(explained[at], pull)),
    },
    outcomes: equations.map((equation, at) => outcomeOf(equation, alone[at], after[at])),
    // Breusch and Pagan's n·Σρ².
    diagnostics: () => [
      independence(y.length * sumOfSquares(Float64Array.from(correlations, ({ value }) => value)), correlations.length),
    ],
    statistics: () => correlations,
    notes: [...notes, ...new Set(alone.flatMap((fit) => fit.notes ?? []))],
  });
}
