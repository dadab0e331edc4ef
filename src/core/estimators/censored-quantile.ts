// Powell's censored quantile regression: the quantile of the outcome as it is recorded is Xb, held within the limits.
// It needs neither a bell shape nor an even spread, as Tobit does. Only rows whose fit is within the limits inform it.
import type { Equation } from "../design/equation";
import { lazy } from "../lazy";
import { leastSquares } from "../numeric/least-squares";
import { type CensoredFit, type CensoredProblem, descend, isBetter, measured } from "../numeric/quantile/censored";
import { approach } from "../numeric/quantile/interior-point";
import { exactVertex, typicalSize, type Vertex } from "../numeric/quantile/vertex";
import { spreadOver } from "../numeric/summaries";
import { Uniforms } from "../numeric/uniforms";
import { combine, difference, gather, indicesWhere, standardDeviation, tabulate, times } from "../numeric/vectors";
import { refuse } from "../refusal";
import { quote } from "../text";
import { conditioned } from "./conditioned";
import type { Limits, Response } from "./fit";
import { EXACT_FIT } from "./least-squares-fit";
import { checkPiles, limitNotes } from "./piles";
import { quantileSandwich } from "./quantile-sandwich";
import { resampledRoot } from "./quantile-ties";
import { refuseNoConvergence } from "./refusals";

const SEED = 19_860;
/** Random starts descend on at most this many rows, and are fewer as rows × coefficients² passes `work`. */
const SEARCH = { rows: 1500, work: 3e5, fewest: 4, most: 100 };
/** Up to this many cells, each resampled fit also searches again. */
const MOST_CELLS_SEARCHED = 1e5;
/** A fit this close to a limit, as a share of the outcome's spread, is at it. */
const AT_LIMIT = 1e-9;

const NOTE = "Standard errors come from refitting resampled rows.";

const onRows = (problem: CensoredProblem, rows: Int32Array): CensoredProblem => ({
  ...problem,
  y: gather(problem.y, rows),
  columns: problem.columns.map((column) => gather(column, rows)),
  weights: problem.weights && gather(problem.weights, rows),
});

/** The quantile regression that ignores the limits. Undefined if the columns are not of full rank in these rows. */
function plainFit({ y, columns, weights, quantile }: CensoredProblem): Vertex | undefined {
  if (y.length < columns.length) return undefined;
  const ols = leastSquares({ y, columns, weights });
  if (ols.dependencies.length > 0) return undefined;
  if (ols.isExact) return { ...ols, slopes: ols.residuals, isTied: false };
  const problem = { y: times(y, weights), columns: columns.map((column) => times(column, weights)), quantile };
  return exactVertex(problem, approach(problem, ols.coefficients));
}

const solved = (equation: Equation, problem: CensoredProblem): Vertex =>
  plainFit(problem) ??
  refuseNoConvergence(equation, "no exact optimum was found", "Use fewer predictors, or model=tobit.");

/** The rows whose fit is within the limits by more than `margin`. */
function rowsWithin({ y, columns, lower, upper }: CensoredProblem, coefficients: Float64Array, margin: number) {
  const index = combine(columns, coefficients, y.length);
  return indicesWhere(y.length, (i) => index[i] > lower + margin && index[i] < upper - margin);
}

/** Takes turns, while that gains, with Buchinsky's long step: the plain fit to the rows that are within the limits. */
function settle(problem: CensoredProblem, start: Float64Array, margin: number): CensoredFit {
  for (let best = measured(problem, start); ;) {
    const refitted = plainFit(onRows(problem, rowsWithin(problem, best.coefficients, -margin)));
    const long = refitted && measured(problem, refitted.coefficients);
    const next = long && isBetter(long, best) ? long : descend(problem, best.coefficients);
    if (!isBetter(next, best)) return best;
    best = next;
  }
}

function search(problem: CensoredProblem, start: Float64Array, margin: number): Float64Array {
  const { y, columns } = problem;
  const sample = onRows(problem, Int32Array.from(spreadOver(y.length, SEARCH.rows)));
  const affordable = Math.floor(SEARCH.work / sample.y.length / columns.length ** 2);
  const random = new Uniforms(SEED);
  const count = Math.min(Math.max(affordable, SEARCH.fewest), SEARCH.most);
  const found = Array.from({ length: count }, () => descend(sample, start, random)).reduce(
    (best, other) => (isBetter(other, best) ? other : best),
    settle(sample, start, margin),
  );
  return settle(problem, found.coefficients, margin).coefficients;
}

function refuseUndetermined(equation: Equation, { columns, y }: CensoredProblem, { lower }: Limits): never {
  const lost = y.length > 0 && y.length >= columns.length ? leastSquares({ y, columns }).dependencies.at(0) : undefined;
  const term = lost && equation.described[lost.column];
  const subject = term ? `the effect of ${quote(term.name)}` : "the coefficients";
  refuse(
    "not-identified",
    `That quantile of ${quote(equation.outcome.label)} is at a limit in too many rows to determine ${subject}.`,
    `Choose a ${lower > -Infinity ? "higher" : "lower"} quantile, or use model=tobit.`,
    { columns: term?.parts.flatMap(({ factor }) => factor.variables) },
  );
}

const heldWithin = ({ lower, upper }: Limits, margin: number): Response => ({
  isOfIndex: true,
  isKinked: true,
  bounds: [lower, upper],
  at([index], slopes) {
    slopes[0] = Number(index > lower + margin && index < upper - margin);
    return Math.min(Math.max(index, lower), upper);
  },
});

/**
 * In a large table the errors are those of the plain fit to the rows within the limits (Bilias, Chen and Ying, 2000).
 * In a smaller one those are too small, since it is also uncertain which rows these are.
 */
function precisionOf(
  equation: Equation,
  basis: ReturnType<typeof conditioned>,
  problem: CensoredProblem,
  rows: Int32Array,
  found: Float64Array,
) {
  const { quantile, weights, y } = problem;
  const within = onRows(problem, rows);
  const vertex = solved(equation, within);
  const spread = typicalSize(vertex.residuals);
  if (spread === 0) return { isExact: true, whyNoPrecision: EXACT_FIT };
  const random = new Uniforms(SEED);
  const refit = (resampled: Float64Array) => {
    if (y.length * found.length > MOST_CELLS_SEARCHED)
      return solved(equation, { ...within, weights: resampled }).coefficients;
    const all = tabulate(y.length, (i) => -Math.log(random.uniform()) * (weights?.[i] ?? 1));
    rows.forEach((row, at) => (all[row] = resampled[at]));
    return descend({ ...problem, weights: all }, found).coefficients;
  };
  const own = { ...within, columns: equation.columns.map((column) => gather(column, rows)) };
  const root = lazy(() =>
    resampledRoot(own, quantile, basis.toDesign(found), (resampled) => basis.toDesign(refit(resampled))).div(
      Math.sqrt(spread),
    ),
  );
  const [slopes, counted] = [new Float64Array(y.length), new Float64Array(y.length)];
  rows.forEach((row, at) => ([slopes[row], counted[row]] = [vertex.slopes[at], weights?.[row] ?? 1]));
  const sandwich = quantileSandwich({ ...equation, weights: counted }, { quantile, spread, slopes }, root);
  return { isExact: false, precision: Object.assign(sandwich, { isResampled: true }) };
}

/** `seen` is the outcome with each value beyond a limit at that limit, and `residuals` are from it. */
export function censoredQuantile(equation: Equation, quantile: number, limits: Limits) {
  const { columns, weights, outcome } = equation;
  const held = (value: number) => Math.min(Math.max(value, limits.lower), limits.upper);
  const y = equation.y.map(held);
  checkPiles(equation.y, limits, outcome.label);
  // Always orthonormal, so that the search takes the same path whatever the units and origins of the predictors.
  const basis = conditioned(equation.span, 0);
  const problem = { y, columns: basis.columns, weights, quantile, ...limits };
  const spread = standardDeviation(y);
  const margin = AT_LIMIT * spread;
  const found =
    spread > 0 && columns.length > 0 ? search(problem, solved(equation, problem).coefficients, margin) : undefined;
  const informing = onRows(problem, found ? rowsWithin(problem, found, margin) : new Int32Array(0));
  if (!found || !plainFit(informing)) refuseUndetermined(equation, informing, limits);
  const parameters = basis.toDesign(found);
  const errors = precisionOf(equation, basis, problem, rowsWithin(problem, found, -margin), found);
  const fit = {
    ...errors,
    parameters,
    responses: [heldWithin(limits, margin)],
    limits,
    indexScale: spread,
    notes: [...limitNotes(equation.y, limits, outcome.label), ...(errors.precision ? [NOTE] : [])],
  };
  return { fit, seen: y, residuals: difference(y, combine(columns, parameters, y.length).map(held)) };
}
