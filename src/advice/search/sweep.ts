// Goodnight's sweep operator: a column enters or leaves a regression for the cost of one pass over the cross-products.
import { type Dense, zeros } from "../../core/numeric/dense";

/** Of a column at unit length, a remainder below this is rounding: the others say all that it does. */
const TOLERANCE = 1e-9;

/**
 * Index 0 is the outcome. With the set S swept in, entry (s, j) is the coefficient of s in the regression of j on S,
 * and entry (j, j) that regression's residual sum of squares.
 */
export class Sweep {
  readonly members = new Set<number>();

  constructor(private readonly products: Dense) {}

  at(i: number, j: number): number {
    return this.products.data[i * this.products.rows + j];
  }

  canEnter(column: number): boolean {
    return this.at(column, column) > TOLERANCE;
  }

  /** Takes a column in, or a member out. */
  toggle(column: number): void {
    const { rows: size, data } = this.products;
    const pivots = data.slice(column * size, (column + 1) * size);
    const pivot = pivots[column];
    for (let i = 0; i < size; i++) {
      const share = pivots[i] / pivot;
      if (share !== 0) for (let j = 0, at = i * size; j < size; j++, at++) data[at] -= share * pivots[j];
    }
    for (let i = 0; i < size; i++) data[i * size + column] = data[column * size + i] = pivots[i] / Math.abs(pivot);
    data[column * size + column] = -1 / pivot;
    if (!this.members.delete(column)) this.members.add(column);
  }

  /** What would come of these changes, worked out on their own rows and columns alone. */
  foresee(leaving: number[], entering: number[]): { rss: number; added: number } {
    const indices = [0, ...leaving, ...entering];
    const block = zeros(indices.length, indices.length);
    indices.forEach((i, row) => indices.forEach((j, at) => (block.data[row * indices.length + at] = this.at(i, j))));
    const trial = new Sweep(block);
    for (let at = 1; at < indices.length; at++) if (at <= leaving.length || trial.canEnter(at)) trial.toggle(at);
    return { rss: Math.max(trial.at(0, 0), 0), added: trial.members.size - 2 * leaving.length };
  }
}
