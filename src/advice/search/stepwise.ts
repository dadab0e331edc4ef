// Chooses one way for each driver to enter: each takes its best in turn, beside the others, until none would change.
import { groupSums } from "../../core/numeric/groups";
import { centred, difference, dot, sumOfSquares, times } from "../../core/numeric/vectors";
import type { WorkingFamily } from "./family";
import type { JudgedRows } from "./rows";
import { settledIndex, WorkingFit } from "./working-fit";

export interface PricedColumns {
  columns: Float64Array[];
  /** The chi-square that it must earn, beside that for each coefficient. */
  toll: number;
}

/** The ways in which one driver may enter. It starts as the first. */
type Slot<C> = C[];

interface Standard {
  /** The chi-square that a coefficient must earn. */
  perCoefficient: number;
  /** Evidence is discounted for uneven spread, far rows, and rows that move together. */
  isStrict: boolean;
}

interface Selection<C extends PricedColumns> {
  /** For each slot, with what it gains over the slot's first choice. */
  chosen: { choice: C; chiSquare: number }[];
  fit: WorkingFit;
}

const MOST_PASSES = 6;
/** Each round weighs the rows afresh. */
const MOST_ROUNDS = 3;
/** A change must leave so many degrees of freedom to be judged by. */
const FEWEST_SPARE = 8;
/** An exchange of a column for its log gives no row a coefficient of its own, so far rows discount it no more than this. */
const MOST_FOR_EXCHANGE = 3;
const MOST_CARRY_OVER = 0.95;

/** How many times the variance of Σ scores is what it would be if they were independent. */
function dependence(scores: Float64Array, { clusters, isInTimeOrder }: JudgedRows): number {
  const gaps = centred(scores);
  const square = sumOfSquares(gaps) || 1;
  const carryOver = isInTimeOrder ? Math.min(dot(gaps.subarray(1), gaps) / square, MOST_CARRY_OVER) : 0;
  const together = clusters.map((groups) => sumOfSquares(groupSums(groups, gaps)) / square);
  return Math.max(1, (1 + carryOver) / (1 - carryOver), ...together);
}

class Stepper<C extends PricedColumns> {
  constructor(
    private readonly rows: JudgedRows,
    private readonly fit: WorkingFit,
    private readonly standard: Standard,
  ) {}

  private judge(from: C, to: C) {
    const { fit } = this;
    const { rss, added } = fit.foresee(from.columns, to.columns);
    const df = fit.df - Math.max(added, 0);
    const dispersion = fit.dispersion((rss + fit.rss) / 2, df);
    const chiSquare = added > 0 && df < FEWEST_SPARE ? -Infinity : (fit.rss - rss) / dispersion;
    const price = to.toll - from.toll + this.standard.perCoefficient * added;
    return { to, added, chiSquare, price, dispersion, worth: chiSquare - price };
  }

  /** The changes that seem worth their price, best first. */
  movesOf(from: C, choices: Slot<C>) {
    const moves = choices.filter((to) => to !== from).map((to) => this.judge(from, to));
    return moves.filter(({ worth }) => worth > 1e-6).sort((a, b) => b.worth - a.worth);
  }

  /**
   * Makes the best change whose evidence holds when the noise is measured where the fitted values move, from rows that
   * the fit has not seen, as HC3 does. One far row then proves nothing.
   */
  step(from: C, slot: Slot<C>): { to: C; chiSquare: number } | undefined {
    const { fit, rows } = this;
    for (const { to, added, chiSquare, price, dispersion } of this.movesOf(from, slot)) {
      const before = fit.residuals();
      fit.exchange(from.columns, to.columns);
      if (price <= 0 || !this.standard.isStrict) return { to, chiSquare };
      const shift = difference(before, fit.residuals());
      const scores = times(shift, fit.unseenResiduals());
      const spread = sumOfSquares(scores) / sumOfSquares(shift) / dispersion;
      const discount = (added > 0 ? spread : Math.min(spread, MOST_FOR_EXCHANGE)) * dependence(scores, rows);
      const held = chiSquare / Math.max(1, discount);
      if (held > price) return { to, chiSquare: held };
      fit.exchange(to.columns, from.columns);
    }
    return undefined;
  }

  /** Returns whether anything changed. */
  pass(slots: Slot<C>[], chosen: Selection<C>["chosen"]): boolean {
    const worths = slots.map((slot, at) => this.movesOf(chosen[at].choice, slot)[0]?.worth ?? 0);
    const order = [...slots.keys()].filter((at) => worths[at] > 0).sort((a, b) => worths[b] - worths[a]);
    const changes = order.filter((at) => {
      const move = this.step(chosen[at].choice, slots[at]);
      if (move) chosen[at] = { choice: move.to, chiSquare: chosen[at].chiSquare + move.chiSquare };
      return move;
    });
    return changes.length > 0;
  }
}

export function select<C extends PricedColumns>(
  rows: JudgedRows,
  family: WorkingFamily,
  slots: Slot<C>[],
  standard: Standard,
): Selection<C> {
  const chosen = slots.map((choices) => ({ choice: choices[0], chiSquare: 0 }));
  const all = [...new Set(slots.flatMap((choices) => choices.flatMap(({ columns }) => columns)))];
  const members = () => chosen.flatMap(({ choice }) => choice.columns);
  let index = settledIndex(rows, family, members());
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const fit = new WorkingFit(rows, family, index, members(), all);
    const stepper = new Stepper<C>(rows, fit, standard);
    let passes = 0;
    while (passes < MOST_PASSES && stepper.pass(slots, chosen)) passes++;
    if (passes === 0 || family.isLeastSquares) return { chosen, fit };
    index = settledIndex(rows, family, members(), fit.index());
  }
  return { chosen, fit: new WorkingFit(rows, family, index, members()) };
}
