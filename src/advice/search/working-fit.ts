// One weighted regression whose columns can be exchanged, with each row's residual and leverage kept up to date.
import { Matrix } from "ml-matrix";
import { denseOf } from "../../core/numeric/dense";
import { demean, groupSums } from "../../core/numeric/groups";
import { gram, scaled, squaredRowNorms } from "../../core/numeric/kernels";
import { semidefiniteRoot } from "../../core/numeric/triangular";
import { addMultiple, combine, dot, mean, norm, tabulate } from "../../core/numeric/vectors";
import type { WorkingFamily } from "./family";
import type { JudgedRows } from "./rows";
import { Sweep } from "./sweep";

type Column = Float64Array;

const ROUNDING = 1e-12;
const MOST_STEPS = 10;
/** The mean squared step in the index, in units of a row's own noise, at which a fit has settled. */
const SETTLED = 1e-3;
/** A row above this is alone in its level, so the others cannot predict it. It is judged as if it had this leverage. */
const MOST_LEVERAGE = 0.9;

/** The regression that takes a family one step on from an index. */
function linearised({ y, weights, offset }: JudgedRows, family: WorkingFamily, index: Column) {
  if (family.isLeastSquares) return { response: y.map(family.link), weights };
  const means = index.map(family.mean);
  return {
    response: tabulate(y.length, (i) => index[i] - offset[i] + (y[i] - means[i]) / family.slope(means[i])),
    weights: tabulate(y.length, (i) => (weights[i] * family.slope(means[i]) ** 2) / family.variance(means[i])),
  };
}

export class WorkingFit {
  private readonly response: Column;
  private readonly roots: Column;
  /** The response and the columns: less their group's mean, times the roots of the weights, and at unit length. */
  private readonly columns: Column[];
  private readonly lengths: number[];
  private readonly positions: Map<Column, number>;
  private readonly sweep: Sweep;
  /** In the model, but given by the others. */
  private aliased: number[] = [];
  private tracked?: { residuals: Column; leverages: Column };
  private readonly groupWeights: Column;

  /** @param all Every column that may come to be in it. */
  constructor(
    private readonly rows: JudgedRows,
    private readonly family: WorkingFamily,
    index: Column,
    members: Column[],
    all = members,
  ) {
    const { response, weights } = linearised(rows, family, index);
    this.response = response;
    this.roots = weights.map(Math.sqrt);
    this.groupWeights = groupSums(rows.groups, weights);
    this.columns = [response, ...all].map((values) => demean(rows.groups, this.groupWeights, values, weights).within);
    this.lengths = this.columns.map((values) => {
      for (let i = 0; i < values.length; i++) values[i] *= this.roots[i];
      const length = norm(values) || 1;
      for (let i = 0; i < values.length; i++) values[i] /= length;
      return length;
    });
    this.positions = new Map(all.map((values, at) => [values, at + 1]));
    this.sweep = new Sweep(denseOf(gram(scaled(this.columns))));
    this.exchange([], members);
  }

  get rss(): number {
    return Math.max(this.sweep.at(0, 0), 0);
  }

  get df(): number {
    return this.rows.y.length - this.rows.groups.count - this.sweep.members.size;
  }

  /** The variance of a residual, in the units of `rss`, and no less than chance or rounding would give. */
  dispersion(rss = this.rss, df = this.df): number {
    const { least = 0, most = Infinity } = this.family.dispersion ?? {};
    const units = this.lengths[0] ** 2;
    return Math.min(Math.max(rss / df, least / units, ROUNDING), most / units);
  }

  private changesFor(from: Column[], to: Column[]) {
    const only = (some: Column[], others: Column[]) =>
      some.flatMap((values) => (others.includes(values) ? [] : this.positions.get(values)!));
    const gone = only(from, to);
    const leaving = gone.filter((column) => this.sweep.members.has(column));
    return { leaving, entering: [...only(to, from), ...this.aliased.filter((column) => !gone.includes(column))] };
  }

  foresee(from: Column[], to: Column[]): { rss: number; added: number } {
    const { leaving, entering } = this.changesFor(from, to);
    return this.sweep.foresee(leaving, entering);
  }

  exchange(from: Column[], to: Column[]): void {
    const { leaving, entering } = this.changesFor(from, to);
    for (const column of leaving) {
      this.sweep.toggle(column);
      this.track(column, -1);
    }
    this.aliased = [];
    for (const column of entering) {
      if (this.sweep.canEnter(column)) {
        this.track(column, 1);
        this.sweep.toggle(column);
      } else this.aliased.push(column);
    }
  }

  /** A column that is out, less its regression on those that are in. */
  private remainderOf(column: number): Column {
    const members = [...this.sweep.members];
    const parts = [column, ...members].map((j) => this.columns[j]);
    return combine(parts, [1, ...members.map((j) => -this.sweep.at(j, column))], this.roots.length);
  }

  private track(column: number, sign: 1 | -1): void {
    if (!this.tracked) return;
    const { residuals, leverages } = this.tracked;
    const [remainder, square] = [this.remainderOf(column), this.sweep.at(column, column)];
    addMultiple(residuals, (-sign * this.sweep.at(column, 0)) / square, remainder);
    for (let i = 0; i < leverages.length; i++) leverages[i] += (sign * remainder[i] ** 2) / square;
  }

  residuals(): Column {
    return this.tracked?.residuals.slice() ?? this.remainderOf(0);
  }

  /** Each row's residual in a fit to the others. */
  unseenResiduals(): Column {
    const { residuals, leverages } = (this.tracked ??= { residuals: this.residuals(), leverages: this.leverages() });
    return tabulate(residuals.length, (i) => residuals[i] / (1 - Math.min(leverages[i], MOST_LEVERAGE)));
  }

  private leverages(): Column {
    const members = [...this.sweep.members];
    const inverse = new Matrix(members.map((i) => members.map((j) => -this.sweep.at(i, j))));
    const columns = scaled(members.map((j) => this.columns[j]));
    const own = squaredRowNorms(columns, semidefiniteRoot(inverse), this.roots.length);
    return own.map((leverage, i) => leverage + this.roots[i] ** 2 / this.groupWeights[this.rows.groups.codes[i]]);
  }

  /** The index that leaves these residuals. */
  index(residuals = this.residuals()): Column {
    const { response, roots, rows } = this;
    return tabulate(roots.length, (i) => response[i] + rows.offset[i] - (residuals[i] * this.lengths[0]) / roots[i]);
  }

  /** Undefined for a column that the others give. */
  coefficient(values: Column): { estimate: number; error: number } | undefined {
    const column = this.positions.get(values)!;
    if (!this.sweep.members.has(column)) return undefined;
    const units = this.lengths[0] / this.lengths[column];
    const variance = -this.sweep.at(column, column) * this.dispersion();
    return { estimate: units * this.sweep.at(column, 0), error: units * Math.sqrt(variance) };
  }

  /** Whether its own index is as good as the one that it started from. */
  hasSettled(start: Column, next: Column): boolean {
    const steps = tabulate(start.length, (i) => ((next[i] - start[i]) * this.roots[i]) / this.lengths[0]);
    return dot(steps, steps) < SETTLED * steps.length * this.dispersion();
  }
}

/** Halfway from each outcome to the mean, which every link can take. */
export function firstIndex({ y, weights, offset }: JudgedRows, family: WorkingFamily): Column {
  const sizes = offset.map(Math.exp);
  const rate = mean(y, weights) / mean(sizes, weights);
  return tabulate(y.length, (i) => family.link((y[i] + rate * sizes[i]) / 2));
}

/** The index at which a fit of these columns settles. Least squares needs none. */
export function settledIndex(
  rows: JudgedRows,
  family: WorkingFamily,
  members: Column[],
  start = firstIndex(rows, family),
): Column {
  let index = start;
  for (let step = 0; step < MOST_STEPS && !family.isLeastSquares; step++) {
    const fit = new WorkingFit(rows, family, index, members);
    const last = index;
    index = fit.index();
    if (fit.hasSettled(last, index)) break;
  }
  return index;
}
