// From a start to the bottom of its valley: Levenberg and Marquardt's damped steps, and then Newton's to confirm it.
import { Matrix } from "ml-matrix";
import { lazy } from "../../lazy";
import { inverseRoot, solveByRoot } from "../../numeric/cholesky";
import { scaled, triangularFactor } from "../../numeric/kernels";
import { computedLength, dropDependent } from "../../numeric/rank";
import { applyMatrix, applyTransposed, backSubstitute, invertUpper } from "../../numeric/triangular";
import { combine, difference, dot, norm, sumOfSquares } from "../../numeric/vectors";
import type { Sought } from "./anatomy";
import { type CurvePoint, isAsLow, type Profile } from "./profile";

/** Shares of the residuals' length that a full step could still remove: where damped steps end, and at an optimum. */
const NEAR = 1e-5;
const SETTLED = 1e-7;
/** Two sums of squares that differ by less than this share cannot be ranked. */
const ROUNDING = 1e-14;
const FIRST_DAMPING = 1e-2;
/** A positive unknown moves by its logarithm, and in one step by no more than this. */
const LONGEST_LOG_STEP = 3;
/** For the Hessian, as a share of the residuals' length. */
const PROBE = 1e-5;
const MOST_NEWTON_STEPS = 30;

const isPositive = ({ limits }: Sought): boolean => limits[0] > 0;

function regression(columns: Float64Array[], target: Float64Array) {
  const { kept, triangle, effects } = dropDependent(
    triangularFactor(scaled([...columns, target])),
    target.length,
    computedLength,
  );
  const solution = new Float64Array(columns.length);
  backSubstitute(triangle, effects).forEach((value, at) => (solution[kept[at]] = value));
  return { solution, kept, triangle, explained: norm(effects) };
}

export class Descent {
  constructor(
    readonly profile: Profile,
    private readonly unknowns: readonly Sought[],
  ) {}

  /** The problem near a point, in the unknowns that no limit holds back. */
  private near(point: CurvePoint) {
    const linearised = point.linearised();
    if (!linearised) return undefined;
    const { inner } = point;
    const { pull, noise } = linearised;
    const slopes = linearised.slopes.map((slope, j) =>
      isPositive(this.unknowns[j]) ? slope.map((entry) => entry * inner[j]) : slope,
    );
    const gradient = slopes.map((slope) => dot(slope, pull));
    const free = [...inner.keys()].filter((j) => inner[j] !== this.unknowns[j].limits[gradient[j] > 0 ? 1 : 0]);
    const columns = free.map((j) => slopes[j]);
    return { free, columns, pull, noise, gradient, undamped: lazy(() => regression(columns, pull)) };
  }

  /** Where a step in the free unknowns leads, and that step as their limits leave it. */
  private moved({ inner }: CurvePoint, free: number[], step: ArrayLike<number>, isLimited = true) {
    const next = inner.slice();
    const taken = free.map((j, at) => {
      const [isLog, [lowest, highest]] = [isPositive(this.unknowns[j]), this.unknowns[j].limits];
      const logStep = Math.min(Math.max(step[at], -LONGEST_LOG_STEP), LONGEST_LOG_STEP);
      next[j] = isLog ? inner[j] * Math.exp(logStep) : inner[j] + step[at];
      if (isLimited) next[j] = Math.min(Math.max(next[j], lowest), highest);
      return isLog ? Math.log(next[j] / inner[j]) : next[j] - inner[j];
    });
    return { next: this.profile(next), taken };
  }

  /** @param leastGain It stops once a few steps in a row have each taken less than this share off the sum of squares. */
  descend(start: CurvePoint, mostSteps: number, leastGain = ROUNDING): CurvePoint {
    const scales = new Float64Array(start.inner.length);
    let [point, damping, slowSteps] = [start, FIRST_DAMPING, 0];
    for (let steps = 0; steps < mostSteps && slowSteps < 3; steps++) {
      const near = this.near(point);
      if (!near || near.undamped().explained <= NEAR * Math.sqrt(point.rss) + near.noise) break;
      const { free, columns, pull } = near;
      free.forEach((j, at) => (scales[j] = Math.max(scales[j], norm(columns[at]))));
      const padded = (column: Float64Array) => Float64Array.of(...column, ...new Float64Array(free.length));
      for (let growth = 2; ; damping *= growth, growth *= 2) {
        const damped = columns.map((column, at) =>
          padded(column).with(column.length + at, Math.sqrt(damping) * scales[free[at]]),
        );
        const { solution, explained } = regression(damped, padded(pull));
        if (!(explained ** 2 > ROUNDING * point.rss)) return point;
        const { next, taken } = this.moved(point, free, solution);
        if (!next || next.rss >= point.rss || !next.linearised()) continue;
        const promised = sumOfSquares(pull) - sumOfSquares(difference(pull, combine(columns, taken, pull.length)));
        // Nielsen's rule: the better the promise was kept, the less damping.
        const kept = promised > 0 ? (point.rss - next.rss) / promised : 1;
        damping *= Math.max(1 / 10, 1 - (2 * kept - 1) ** 3);
        slowSteps = point.rss - next.rss < leastGain * point.rss ? slowSteps + 1 : 0;
        point = next;
        break;
      }
    }
    return point;
  }

  /**
   * The minimum beside a point, to the last digit, or undefined if there is none: the gradient must vanish and the
   * Hessian be positive definite. Steps are judged by the gradient, since the sum of squares has long ceased to tell.
   */
  settle(start: CurvePoint): CurvePoint | undefined {
    const near = this.near(start);
    if (!near) return undefined;
    const { free, noise } = near;
    const { kept, triangle } = near.undamped();
    if (kept.length < free.length) return undefined;
    if (free.length === 0) return start;
    // In these coordinates the Hessian would be I if the residuals were 0.
    const root = invertUpper(triangle);
    const pullAt = (point: CurvePoint | undefined) => {
      const gradient = point && this.near(point)?.gradient;
      return applyTransposed(
        root,
        free.map((j) => gradient?.[j] ?? NaN),
      );
    };
    const probe = PROBE * Math.sqrt(start.rss) + 1e3 * noise;
    let [point, pull] = [start, pullAt(start)];
    const changes = new Matrix(
      free.map((_, at) => {
        const step = root.getColumn(at).map((entry) => entry * probe);
        return difference(pull, pullAt(this.moved(start, free, step, false).next));
      }),
    );
    const hessian = inverseRoot(Matrix.add(changes, changes.transpose()).div(2 * probe));
    if (!hessian) return undefined;
    for (let steps = 0; steps < MOST_NEWTON_STEPS; steps++) {
      const { next } = this.moved(point, free, applyMatrix(root, solveByRoot(hessian, pull)));
      const nextPull = pullAt(next);
      if (!(norm(nextPull) < norm(pull))) break;
      [point, pull] = [next!, nextPull];
    }
    const isLevel = this.near(point)!.undamped().explained <= SETTLED * Math.sqrt(point.rss) + noise;
    return isLevel && isAsLow(point, start) ? point : undefined;
  }

  /** For each unknown, how far a full step would still move it as a share of itself: without end, if it is lost. */
  unrest(point: CurvePoint): number[] {
    const near = this.near(point);
    return this.unknowns.map((unknown, j) => {
      const at = near?.free.indexOf(j) ?? -1;
      if (!near || at < 0) return 0;
      const { kept, solution } = near.undamped();
      return kept.includes(at) ? Math.abs(solution[at] / (isPositive(unknown) ? 1 : point.inner[j])) : Infinity;
    });
  }
}
