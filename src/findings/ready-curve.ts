// A ready-made curve as it was fitted, with any other drivers at their averages.
import { pickedCurve, READY_CURVES, type ReadyCurve } from "../advice/curves";
import { valuesIn } from "../core/formula/evaluate";
import { column, sourceOf } from "../core/formula/expression";
import { codeRows } from "../core/inference/coded-rows";
import { type Estimate, estimatesOf, type Quantity } from "../core/inference/estimates";
import { combine, dot, mean, range } from "../core/numeric/vectors";
import type { Analysis } from "./analysis";
import type { Driver } from "./drivers";
import { isFinding } from "./evidence";
import { type FittedLine, gridOver } from "./plots";

/** The data show a height if its interval reaches, to each side, no further than this share of the rise within them. */
const LOOSEST = 0.5;

export interface CurveFound {
  shape: ReadyCurve;
  driver: Driver;
  first: Estimate;
  last: Estimate;
  /** Along the driver: where it is half-way, or where it turns. */
  place: Estimate;
  length?: Estimate;
  isRising: boolean;
  /** Which of its heights the data pin down. */
  shows: { first: boolean; last: boolean };
  /** The furthest that any row gets, from 0 at the first height to 1 at the last. */
  reached: number;
  hasOthers: boolean;
  /** With each row less what the other drivers add there beyond their average. */
  line(): FittedLine;
}

/** Undefined for any other model, and where there is no clear link for the curve to describe. */
export function readyCurveOf({ model, drivers }: Analysis): CurveFound | undefined {
  const { formula, equation, fit, coefficients, frame, options } = model;
  const picked = formula.outcome.kind === "column" && pickedCurve(formula.terms);
  if (!picked) return undefined;
  const { column: name, origin } = picked;
  const source = sourceOf(column(name));
  const driver = drivers().find(({ expression }) => sourceOf(expression) === source);
  const count = coefficients.filter(({ limits }) => limits).length;
  const isAlone = driver?.terms.length === count;
  if (!isAlone || !(isFinding(driver) || driver.evidence === "untested")) return undefined;

  const averages = Float64Array.from(equation.columns, (values, j) => (j < count ? 0 : mean(values, equation.weights)));
  const atAverage = (own: ArrayLike<number>, offset = 0): Quantity => {
    const gradient = averages.slice();
    gradient.set(own);
    return { estimate: dot(gradient, fit.parameters) + offset, gradient };
  };
  const [, , along, ...more] = coefficients.slice(0, count);
  const shifted = (value: number) => value + origin;
  const [first, last, place, length] = estimatesOf(model, [
    atAverage([1, 0]),
    atAverage([0, 1]),
    { ...along, estimate: shifted(Number(along.estimate)), limits: [shifted(along.limits![0]), Infinity] },
    ...more,
  ]);
  const rise = Number(last.estimate) - Number(first.estimate);
  const progress = range(equation.columns[1]);
  const isShown = ({ estimate, upper }: Estimate) =>
    Number(upper) - Number(estimate) <= LOOSEST * Math.abs(rise) * (progress.max - progress.min);

  function line(): FittedLine {
    const read = frame.source.numbers(name);
    const values = valuesIn(read, frame);
    const beside = combine(equation.columns.slice(count), fit.parameters.subarray(count), values.length);
    const usual = dot(averages, fit.parameters);
    const grid = gridOver(values);
    const heights = estimatesOf(
      model,
      grid.map((value) => {
        const row = { ...frame, rows: frame.rows.subarray(0, 1), fixed: { source, to: () => value } };
        const { columns, offset } = codeRows(equation, row, options);
        return atAverage(
          columns.slice(0, count).map(([slope]) => slope),
          offset![0],
        );
      }),
    );
    const [estimate, lower, upper] = (["estimate", "lower", "upper"] as const).map((part) =>
      Float64Array.from(heights, (height) => Number(height[part])),
    );
    const actualAt = (at: number) => equation.y[at] - beside[at] + usual;
    return { name, holdsDates: read.holds === "dates", values, actualAt, grid, estimate, lower, upper };
  }

  return {
    shape: READY_CURVES[picked.name],
    driver,
    first,
    last,
    place,
    length,
    isRising: rise > 0,
    shows: { first: isShown(first), last: isShown(last) },
    reached: progress.max,
    hasOthers: fit.parameters.length > count,
    line,
  };
}
