// From near the optimum to the optimum itself, a fit that passes through as many rows as it has coefficients. This is
// the simplex method with Barrodale and Roberts's long steps. It ends with a proof: slopes in [τ − 1, τ], each on the
// side of its residual, that balance every column.
import { addCombination, addMultiple, difference, dot, dots, indicesWhere, range, sum, tabulate } from "../vectors";
import type { NearOptimum, QuantileProblem } from "./interior-point";
import { type Products, productsOf } from "./products";

export interface Vertex extends NearOptimum {
  /** 0 for the rows that the fit passes through. */
  residuals: Float64Array;
  /** Other coefficients fit just as well, as any value between the two middle ones is a median. */
  isTied: boolean;
}

/** A residual below this share of the terms behind it is 0. */
const ROUNDING = 1e-13;
const SLOPE_TOLERANCE = 1e-8;
/** A row that moves by less than this share of the most is tied to the rows being held. */
export const LEAST_PIVOT = 1e-9;
/** Stands in the basis for a coefficient that is held where it is, until a row takes its place. */
const NO_ROW = -1;

/** The median size of the values that are not 0, which neither ties nor outliers move. 0 if there are none. */
export function typicalSize(values: Float64Array): number {
  const sizes = values
    .filter((value) => value !== 0)
    .map(Math.abs)
    .sort();
  return sizes.at(sizes.length >> 1) ?? 0;
}

/** The row at which the gains, taken in order of time, add up to `need`, and the rows before it. Linear, as in quickselect. */
function passUntil(rows: Int32Array, times: Float64Array, gains: Float64Array, need: number) {
  const passed: number[] = [];
  let last = NO_ROW;
  const pass = (row: number) => {
    if (last !== NO_ROW) passed.push(last);
    need -= gains[(last = row)];
  };
  while (rows.length > 0) {
    const pivot = times[rows[rows.length >> 1]];
    const earlier = rows.filter((row) => times[row] < pivot);
    if (earlier.length > 0 && earlier.reduce((total, row) => total + gains[row], 0) >= need) {
      rows = earlier;
      continue;
    }
    earlier.forEach(pass);
    for (const row of rows.filter((other) => times[other] === pivot)) {
      pass(row);
      if (need <= 0) return { last, passed };
    }
    rows = rows.filter((row) => times[row] > pivot);
  }
  return { last, passed };
}

class Simplex {
  readonly coefficients: Float64Array;
  readonly slopes: Float64Array;
  residuals!: Float64Array;
  readonly basis: Int32Array;
  /** For each place in the basis, the change in coefficients that lifts the fit by 1 at its row and holds the others. */
  private readonly edges: Float64Array[];
  /** The slope of a row that lies on the fit without being in the basis. Those from the interior point already balance. */
  private readonly tiedSlopes: Float64Array;
  private readonly sizes: number[];
  private readonly outcomeSize: number;
  private readonly products: Products;

  constructor(
    private readonly problem: QuantileProblem,
    { coefficients, slopes }: NearOptimum,
  ) {
    const { columns } = problem;
    this.coefficients = coefficients.slice();
    this.tiedSlopes = slopes.slice();
    this.slopes = slopes.slice();
    this.basis = new Int32Array(columns.length).fill(NO_ROW);
    this.edges = columns.map((_, j) => tabulate(columns.length, (i) => Number(i === j)));
    this.sizes = columns.map((column) => sum(column.map(Math.abs)) / column.length);
    this.outcomeSize = typicalSize(problem.y);
    this.products = productsOf(columns, problem.y.length);
  }

  /** Moves the fit onto the basis rows. Repeating it undoes the rounding in the edges. */
  private settle(): void {
    const fitted = this.products.combine(this.coefficients);
    const misses = Array.from(this.basis, (row) => (row === NO_ROW ? 0 : this.problem.y[row] - fitted[row]));
    addCombination(this.coefficients, this.edges, misses);
  }

  /** The slope that each place in the basis needs to balance the other rows. */
  price(): number[] {
    this.settle();
    this.settle();
    return dots(this.edges, this.imbalance()).map((total) => -total);
  }

  /** Gives a place that has no row yet the one that lowers the loss most. */
  fill(at: number): boolean {
    return this.pivot(at, -dot(this.edges[at], this.imbalance()));
  }

  /** Updates residuals and slopes, and returns X'slopes over the rows outside the basis. */
  private imbalance(): Float64Array {
    const { y, quantile } = this.problem;
    const size = this.outcomeSize + dot(this.sizes, this.coefficients.map(Math.abs));
    // Ties often make a coefficient exactly 0.
    this.sizes.forEach((columnSize, j) => {
      if (Math.abs(this.coefficients[j]) * columnSize <= Number.EPSILON * size) this.coefficients[j] = 0;
    });
    const residuals = (this.residuals = difference(y, this.products.combine(this.coefficients)));
    for (let i = 0; i < y.length; i++) {
      if (Math.abs(residuals[i]) <= ROUNDING * (size + Math.abs(y[i]))) residuals[i] = 0;
      this.slopes[i] = residuals[i] > 0 ? quantile : residuals[i] < 0 ? quantile - 1 : this.tiedSlopes[i];
    }
    for (const row of this.basis) if (row !== NO_ROW) residuals[row] = this.slopes[row] = 0;
    return this.products.dots(this.slopes);
  }

  /** Lets go of one place in the basis, whose slope is `excess` beyond what it may be, and goes as far as the loss falls. */
  pivot(at: number, excess: number): boolean {
    const { y, quantile } = this.problem;
    const lifts = this.products.combine(this.edges[at].map((entry) => (excess > 0 ? -entry : entry)));
    const { min, max } = range(lifts);
    for (const row of this.basis) if (row !== NO_ROW) lifts[row] = 0;
    const endSlope = (row: number) => (lifts[row] > 0 ? quantile - 1 : quantile);
    const gains = tabulate(y.length, (i) => lifts[i] * (this.slopes[i] - endSlope(i)));
    const times = tabulate(y.length, (i) => this.residuals[i] / lifts[i]);
    const least = LEAST_PIVOT * Math.max(max, -min);
    const crossing = indicesWhere(y.length, (i) => gains[i] > 0 && Math.abs(lifts[i]) > least);
    const { last, passed } = passUntil(crossing, times, gains, Math.abs(excess));
    if (last === NO_ROW) return false;
    const leaving = this.basis[at];
    if (leaving !== NO_ROW) {
      for (const row of passed) this.tiedSlopes[row] = endSlope(row);
      this.tiedSlopes[leaving] = excess > 0 ? quantile : quantile - 1;
    }
    this.exchange(at, last);
    return true;
  }

  private exchange(at: number, row: number): void {
    const { y, columns } = this.problem;
    const used = [...columns.keys()].filter((j) => columns[j][row] !== 0);
    const liftOf = (change: Float64Array) => used.reduce((total, j) => total + columns[j][row] * change[j], 0);
    const lifts = this.edges.map(liftOf);
    const edge = (this.edges[at] = this.edges[at].map((entry) => entry / lifts[at]));
    this.edges.forEach((other, place) => place !== at && addMultiple(other, -lifts[place], edge));
    addMultiple(this.coefficients, y[row] - liftOf(this.coefficients), edge);
    this.basis[at] = row;
  }
}

/** Undefined if no proof of optimality is reached. */
export function exactVertex(problem: QuantileProblem, near: NearOptimum): Vertex | undefined {
  const { quantile, columns } = problem;
  const simplex = new Simplex(problem, near);
  for (const at of columns.keys()) if (!simplex.fill(at)) return undefined;

  for (let pivots = 0; pivots < 1000 + 50 * columns.length; pivots++) {
    const needed = simplex.price();
    const excesses = needed.map((slope) => slope - Math.min(Math.max(slope, quantile - 1), quantile));
    const sizes = excesses.map(Math.abs);
    const worst = sizes.indexOf(Math.max(...sizes));
    if (sizes[worst] <= SLOPE_TOLERANCE) {
      const { coefficients, residuals, slopes, basis } = simplex;
      basis.forEach((row, at) => (slopes[row] = needed[at]));
      const isAtBound = (slope: number) => Math.min(quantile - slope, slope - quantile + 1) <= SLOPE_TOLERANCE;
      return { coefficients, residuals, slopes, isTied: needed.some(isAtBound) };
    }
    if (!simplex.pivot(worst, excesses[worst])) break;
  }
  return undefined;
}
