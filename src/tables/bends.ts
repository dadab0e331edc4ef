import { explainedByAdding } from "../core/diagnostics/added-columns";
import { isIndicator } from "../core/formula/coding";
import { evaluate } from "../core/formula/evaluate";
import { call, type Expression, power, sourceOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { fTail } from "../core/numeric/distributions";
import { crossProduct, scaled, squaredRowNorms } from "../core/numeric/kernels";
import { factorise } from "../core/numeric/least-squares";
import { spreadOver } from "../core/numeric/summaries";
import { columnsOfMatrix } from "../core/numeric/triangular";
import { centred, centredSumOfSquares, dot, filled, gather, mean, range, sumOfSquares } from "../core/numeric/vectors";
import { residualValues } from "./by-row";

const HIGHEST_POWER = 3;
const ROWS_TO_SCREEN = 10_000;
/** A term with less than this share of its own is in the model already. */
const LEAST_OWN_SHARE = 1e-9;

export interface Bend {
  base: Expression;
  /** What would follow the bend. */
  term: Expression;
  share: number;
}

/** For each number in the model, what its next power and its log would explain of the residuals, beside all the rest. */
export function screenBends(model: Model): Bend[] {
  const { sample, equation } = model;
  const highest = new Map<string, { base: Expression; exponent: number }>();
  for (const { parts } of equation.described) {
    const [part] = parts;
    if (parts.length !== 1 || isIndicator(part)) continue;
    const key = sourceOf(part.base);
    highest.set(key, { base: part.base, exponent: Math.max(part.power + 1, highest.get(key)?.exponent ?? 0) });
  }
  if (highest.size === 0) return [];
  const positions = Int32Array.from(spreadOver(sample.rows.length, ROWS_TO_SCREEN));
  const frame = { ...model.frame, rows: positions.map((at) => sample.rows[at]) };
  const y = gather(residualValues(model), positions);
  const { span } = equation;
  const isAsFitted = y.length === span.height && !span.weights && !span.absorbed && span.constant();
  const columns = () => [filled(y.length, 1), ...span.columns.map((column) => gather(column, positions))];
  const others = isAsFitted ? span : factorise({ y, columns: columns() }).span;
  const candidates = [...highest.values()].flatMap(({ base, exponent }) => {
    if (exponent > HIGHEST_POWER || others.df < 2) return [];
    const values = evaluate(base, frame);
    const centre = mean(values);
    const next = { base, term: power(base, exponent), values: values.map((value) => (value - centre) ** exponent) };
    const hasLog = base.kind === "column" && range(values).min > 0;
    return hasLog ? [next, { base, term: call("ln", base), values: centred(values.map(Math.log)) }] : [next];
  });
  if (candidates.length === 0) return [];
  // What the others explain of a candidate a is ‖R⁻ᵀX'a‖².
  const overlaps = crossProduct(scaled(candidates.map(({ values }) => values)), scaled(others.columns));
  const explained = squaredRowNorms(scaled(columnsOfMatrix(overlaps)), others.inverseFactor, candidates.length);
  const [left, variation] = [others.project(y).residuals, centredSumOfSquares(y)];
  return candidates.flatMap(({ base, term, values }, at) => {
    const whole = sumOfSquares(values);
    const own = whole - explained[at];
    return own > LEAST_OWN_SHARE * whole ? { base, term, share: dot(values, left) ** 2 / own / variation } : [];
  });
}

/** The F-test for adding the first powers of each number that a curve reads, and their share of its squared errors. */
export function patternInErrors({ coding, frame, equation }: Model): { share: number; p: number } {
  const solution = equation.leastSquares();
  const inputs = coding.factors.filter(({ levels, expression }) => !levels && expression.kind === "column");
  const powers = inputs.flatMap(({ expression }) => {
    const values = evaluate(expression, frame);
    const centre = mean(values);
    return [2, 3, 4].map((exponent) => values.map((value) => (value - centre) ** exponent));
  });
  const { ss, df } = explainedByAdding(solution, powers);
  const left = solution.df - df;
  const p = df > 0 && left > 0 ? fTail(ss / df / ((solution.rss - ss) / left), df, left) : 1;
  return { share: ss / solution.rss, p };
}
