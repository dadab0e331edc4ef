// At its optimum a curve is a linear model to first order, with a column for the derivative by each unknown. Errors,
// tests, effects and predictions are those of that model.
import type { Equation } from "../../design/equation";
import type { Combination } from "../../formula/basis";
import type { DesignColumn, Factor, Term } from "../../formula/coding";
import { differentiator } from "../../formula/derivative";
import { ColumnBuilder } from "../../formula/design-matrix";
import { evaluate } from "../../formula/evaluate";
import { columnsOf, type Expression, labelOf, literal, operation, sourceOf } from "../../formula/expression";
import type { Frame } from "../../formula/source";
import { inputsOf } from "../../formula/unknowns";
import { remembered } from "../../lazy";
import { factorise, type LeastSquares } from "../../numeric/least-squares";
import { spreadOver } from "../../numeric/summaries";
import { combine, difference, gather, gatherCodes, norm, sumOfSquares } from "../../numeric/vectors";
import { type Anatomy, namesIn, operandsOf, type Values, withValues } from "./anatomy";
import { type CurvePoint, largestOf } from "./profile";

/** A derivative has come through many steps, and carries this many times the rounding error of an input. */
const CANCELLATION = 1e4;
/** The shares of its size by which a central difference may move a curve. */
const STEPS = [1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-10];
const ROWS_TO_COMPARE = 200;

/** The exact derivative by each unknown, and then the ordinary columns, with what they span. */
export function slopesAt({ whole, unknowns }: Anatomy, equation: Equation, beside: DesignColumn[], values: Values) {
  const { frame, y, weights, absorbed } = equation;
  const tangent = differentiator(whole, frame)(values, true);
  const builder = new ColumnBuilder(frame);
  const slopes = unknowns.map(({ name }) => tangent.slopes.get(name)!);
  const columns = [...slopes, ...beside.map((column) => builder.column(column))];
  const estimates = unknowns.map(({ name }) => values.get(name)!);
  const offset = difference(tangent.values, combine(slopes, estimates, y.length));
  const cancellation = columns.map((_, j) => (j < slopes.length ? CANCELLATION : 1));
  const regress = (outcome: Float64Array, own?: Float64Array) =>
    factorise({ y: outcome, columns, weights: own, absorbed, cancellation });
  return { heights: tangent.values, columns, estimates, offset, regress, ...regress(difference(y, offset), weights) };
}

/**
 * The derivative by an inner unknown in plain arithmetic, which new rows and a spreadsheet can work out: the central
 * difference that comes nearest to the exact one.
 */
function differenceBy(name: string, { whole }: Anatomy, values: Values, frame: Frame, exact: Float64Array): Expression {
  const part = operandsOf(whole, "+-")
    .filter(([summand]) => namesIn(summand).includes(name))
    .reduce((total, [summand, sign]) => operation(total, sign > 0 ? "+" : "-", summand), literal(0));
  const at = (value: number) => withValues(part, new Map(values).set(name, value));
  const centre = values.get(name)!;
  const positions = Int32Array.from(spreadOver(exact.length, ROWS_TO_COMPARE));
  const few = { ...frame, rows: gatherCodes(frame.rows, positions) };
  const reach = largestOf(evaluate(at(centre), frame)) / largestOf(exact) || 1;
  const candidates = STEPS.map((share) => {
    const [above, below] = [centre + share * reach, centre - share * reach];
    const slope = operation(operation(at(above), "-", at(below)), "/", literal(above - below));
    const error = norm(difference(evaluate(slope, few), gather(exact, positions)));
    return { slope, error: error < Infinity ? error : Infinity };
  });
  return candidates.reduce((best, next) => (next.error < best.error ? next : best)).slope;
}

/** A column for each unknown, and what the curve has beyond their weighted sum. */
function codingAt(curve: Anatomy, values: Values, frame: Frame, slopes: Float64Array[]) {
  const factors = new Map<string, Factor>();
  const factorOf = (expression: Expression, label: string) =>
    remembered(factors, sourceOf(expression), () => ({
      expression: { ...expression, label },
      label,
      variables: columnsOf(expression),
    }));
  const columnOf = (name: string, base: Expression): DesignColumn => {
    const factor = factorOf(base, name);
    const term: Term | undefined = factor.variables.length > 0 ? { label: name, factors: [factor] } : undefined;
    return { name, term, parts: [{ factor, base: factor.expression, power: 1, shift: 0 }] };
  };
  // These come first, so that a row is told what it lacks in the user's own terms.
  for (const input of inputsOf(curve.whole)) factorOf(withValues(input, values), labelOf(input));
  let rest = curve.rest && withValues(curve.rest, values);
  const columns = curve.unknowns.map(({ name }, j) => {
    const shape = curve.shapes.get(name);
    if (shape) return columnOf(name, withValues(shape, values));
    const slope = differenceBy(name, curve, values, frame, slopes[j]);
    rest = operation(rest ?? literal(0), "-", operation(literal(values.get(name)!), "*", slope));
    return columnOf(name, slope);
  });
  const remainder = rest && columnOf("", rest);
  return { columns, remainder, factors: [...factors.values()].filter(({ variables }) => variables.length > 0) };
}

export function tangentEquation(
  curve: Anatomy,
  equation: Equation,
  beside: DesignColumn[],
  point: CurvePoint,
): { tangent: Equation; solution: LeastSquares } {
  const { y, weights, frame, coding } = equation;
  const { heights, columns, estimates, offset, span, solve, regress } = slopesAt(curve, equation, beside, point.values);
  const needsNoIntercept = beside.length > 0 && !beside[0].term && !span.kept.includes(estimates.length);
  if (needsNoIntercept) return tangentEquation(curve, equation, beside.slice(1), point);
  const own = codingAt(curve, point.values, frame, columns);
  const described = [...own.columns, ...beside];
  const kept = <T>(all: T[]) => span.kept.map((j) => all[j]);

  // At a limit this regression would carry on past it, so only the ordinary coefficients are left to least squares.
  const ordinary = kept(columns).slice(estimates.length);
  const rest = factorise({
    y: difference(y, heights),
    columns: ordinary,
    weights,
    absorbed: equation.absorbed,
  }).solve();
  const isExact = span.df === 0 || Math.sqrt(rest.rss) <= point.linearised()!.noise;
  const residuals = isExact ? new Float64Array(y.length) : rest.residuals;
  const solution: LeastSquares = {
    ...solve(),
    y,
    coefficients: Float64Array.of(...estimates, ...rest.coefficients),
    lowParts: undefined,
    residuals,
    rss: sumOfSquares(residuals, weights),
    isExact,
  };
  const tangent: Equation = {
    ...equation,
    coding: {
      factors: [...own.factors, ...coding.factors],
      terms: [...own.columns.flatMap(({ term }) => term ?? []), ...coding.terms],
      columns: described,
      remainder: own.remainder,
      ordinary: coding,
    },
    expansions: described.map((_, j): Combination => new Map([[j, [1, 0]]])),
    columns: kept(columns),
    described: kept(described),
    endogenous: span.kept.map(() => false),
    offset,
    span,
    leastSquares: () => solution,
    regress: (outcome, other) => regress(outcome, other).solve(),
  };
  return { tangent, solution };
}
