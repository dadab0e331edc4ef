// Variable projection: the sum of squares as a function of the inner unknowns alone, the multipliers being at their best.
import { differentiator } from "../../formula/derivative";
import { literal } from "../../formula/expression";
import type { Frame } from "../../formula/source";
import { lazy } from "../../lazy";
import { demean, type Groups, groupSizes, groupSums } from "../../numeric/groups";
import { scaled, triangularFactor } from "../../numeric/kernels";
import { computedLength, dropDependent } from "../../numeric/rank";
import { backSubstitute } from "../../numeric/triangular";
import { addMultiple, difference, dot, norm, sum } from "../../numeric/vectors";
import type { Anatomy, Values } from "./anatomy";

/** A slope with less than this share left, once the multipliers have followed it, is rounding error. */
const LOST_SHARE = 1e-9;

export interface CurveData {
  frame: Frame;
  y: Float64Array;
  weights?: Float64Array;
  absorbed?: Groups;
  /** The columns of the ordinary terms. */
  beside: readonly Float64Array[];
}

/** Near a point, a step s in the inner unknowns takes ‖pull‖² − ‖pull − slopes·s‖² off the sum of squares. */
export interface Linearised {
  /** Columns of a triangle, in Kaufman's form. One is all 0 if that unknown does nothing which the multipliers cannot. */
  slopes: Float64Array[];
  pull: Float64Array;
  /** The length that rounding leaves in the residuals. */
  noise: number;
}

export interface CurvePoint {
  inner: Float64Array;
  /** Of every unknown. */
  values: Values;
  /** Those of the ordinary columns. */
  coefficients: Float64Array;
  rss: number;
  /** Undefined where a derivative does not exist. */
  linearised(): Linearised | undefined;
}

/** Undefined where the curve cannot be worked out in some row. */
export type Profile = (inner: Float64Array) => CurvePoint | undefined;

/** Its residuals are no longer than the other's, but for rounding and this share. */
export const isAsLow = (point: CurvePoint, other: CurvePoint, share = 1e-9): boolean =>
  Math.sqrt(point.rss) <= Math.sqrt(other.rss) * (1 + share) + (other.linearised()?.noise ?? 0);

export function largestOf(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]));
  return largest;
}

export function profileOf(curve: Anatomy, { frame, y, weights, absorbed, beside }: CurveData): Profile {
  const shapes = [...curve.shapes.values()].map((shape) => differentiator(shape, frame));
  const rest = differentiator(curve.rest ?? literal(0), frame);
  const roots = weights?.map(Math.sqrt);
  const fullLength = Math.sqrt(weights ? sum(weights) : y.length);
  const sizes = absorbed && (weights ? groupSums(absorbed, weights) : groupSizes(absorbed));

  /** Within groups, and no larger than 1, so that its squares stay within the range of a double. */
  function prepared(values: Float64Array) {
    const size = largestOf(values) || 1;
    const small = new Float64Array(values.length);
    addMultiple(small, 1 / size, values);
    return { size, values: absorbed ? demean(absorbed, sizes!, small, weights).within : small };
  }
  type Prepared = ReturnType<typeof prepared>;
  const areFinite = (columns: Prepared[]) => columns.every(({ size }) => Number.isFinite(size + 1 / size));
  const factorOf = (columns: Prepared[]) =>
    triangularFactor(
      scaled(
        columns.map(({ values }) => values),
        roots,
      ),
    );
  const ordinary = beside.map(prepared);

  return (inner) => {
    const values = new Map(curve.inner.map(({ name }, j) => [name, inner[j]]));
    const columns = [...shapes.map((shape) => prepared(shape(values, false).values)), ...ordinary];
    const outcome = prepared(difference(y, rest(values, false).values));
    if (!areFinite([...columns, outcome])) return undefined;
    const { kept, triangle, effects, rss } = dropDependent(factorOf([...columns, outcome]), y.length, (j) =>
      computedLength(j, fullLength),
    );
    const multipliers = new Float64Array(columns.length);
    const solved = backSubstitute(triangle, effects);
    kept.forEach((j, at) => (multipliers[j] = (solved[at] * outcome.size) / columns[j].size));
    [...curve.shapes.keys()].forEach((name, k) => values.set(name, multipliers[k]));

    const linearised = lazy(() => {
      const tangents = [...shapes, rest].map((part) => part(values, true).slopes);
      const moves = curve.inner.map(({ name }) => {
        const total = new Float64Array(y.length);
        tangents.forEach(
          (own, k) => own.has(name) && addMultiple(total, k < shapes.length ? multipliers[k] : 1, own.get(name)!),
        );
        return prepared(total);
      });
      if (!areFinite(moves)) return undefined;
      const factor = factorOf([...kept.map((j) => columns[j]), ...moves, outcome]);
      const [pull, ...slopes] = [outcome, ...moves].map(({ size }, at) => {
        const whole = Float64Array.from(factor.getColumn(at === 0 ? factor.columns - 1 : kept.length + at - 1));
        const left = whole.subarray(kept.length, -1);
        return left.map((entry) => (at > 0 && norm(left) < LOST_SHARE * fullLength ? 0 : entry * size));
      });
      const inputs = dot(
        [...multipliers, ...inner, 1].map(Math.abs),
        [...columns, ...moves, { size: largestOf(y) }].map(({ size }) => size),
      );
      return { slopes, pull, noise: 4 * Number.EPSILON * inputs * fullLength };
    });
    const total = rss * outcome.size ** 2;
    const coefficients = multipliers.subarray(shapes.length);
    return Number.isFinite(total + sum(multipliers))
      ? { inner, values, coefficients, rss: total, linearised }
      : undefined;
  };
}
