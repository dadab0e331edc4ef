// The shapes that a driver's values allow. Each must have a value in every row of the table, and in likely new ones.
import { evaluate } from "../../core/formula/evaluate";
import { call, column, type Expression, literal, power } from "../../core/formula/expression";
import type { Frame } from "../../core/formula/source";
import { centred, mean, range, standardDeviation } from "../../core/numeric/vectors";
import type { Aim } from "../request";
import type { FoundShape } from "./decision";

export interface Shape {
  shape: FoundShape;
  forms: Expression[];
}

/** Over a narrower range a log or a root is a straight line. */
const LEAST_RATIO = 2;
/** In standard deviations. A value further out would decide a square, and the next one would be far off. */
const FAR_OUT = 5;
const MOST_STEPS = 8;
const FEWEST_AT_A_STEP = 10;
const FEWEST_FOR_CURVE = 5;

const shifted = (left: Expression, by: number): Expression =>
  by === 0 ? left : { kind: "arithmetic", operator: by < 0 ? "-" : "+", left, right: literal(Math.abs(by)) };

export const skewnessOf = (values: Float64Array): number =>
  mean(centred(values).map((gap) => gap ** 3)) / standardDeviation(values) ** 3;

export function hasLongTail(values: Float64Array): boolean {
  const [{ min, max }, centre] = [range(values), mean(values)];
  return Math.max(max - centre, centre - min) > FAR_OUT * standardDeviation(values);
}

/** Round numbers near the quartiles of the values between the ends. */
function cornersOf(sorted: Float64Array): number[] {
  const [min, max] = [sorted[0], sorted[sorted.length - 1]];
  const inner = sorted.filter((value) => value > min && value < max);
  const quartiles = [0.25, 0.5, 0.75].map((share) => inner[Math.floor(share * inner.length)]);
  const step = 10 ** Math.floor(Math.log10((quartiles[2] - quartiles[0] || max - min) / 4));
  const corners = quartiles.map((quartile) => Number((Math.round(quartile / step) * step).toPrecision(12)));
  const hasRowsOnBothSides = (corner: number) =>
    corner > sorted[FEWEST_AT_A_STEP - 1] && corner < sorted[sorted.length - FEWEST_AT_A_STEP];
  return [...new Set(corners)].filter(hasRowsOnBothSides);
}

export function shapesFor(name: string, frame: Frame, aim: Aim): Shape[] {
  const x = column(name);
  const sorted = evaluate(x, frame).toSorted();
  const counts: number[] = [];
  sorted.forEach((value, at) => (value === sorted[at - 1] ? counts[counts.length - 1]++ : counts.push(1)));
  const distinct = sorted.filter((value, at) => value !== sorted[at - 1]);
  if (distinct.length < 3) return [];
  const everywhere = frame.source.numbers(name).values;
  const { min, max } = range(everywhere);
  const isWhole = sorted.every(Number.isInteger);
  const isForNewRows = aim === "predict";
  // Rounded values that run down to within a step or two of 0 may well reach it in a new row.
  const step = range(distinct.subarray(1).map((value, at) => value - distinct[at])).min;
  const nearsZero = isForNewRows && min < 2.5 * step;
  const log = call("ln", shifted(x, min === 0 ? 1 : nearsZero ? Number(min.toPrecision(1)) : 0));
  const isAmount = min >= 0 && max >= LEAST_RATIO * min;
  const canCurve = (form: Expression) => counts.length >= FEWEST_FOR_CURVE && !hasLongTail(evaluate(form, frame));
  const isStepped =
    isWhole &&
    counts.length <= MOST_STEPS &&
    counts.every((count) => count >= FEWEST_AT_A_STEP) &&
    everywhere.every((value) => Number.isNaN(value) || distinct.includes(value));
  const when = (isAllowed: boolean, shape: FoundShape, ...forms: Expression[]) => (isAllowed ? [{ shape, forms }] : []);
  return [
    ...when(isAmount, "log", log),
    ...when(isAmount && isForNewRows, "root", call("sqrt", x)),
    ...when(canCurve(x), "curve", x, power(x, 2)),
    ...when(isAmount && canCurve(log), "logCurve", log, power(log, 2)),
    ...when(isStepped, "steps", call("cat", x)),
    ...cornersOf(sorted).flatMap((corner) => when(isForNewRows, "bend", x, call("abs", shifted(x, -corner)))),
  ];
}
