// The Frisch-Newton method with Mehrotra's corrector (Portnoy and Koenker, 1997). Each step is a weighted regression,
// and the number of steps hardly grows with the rows.
//
// Every residual is split as r = above − below, and every row has a dual share a in (0, 1) with X'a = (1 − τ)X'1.
// At the optimum a·below = 0 and (1 − a)·above = 0. The method shrinks those products together.
import { inverseRoot, solveByRoot } from "../cholesky";
import { gram, scaled } from "../kernels";
import { addMultiple, difference, filled, sum } from "../vectors";
import { type Products, productsOf } from "./products";

export interface QuantileProblem {
  y: Float64Array;
  /** Of full rank. */
  columns: readonly Float64Array[];
  quantile: number;
}

export interface NearOptimum {
  coefficients: Float64Array;
  /** Each row's slope of the loss: near τ above the fit, near τ − 1 below it, and between for a row on it. */
  slopes: Float64Array;
}

const MOST_STEPS = 100;
/** The gap between the loss and its lower bound, as a share of the loss at the start. */
const CLOSE_ENOUGH = 1e-11;
const SHARE_TO_BOUNDARY = 0.99995;

/** The variables that must stay positive, or a change in them. `rest` is 1 − `share`, kept apart for its digits. */
type Positives = Record<"share" | "rest" | "above" | "below", Float64Array>;

const positives = (make: () => Float64Array): Positives => ({
  share: make(),
  rest: make(),
  above: make(),
  below: make(),
});

/** The longest multiple of `change`, up to 1, that keeps `values` positive. */
function reach(values: Float64Array, change: Float64Array): number {
  let longest = 1 / SHARE_TO_BOUNDARY;
  for (let i = 0; i < values.length; i++) if (values[i] + longest * change[i] < 0) longest = -values[i] / change[i];
  return SHARE_TO_BOUNDARY * longest;
}

class Path {
  readonly now: Positives;
  private readonly change: Positives;
  private readonly weights: Float64Array;
  private readonly pull: Float64Array;
  private readonly products: Products;

  constructor(
    private readonly problem: QuantileProblem,
    readonly coefficients: Float64Array,
  ) {
    const { y, columns, quantile } = problem;
    this.products = productsOf(columns, y.length);
    const residuals = difference(y, this.products.combine(coefficients));
    const margin = sum(residuals.map(Math.abs)) / y.length / 2;
    this.now = {
      share: filled(y.length, 1 - quantile),
      rest: filled(y.length, quantile),
      above: residuals.map((residual) => Math.max(residual, 0) + margin),
      below: residuals.map((residual) => Math.max(-residual, 0) + margin),
    };
    this.change = positives(() => new Float64Array(y.length));
    this.weights = new Float64Array(y.length);
    this.pull = new Float64Array(y.length);
  }

  /** The sum of the products, after dual and primal steps of these lengths. */
  gap(dual = 0, primal = 0): number {
    const { now, change } = this;
    let gap = 0;
    for (let i = 0; i < now.share.length; i++) {
      gap += (now.share[i] + dual * change.share[i]) * (now.below[i] + primal * change.below[i]);
      gap += (now.rest[i] + dual * change.rest[i]) * (now.above[i] + primal * change.above[i]);
    }
    return gap;
  }

  /** False when rounding leaves no way forward. */
  step(): boolean {
    const { now, change, weights } = this;
    for (let i = 0; i < weights.length; i++)
      weights[i] = 1 / (now.below[i] / now.share[i] + now.above[i] / now.rest[i]);
    const root = inverseRoot(gram(scaled(this.problem.columns, weights.map(Math.sqrt))));
    if (!root) return false;
    const solve = (b: Float64Array) => solveByRoot(root, b);
    change.share.fill(0);
    const gap = this.gap();
    const trial = this.aim(0, solve);
    const target = ((this.gap(trial.dual, trial.primal) / gap) ** 3 * gap) / (2 * weights.length);
    const { move, dual, primal } = this.aim(target, solve);
    if (!Number.isFinite(sum(move) + dual + primal)) return false;
    addMultiple(this.coefficients, primal, move);
    for (const name of ["share", "rest"] as const) addMultiple(now[name], dual, change[name]);
    for (const name of ["above", "below"] as const) addMultiple(now[name], primal, change[name]);
    return true;
  }

  /** Sets `change` to the Newton step that makes each product `target`, corrected by the second order of the last change. */
  private aim(target: number, solve: (b: Float64Array) => Float64Array) {
    const { now, change, weights, pull } = this;
    const { share, rest, above, below } = now;
    for (let i = 0; i < weights.length; i++) {
      change.below[i] = (target - change.share[i] * change.below[i]) / share[i] - below[i];
      change.above[i] = (target + change.share[i] * change.above[i]) / rest[i] - above[i];
      pull[i] = weights[i] * (change.below[i] - change.above[i]);
    }
    const move = solve(this.products.dots(pull));
    const moved = this.products.combine(move);
    for (let i = 0; i < weights.length; i++) {
      const shift = pull[i] - weights[i] * moved[i];
      change.share[i] = shift;
      change.rest[i] = -shift;
      change.below[i] -= (below[i] / share[i]) * shift;
      change.above[i] += (above[i] / rest[i]) * shift;
    }
    const dual = Math.min(reach(share, change.share), reach(rest, change.rest));
    return { move, dual, primal: Math.min(reach(above, change.above), reach(below, change.below)) };
  }
}

/** Comes close to the optimum from any start that does not fit every row. */
export function approach(problem: QuantileProblem, start: Float64Array): NearOptimum {
  const path = new Path(problem, start.slice());
  const enough = CLOSE_ENOUGH * path.gap();
  for (let steps = 0; steps < MOST_STEPS && path.gap() > enough; steps++) if (!path.step()) break;
  return { coefficients: path.coefficients, slopes: path.now.rest.map((rest) => problem.quantile - Math.min(rest, 1)) };
}
