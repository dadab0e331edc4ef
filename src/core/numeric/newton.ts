// Newton's method for every likelihood. Progress is judged by the gain that a step promises and by how far it moves
// the rows' indices. Neither changes with the units of the data.
import { Matrix } from "ml-matrix";
import { inverseRoot, solveByRoot } from "./cholesky";
import { addMultiple, dot } from "./vectors";

export interface Point {
  /** The log-likelihood. Not finite where the parameters are out of reach. */
  value: number;
  gradient(): Float64Array;
  /** Minus the Hessian. */
  information(): Matrix;
}

export interface Objective<P extends Point> {
  at(parameters: Float64Array): P;
  /** The farthest that any row moves between two points, in proportion to the step. 1 is a long way. */
  distance(from: P, to: P): number;
  /** The weight of a typical row, against which a gain is small or large. */
  rowWeight: number;
}

type Climb<P> =
  | { end: "top"; parameters: Float64Array; point: P; breadRoot: Matrix }
  /** The likelihood has stopped rising, but the parameters keep going this way: the maximum lies at infinity. */
  | { end: "drift"; parameters: Float64Array; direction: Float64Array }
  | { end: "stall"; parameters: Float64Array };

const MOST_STEPS = 200;
const MOST_HALVINGS = 40;
/** A step that promises less than this is shorter than 3e-5 standard errors, and leaves an error of about its square. */
const FLAT_GAIN = 1e-9;
/** A step that promises less than this changes the information too little for it to be computed again. */
const NO_GAIN = 1e-15;
const SETTLED_DISTANCE = 1e-3;
/** To go this far for no gain, an index must be hundreds of times more uncertain than it is large. */
const DRIFTING_DISTANCE = 1e-2;
/** At a true maximum the steps die out within one or two of the gain doing so. */
const MOST_FLAT_STEPS = 4;
/** A longer step could leap so far into a tail that the information there is lost in rounding. */
const LONGEST_STEP = 2;
/** Below this gain the quadratic model is more exact than a comparison of two long sums. */
const TRUSTED_GAIN = 1e-4;

/** Away from the top the information need not be positive definite. Marquardt's damping then turns the step uphill. */
function dampedRoot(information: Matrix): Matrix | undefined {
  const diagonal = information.diag().map((entry) => Math.abs(entry) || 1);
  for (let damping = 1e-10; damping < 1e10; damping *= 10) {
    const root = inverseRoot(Matrix.diag(diagonal).mul(damping).add(information));
    if (root) return root;
  }
  return undefined;
}

/** Goes along `step`, halving it until the likelihood does not fall. */
function advance<P extends Point>(
  objective: Objective<P>,
  from: Float64Array,
  start: P,
  step: Float64Array,
  gain: number,
) {
  const floor = gain < TRUSTED_GAIN * objective.rowWeight ? -Infinity : start.value - 1e-12 * Math.abs(start.value);
  let share = 1;
  for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
    const parameters = from.slice();
    addMultiple(parameters, share, step);
    const point = objective.at(parameters);
    const distance = objective.distance(start, point);
    if (distance <= LONGEST_STEP && Number.isFinite(point.value) && point.value >= floor) {
      return { parameters, point, distance: distance / share };
    }
    share *= distance > 2 * LONGEST_STEP ? (0.99 * LONGEST_STEP) / distance : 0.5;
  }
  return undefined;
}

export function maximise<P extends Point>(objective: Objective<P>, start: Float64Array): Climb<P> {
  let here = { parameters: start, point: objective.at(start), distance: Infinity };
  let flatSteps = 0;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { parameters, point, distance } = here;
    const information = point.information();
    const breadRoot = inverseRoot(information);
    const root = breadRoot ?? dampedRoot(information);
    if (!root) break;
    const gradient = point.gradient();
    const step = solveByRoot(root, gradient);
    const gain = dot(gradient, step);
    const isFlat = flatSteps > 0 || gain < NO_GAIN * objective.rowWeight;
    if (breadRoot && isFlat && distance < SETTLED_DISTANCE) {
      return { end: "top", parameters: parameters.map((value, j) => value + step[j]), point, breadRoot };
    }
    flatSteps = gain < FLAT_GAIN * objective.rowWeight ? flatSteps + 1 : 0;
    const next = advance(objective, parameters, point, step, gain);
    if (!next) break;
    if (flatSteps > (next.distance > DRIFTING_DISTANCE ? 0 : MOST_FLAT_STEPS))
      return { end: "drift", parameters, direction: step };
    here = next;
  }
  return { end: "stall", parameters: here.parameters };
}
