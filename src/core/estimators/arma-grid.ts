// The kinds of carry-over that `model=arma` weighs against each other.
import type { Arma } from "../numeric/arma";
import { NEGLIGIBLE_LOG_LIKELIHOOD } from "../numeric/averaging";

const PHIS = [-0.5, -0.2, 0, 0.2, 0.4, 0.55, 0.7, 0.8, 0.87, 0.92, 0.95, 0.975, 0.99, 0.997, 0.999, 0.9999, 0.99999];
export const THETAS = [-0.6, -0.3, 0, 0.2, 0.4, 0.55, 0.7, 0.8, 0.9];

/** Up to the first under which a shock outlasts the rows: they cannot tell that from a random walk. */
export const phisFor = (rows: number): number[] => PHIS.filter((_, at) => at === 0 || (1 - PHIS[at - 1]) * rows > 0.7);

/**
 * Scores the grid from the point that `guess` likes best, uphill and then outwards for as long as the points have
 * weight. The longer the series, the fewer do.
 */
export function searchGrid(
  rows: number,
  guess: (point: Arma) => number,
  score: (point: Arma) => number,
): (Arma & { logLikelihood: number })[] {
  const grid = phisFor(rows).flatMap((phi, row) => THETAS.map((theta, column) => ({ phi, theta, row, column })));
  type Scored = (typeof grid)[number] & { logLikelihood: number };
  const guesses = grid.map(guess);
  const unseen = new Set(grid);
  const [scored, edge]: Scored[][] = [[], []];
  let best = -Infinity;
  const visit = (point: (typeof grid)[number]) => {
    const result = { ...point, logLikelihood: score(point) };
    unseen.delete(point);
    scored.push(result);
    edge.push(result);
    best = Math.max(best, result.logLikelihood);
  };
  visit(grid[guesses.indexOf(Math.max(...guesses))]);
  while (edge.length > 0) {
    const { row, column, logLikelihood } = edge.sort((a, b) => a.logLikelihood - b.logLikelihood).pop()!;
    if (logLikelihood < best - 2 * NEGLIGIBLE_LOG_LIKELIHOOD) break;
    for (const near of unseen) if (Math.abs(near.row - row) <= 1 && Math.abs(near.column - column) <= 1) visit(near);
  }
  return scored;
}
