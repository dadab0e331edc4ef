// Heckman's two steps: a probit of who is seen, with index a = Zg, and then least squares on X and the hazard λ(a),
// whose coefficient is β = ρσ. With δ = λ(λ + a), a seen row's error has the mean βλ and the variance v = σ² − β²δ.
import { Matrix } from "ml-matrix";
import type { Equation } from "../../design/equation";
import { inverseRoot } from "../../numeric/cholesky";
import { denseOf, rowsOf } from "../../numeric/dense";
import { crossProduct, gram, product, scaled, triangularFactor } from "../../numeric/kernels";
import { leastSquares } from "../../numeric/least-squares";
import { upperTail } from "../../numeric/normal-interval";
import { invertUpper } from "../../numeric/triangular";
import { dots, filled, gather, indicesWhere, mean, sum, tabulate, times } from "../../numeric/vectors";
import { refuse } from "../../refusal";
import type { Precision } from "../fit";
import { checkHasError } from "../refusals";
import { labelsOf } from "./correlation";
import { probitAlone } from "./probits";
import { mixed } from "./system-fit";

export function twoSteps(main: Equation, selection: Equation) {
  checkHasError(main, "a selection model");
  const positions = indicesWhere(selection.y.length, (i) => selection.y[i] === 1);
  const probit = probitAlone(selection);
  const index = gather(probit.indexValues[0], positions);
  const hazard = tabulate(index.length, (i) => upperTail(-index[i]).hazard);
  const shrinkage = tabulate(index.length, (i) => hazard[i] * (hazard[i] + index[i]));
  const weights = selection.weights && gather(selection.weights, positions);
  const second = leastSquares({ y: main.y, columns: [...main.columns, hazard], weights });
  if (second.dependencies.length > 0 || second.df < 1) {
    refuse(
      "not-identified",
      `The equation ${labelsOf([main])} is not identified: its own predictors already tell how likely each row was to be seen.`,
      `Give ${labelsOf([selection])} a predictor that bears on who is seen, and that the first equation leaves out.`,
    );
  }
  const slope = second.coefficients.at(-1)!;
  const sigma = Math.sqrt(
    mean(times(second.residuals, second.residuals), weights) + slope ** 2 * mean(shrinkage, weights),
  );
  return {
    selection,
    positions,
    probit,
    index,
    hazard,
    shrinkage,
    weights,
    second,
    sigma,
    /** It may lie beyond ±1. */
    rho: slope / sigma,
    /** The parameters, with this correlation. */
    with: (rho: number) =>
      Float64Array.of(...second.coefficients.subarray(0, -1), ...probit.parameters, Math.log(sigma), Math.atanh(rho)),
    /** A column along the seen rows, with 0 in the others. */
    widen(column: Float64Array): Float64Array {
      const wide = new Float64Array(selection.y.length);
      for (let at = 0; at < positions.length; at++) wide[positions[at]] = column[at];
      return wide;
    },
  };
}

export type TwoSteps = ReturnType<typeof twoSteps>;

/**
 * The steps solve three sets of equations m: the second step's, Σ(e² − v) = 0, and the probit's. With M their covariance
 * under the model and A minus their expected derivative, the information is A'M⁻¹A and the scores are A'M⁻¹m. For the
 * coefficients that is Heckman's own covariance, and it also covers σ and ρ.
 */
export function twoStepPrecision(steps: TwoSteps): Precision {
  const { selection, positions, probit, index, hazard, shrinkage, second, sigma, rho, widen } = steps;
  const { weights = filled(index.length, 1) } = steps;
  const by = (valueAt: (i: number) => number) => tabulate(index.length, valueAt);
  const [beta, turn] = [rho * sigma, sigma * (1 - rho ** 2)];
  // The error's third and fourth cumulants are −β³δ′ and −β⁴δ″.
  const slope = by((i) => hazard[i] * (1 - shrinkage[i]) - shrinkage[i] * (hazard[i] + index[i]));
  const bend = by((i) => -slope[i] * (2 * hazard[i] + index[i]) - 2 * shrinkage[i] * (1 - shrinkage[i]));
  const variance = by((i) => sigma ** 2 - beta ** 2 * shrinkage[i]);
  const multiple = (factor: number, values: Float64Array) => by((i) => factor * values[i]);
  const { columns } = second;
  const z = selection.columns.map((column) => gather(column, positions));
  const [k, size] = [columns.length, columns.length + 1 + z.length];

  const ofMean = [
    ...scaled(columns.slice(0, -1)),
    ...scaled(z, multiple(-beta, shrinkage)),
    ...scaled([multiple(beta, hazard), multiple(turn, hazard)]),
  ];
  const ofVariance = [
    ...z.map((column) => times(column, multiple(-(beta ** 2), slope))),
    multiple(2, variance),
    multiple(-2 * beta * turn, shrinkage),
  ];
  const ofProbit = gram(
    scaled(selection.columns, times(probit.terms.curvature(0, 0)!, selection.weights).map(Math.sqrt)),
  );
  const derivative = new Matrix(size, size)
    .setSubMatrix(crossProduct(scaled(columns, weights), ofMean), 0, 0)
    .setSubMatrix([dots(ofVariance, weights)], k, k - 1)
    .setSubMatrix(ofProbit, k + 1, k - 1);
  const skews = dots(columns, times(multiple(-(beta ** 3), slope), weights));
  const covariance = new Matrix(size, size)
    .setSubMatrix(gram(scaled(columns, times(variance, weights).map(Math.sqrt))), 0, 0)
    .setSubMatrix([skews], k, 0)
    .setSubMatrix(Matrix.columnVector(skews), 0, k)
    .set(k, k, sum(by((i) => weights[i] * (2 * variance[i] ** 2 - beta ** 4 * bend[i]))))
    .setSubMatrix(ofProbit, k + 1, k + 1);

  const root = inverseRoot(covariance)!;
  const whitened = product(root.transpose(), derivative);
  const { residuals } = second;
  const moments = () => [
    ...scaled(
      [...columns.map((column) => times(column, residuals)), by((i) => residuals[i] ** 2 - variance[i])].map(widen),
      selection.weights,
    ),
    ...probit.precision.scores(),
  ];
  return {
    breadRoot: invertUpper(
      triangularFactor(scaled(rowsOf(denseOf(whitened.transpose()))))
        .transpose()
        .to2DArray(),
    ),
    dispersion: 1,
    scores: () => scaled(mixed(moments(), product(root, whitened))),
  };
}
