// Powell's loss, Σ w·ρ(y − the fit held within the limits), is not convex. But its least value is still at a fit through
// as many rows as there are coefficients. So a descent lets go of one such row at a time, and moves to the best point on
// the line that this opens (Fitzenberger, 1997). It is run from many starts.
import { spreadOver } from "../summaries";
import type { Uniforms } from "../uniforms";
import { addMultiple, combine, dot, range, tabulate } from "../vectors";
import type { QuantileProblem } from "./interior-point";
import { LEAST_PIVOT, typicalSize } from "./vertex";

export interface CensoredProblem extends QuantileProblem {
  /** The outcome lies within them. An absent one is infinite. */
  lower: number;
  upper: number;
  weights?: Float64Array;
}

export interface CensoredFit {
  coefficients: Float64Array;
  loss: number;
}

/** A row this near, as a share of the outcome's range, is on the fit. Else rounding would steer the search. */
const ON_THE_FIT = 1e-10;
/** A gain below this share of the loss is rounding. */
const NO_GAIN = 1e-11;
/** Chance moves a fit past about √n kinks, and this many times as far is still near. */
const NEAR = 3;
const SAMPLED_KINKS = 32;

export const isBetter = (fit: CensoredFit, than: CensoredFit): boolean => fit.loss < (1 - NO_GAIN) * than.loss;

export function measured(problem: CensoredProblem, coefficients: Float64Array): CensoredFit {
  const { y, columns, quantile, lower, upper, weights } = problem;
  const index = combine(columns, coefficients, y.length);
  let loss = 0;
  for (let i = 0; i < y.length; i++) {
    const residual = y[i] - Math.min(Math.max(index[i], lower), upper);
    loss += (weights?.[i] ?? 1) * residual * (residual < 0 ? quantile - 1 : quantile);
  }
  return { coefficients: coefficients.slice(), loss };
}

/** Where the loss bends along a line. Its arrays are used again for each line. */
class Kinks {
  private readonly times: Float64Array;
  private readonly bends: Float64Array;
  /** −1 for a kink at a limit, where the loss is never least. */
  private readonly rows: Int32Array;
  private count = 0;
  /** Just past t = 0. */
  private slope = 0;
  private readonly rounding: number;

  constructor(private readonly problem: CensoredProblem) {
    this.times = new Float64Array(3 * problem.y.length);
    this.bends = this.times.slice();
    this.rows = new Int32Array(this.times.length);
    const { min, max } = range(problem.y);
    this.rounding = ON_THE_FIT * (max - min);
  }

  private add(gap: number, lift: number, bend: number, row: number): void {
    const time = Math.abs(gap) > this.rounding ? gap / lift : 0;
    if (time <= 0) this.slope += bend;
    this.times[this.count] = time;
    this.bends[this.count] = bend;
    this.rows[this.count++] = row;
  }

  /** Takes the line index + t·lifts. */
  along(index: Float64Array, lifts: Float64Array): this {
    const { y, quantile, lower, upper, weights } = this.problem;
    const { min, max } = range(lifts);
    const least = LEAST_PIVOT * Math.max(max, -min);
    this.count = this.slope = 0;
    for (let i = 0; i < y.length; i++) {
      const lift = lifts[i];
      if (Math.abs(lift) <= least) continue;
      const size = Math.abs(lift) * (weights ? weights[i] : 1);
      const below = y[i] > lower ? quantile * size : 0;
      const above = y[i] < upper ? (1 - quantile) * size : 0;
      this.add(y[i] - index[i], lift, below + above, i);
      if (below > 0 && lower > -Infinity) this.add(lower - index[i], lift, -below, -1);
      if (above > 0 && upper < Infinity) this.add(upper - index[i], lift, -above, -1);
      if (lift > 0 ? lower === -Infinity : upper === Infinity) this.slope -= lift > 0 ? below : above;
    }
    return this;
  }

  /** The row at whose kink the loss is least, or −1. @param share About what share of the kinks, the nearest, to look at. */
  best(share: number): { row: number; change: number } {
    const { times, bends, rows, count } = this;
    const typical = () => typicalSize(Float64Array.from(spreadOver(count, SAMPLED_KINKS), (at) => times[at]));
    const reach = share < 1 ? 2 * share * typical() : Infinity;
    const near: number[][] = [[], []];
    for (let at = 0; at < count; at++) if (Math.abs(times[at]) <= reach) near[times[at] > 0 ? 1 : 0].push(at);
    let best = { row: -1, change: Infinity };
    // Losses are summed outwards from t = 0, so that far kinks cost the near ones no digits.
    near.forEach((kinks, side) => {
      const way = 2 * side - 1;
      let [time, change, slope] = [0, 0, this.slope];
      for (const kink of kinks.sort((a, b) => way * (times[a] - times[b]))) {
        change += slope * (times[kink] - time);
        time = times[kink];
        slope += way * bends[kink];
        if (rows[kink] >= 0 && change < best.change) best = { row: rows[kink], change };
      }
    });
    return best;
  }
}

/** A fit that is held at some rows, and the edges: the ways in which it can move while it is held at all but one. */
class HeldFit {
  readonly coefficients: Float64Array;
  private readonly index: Float64Array;
  private readonly edges: Float64Array[];
  private readonly kinks: Kinks;

  constructor(
    private readonly problem: CensoredProblem,
    start: Float64Array,
  ) {
    this.coefficients = start.slice();
    this.index = combine(problem.columns, start, problem.y.length);
    this.edges = problem.columns.map((_, j) => tabulate(start.length, (i) => Number(i === j)));
    this.kinks = new Kinks(problem);
  }

  private liftsOf(at: number): Float64Array {
    return combine(this.problem.columns, this.edges[at], this.index.length);
  }

  /** Moves along an edge until the fit passes through the row, and holds it there. */
  private hold(at: number, row: number, lifts: Float64Array): void {
    const values = this.problem.columns.map((column) => column[row]);
    const edge = (this.edges[at] = this.edges[at].map((entry) => entry / lifts[row]));
    for (const other of this.edges) if (other !== edge) addMultiple(other, -dot(values, other), edge);
    const gap = this.problem.y[row] - dot(values, this.coefficients);
    addMultiple(this.coefficients, gap, edge);
    addMultiple(this.index, gap / lifts[row], lifts);
  }

  /** Takes the best point on a share of an edge, if that changes the loss by less than `most`. */
  search(at: number, share: number, most = Infinity): boolean {
    const lifts = this.liftsOf(at);
    const { row, change } = this.kinks.along(this.index, lifts).best(share);
    if (change < most) this.hold(at, row, lifts);
    return change < most;
  }

  /** Takes a random row on an edge, among those that are off the limits, and rather one that the edge moves well. */
  jump(at: number, random: Uniforms): void {
    const { y, lower, upper } = this.problem;
    const lifts = this.liftsOf(at);
    const odds = lifts.map((lift, i) => (y[i] > lower && y[i] < upper ? Math.abs(lift) * random.uniform() ** 8 : 0));
    const { max } = range(odds);
    if (max > 0) this.hold(at, odds.indexOf(max), lifts);
  }
}

/**
 * Descends until no edge leads lower. With `random` it first jumps to a fit through random rows, and searches whole
 * edges. Without, the start is taken to be near, and only so much of an edge is searched as chance could move it along.
 */
export function descend(problem: CensoredProblem, start: Float64Array, random?: Uniforms): CensoredFit {
  const fit = new HeldFit(problem, start);
  const size = start.length;
  const share = random ? 1 : NEAR / Math.sqrt(problem.y.length);
  for (let at = 0; at < size; at++) {
    if (random) fit.jump(at, random);
    else fit.search(at, share);
  }
  let best = measured(problem, fit.coefficients);
  for (let at = 0, idle = 0; idle < size; at = (at + 1) % size, idle++) {
    const next = fit.search(at, share, -NO_GAIN * best.loss) && measured(problem, fit.coefficients);
    if (next && isBetter(next, best)) [best, idle] = [next, 0];
  }
  return best;
}
