// V = U·core·U', where UU' is the bread. Scores are multiplied by U before they are squared, and V is kept as a root,
// so nearly collinear predictors cost half as many digits as they would in bread × meat × bread.
import { Matrix, solve } from "ml-matrix";
import type { Design } from "../design/design";
import type { FitPart, Precision } from "../estimators/fit";
import { lazy } from "../lazy";
import { groupSums } from "../numeric/groups";
import { gram, product, type ScaledColumn } from "../numeric/kernels";
import { eigenOf, withEigenvalues } from "../numeric/matrix-power";
import { applyTransposed, semidefiniteRoot } from "../numeric/triangular";
import { combine, times } from "../numeric/vectors";
import { exists, type Value } from "../value";
import { type IsolatedRow, isolatedRows } from "./isolated-rows";
import { ERROR_KINDS, type ErrorChoice } from "./kinds";
import { type LoneClusters, loneClusters } from "./lone-clusters";
import type { Degrees, Meat, MeatInputs } from "./meat";
import { refuseWithoutErrors } from "./without-errors";

export interface Covariance {
  kind: ErrorChoice["kind"];
  /** `Robust (HC3)`, `Clustered by Store (40 groups)`. */
  description: string;
  /** F, with FF' the covariance of the fit's parameters. */
  root: Matrix;
  /** For t and F; infinite for z and chi-square. */
  df: number;
  /** Where a quantity may have fewer than `df`. */
  degrees?: Degrees;
  /** Those of Hotelling's T², for any joint test. */
  jointDf?: number;
  /** The independent pieces whose cross-product is the meat, where joint tests are to allow for their noise. */
  pieces?(): ScaledColumn[];
  /** It is nowhere less than the classical covariance. */
  isFloored: boolean;
  /** What rests on these has no clustered standard error. */
  lone?: LoneClusters;
  /** The smaller number of clusters. */
  clusters?: number;
  /** What rests on one of these rows has no standard error of this kind. */
  isolated: IsolatedRow[];
  /** For each absorbed group: the variance of its mean outcome, and that mean's covariance with each parameter. */
  groupMoments(): { variances: Float64Array; covariances: Float64Array[] };
  notes: string[];
}

interface Fitted extends Pick<MeatInputs, "design" | "fit" | "estimator"> {
  /** As the user reads them. */
  coefficients: { estimate: Value; gradient: Float64Array }[];
}

const NEGATIVE_SHARE = 1e-10;

/**
 * A difference of meats can have negative eigenvalues. As in R's `vcovCL(fix = TRUE)` they are set to 0 in the
 * covariance of the user's coefficients, since the result depends on the basis. Undefined if there are none.
 */
function withoutNegativeEigenvalues(core: Matrix, breadRoot: Matrix, { coefficients }: Fitted): Matrix | undefined {
  const own = eigenOf(core).realEigenvalues;
  if (Math.min(...own) >= -NEGATIVE_SHARE * Math.max(...own)) return undefined;
  const kept = coefficients.filter(({ estimate }) => exists(estimate));
  const toUser = new Matrix(kept.map(({ gradient }) => applyTransposed(breadRoot, gradient)));
  const { realEigenvalues, eigenvectorMatrix } = eigenOf(toUser.mmul(core).mmul(toUser.transpose()));
  const negative = eigenvectorMatrix.mulRowVector(realEigenvalues.map((value) => Math.sqrt(Math.max(-value, 0))));
  const repair = solve(toUser, negative);
  return Matrix.add(core, repair.mmul(repair.transpose()));
}

function classicalRoot({ breadRoot, dispersion, classicalScores }: Precision): Matrix {
  const root = classicalScores ? product(breadRoot, semidefiniteRoot(gram(classicalScores(), breadRoot))) : breadRoot;
  return Matrix.mul(root, Math.sqrt(dispersion));
}

function sandwichRoot(
  { parts }: Meat,
  precision: Precision,
  model: Fitted,
  isFloored: boolean,
): { root: Matrix; notes: string[] } {
  const { breadRoot } = precision;
  const scores = precision.scores();
  const core = parts
    .map(({ weight, pool }) => gram(pool(scores), breadRoot).mul(weight))
    .reduce((total, next) => total.add(next));
  const repaired = parts.some(({ weight }) => weight < 0)
    ? withoutNegativeEigenvalues(core, breadRoot, model)
    : undefined;
  // The classical covariance has the core I.
  const floored = isFloored ? withEigenvalues(repaired ?? core, (value) => Math.max(value, 1)) : undefined;
  return {
    root: product(breadRoot, semidefiniteRoot(floored ?? repaired ?? core)),
    notes: repaired ? ["Clustering two ways gave a covariance with negative eigenvalues, which were set to 0."] : [],
  };
}

/** A group's mean is a parameter like any other, with bread 1/Σw and with score we in its own rows. */
function groupMoments(
  meat: Meat | undefined,
  { design, fit, precision }: MeatInputs,
): ReturnType<Covariance["groupMoments"]> {
  const { absorbed, weights } = design.equations[0].span;
  const groups = absorbed!;
  const own = times(fit.residuals ?? design.equations[0].leastSquares().residuals, weights);
  const total = (values: Float64Array, within: boolean) => {
    const parts = meat?.parts ?? [];
    const sums = parts.map(({ spread }) => groupSums(groups, spread(values, within ? groups : undefined), own));
    return combine(
      sums,
      parts.map(({ weight }) => weight),
      groups.count,
    ).map((value, code) => value / groups.weights[code]);
  };
  const crossMeats = precision.scores().map(({ values, scale }) => total(times(values, scale), false));
  const bread = product(precision.breadRoot, precision.breadRoot.transpose());
  return {
    variances: total(own, true).map((value, code) => (meat ? value : precision.dispersion) / groups.weights[code]),
    covariances: crossMeats.map((_, j) => combine(crossMeats, bread.getRow(j), groups.count)),
  };
}

/** What a sandwich cannot see in a lone equation. */
const blindSpots = ({ equations: [equation], clusters }: Design, applies: boolean) => ({
  lone: applies && clusters.length > 0 ? loneClusters(equation.span, clusters) : undefined,
  isolated: applies ? isolatedRows(equation.leastSquares()) : [],
});

export function covarianceOf(model: Fitted, choice: ErrorChoice): Covariance {
  const { design, fit, estimator } = model;
  const precision = fit.precision ?? refuseWithoutErrors(model);
  const inputs = { design, fit, precision, estimator, lags: choice.lags };
  const meat = ERROR_KINDS[choice.kind].meat?.(inputs);
  const isSandwich = meat && fit.df > 0;
  const [equation] = design.equations;
  // Counts vary at least as much as chance makes them, however close a few happen to lie. Survey weights hide how much that is.
  const isFloored = !!isSandwich && !choice.isTextbook && !!fit.overdispersion && !equation.weights;
  const isSteadied = isSandwich && !choice.isTextbook && !meat.degrees;
  return {
    kind: choice.kind,
    description: meat?.description ?? "Classical",
    ...(isSandwich ? sandwichRoot(meat, precision, model, isFloored) : { root: classicalRoot(precision), notes: [] }),
    df: estimator.tests === "z" ? Infinity : (meat?.df ?? fit.df),
    degrees: isSandwich ? meat.degrees : undefined,
    jointDf: estimator.tests === "t" ? meat?.jointDf : undefined,
    pieces: isSteadied ? () => meat.parts[0].pool(precision.scores()) : undefined,
    isFloored,
    clusters: meat?.clusters,
    ...blindSpots(design, !!isSandwich && !fit.isExact && !fit.parts),
    groupMoments: lazy(() => groupMoments(meat, inputs)),
  };
}

/** The share of a system's covariance that is about one of its parts, whose own design this is. */
export function covarianceOfPart(whole: Covariance, { map, narrow }: FitPart, design: Design): Covariance {
  const { root, pieces, kind } = whole;
  return {
    ...whole,
    root: product(map, root),
    pieces: pieces && lazy(() => narrow(pieces())),
    ...blindSpots(design, ERROR_KINDS[kind].meat !== undefined),
  };
}
