import type { Model } from "../model/model";
import { normalQuantile } from "../numeric/distributions";
import { mean, sumOfSquares } from "../numeric/vectors";
import { refuse } from "../refusal";
import { quote } from "../text";
import type { Value } from "../value";

/** Powers are sought from −REACH to REACH. */
const REACH = 5;
const GRID_STEP = 0.5;
const PRECISION = 1e-8;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

function goldenSectionMaximum(f: (x: number) => number, from: number, to: number): number {
  let [low, high] = [from, to];
  let [left, right] = [high - GOLDEN * (high - low), low + GOLDEN * (high - low)];
  let [atLeft, atRight] = [f(left), f(right)];
  while (high - low > PRECISION) {
    if (atLeft > atRight) {
      [high, right, atRight] = [right, left, atLeft];
      atLeft = f((left = high - GOLDEN * (high - low)));
    } else {
      [low, left, atLeft] = [left, right, atRight];
      atRight = f((right = low + GOLDEN * (high - low)));
    }
  }
  return (low + high) / 2;
}

/** Where the test stops holding, between a point where it holds and one where it does not. */
function bisect(holds: (x: number) => boolean, from: number, to: number): number {
  let [inside, outside] = [from, to];
  while (Math.abs(outside - inside) > PRECISION) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** The power λ for which (y^λ − 1)/λ best suits the model, with its profile-likelihood interval. */
export function boxCox(model: Model): { lambda: Value; lower: Value; upper: Value } {
  const { y, weights, span, locate } = model.equation;
  const bad = y.findIndex((value) => value <= 0);
  if (bad >= 0) {
    const { rowNumber, place } = locate(bad);
    const cause = `Box-Cox needs an outcome above 0, but ${quote(model.outcome.label)} is ${y[bad]} in row ${rowNumber}.`;
    refuse("outcome-kind", cause, "Leave such rows out, or add a constant to the outcome.", { place });
  }
  if (span.df < 1)
    refuse("too-few-rows", `Box-Cox needs more rows than the ${span.rank} coefficients.`, "Use fewer predictors.");
  // Dividing y by its geometric mean makes the Jacobian 1, as in R's MASS::boxcox.
  const logs = y.map(Math.log);
  const centre = mean(logs);
  const logLikelihood = (lambda: number) => {
    const transformed = logs.map((log) => (lambda === 0 ? log - centre : Math.expm1(lambda * (log - centre)) / lambda));
    return (-y.length / 2) * Math.log(sumOfSquares(span.project(transformed).residuals, weights));
  };

  const grid = Array.from({ length: (2 * REACH) / GRID_STEP + 1 }, (_, i) => i * GRID_STEP - REACH);
  const heights = grid.map((lambda) => logLikelihood(lambda) || -Infinity);
  const start = grid[heights.indexOf(Math.max(...heights))];
  const lambda = goldenSectionMaximum(logLikelihood, start - GRID_STEP, start + GRID_STEP);
  const beyond = {
    reason: `It lies beyond the powers tried, from ${-REACH} to ${REACH}, so the data say little about it.`,
  };
  if (Math.abs(lambda) > REACH) return { lambda: beyond, lower: beyond, upper: beyond };

  const floor = logLikelihood(lambda) - normalQuantile((1 + model.settings.level) / 2) ** 2 / 2;
  const isPlausible = (other: number) => logLikelihood(other) >= floor;
  const [lower, upper] = [-REACH, REACH].map((edge) =>
    isPlausible(edge) ? beyond : bisect(isPlausible, lambda, edge),
  );
  return { lambda, lower, upper };
}
