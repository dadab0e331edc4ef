// Exact derivatives, by the chain rule from the leaves of an expression up.
import { filled, tabulate } from "../numeric/vectors";
import { evaluate, stepBack, throughTime } from "./evaluate";
import { type Call, type Expression, functionOf, operation, rewritten, sourceOf, traitsOf } from "./expression";
import { OPERATORS, pairwise } from "./operators";
import type { Frame } from "./source";
import { hasUnknowns } from "./unknowns";

/** By row. `slopes` has the derivative by each unknown that the expression holds, if they were asked for. */
export interface Tangent {
  values: Float64Array;
  slopes: Map<string, Float64Array>;
}

export type Differentiator = (unknowns: ReadonlyMap<string, number>, withSlopes: boolean) => Tangent;

/** Adds outer × inner to each slope. What does not move adds nothing, even where the outer slope is infinite. */
function addChain({ slopes }: Tangent, inner: Tangent["slopes"], outer: (row: number) => number): void {
  for (const [name, moves] of inner) {
    const total = slopes.get(name) ?? new Float64Array(moves.length);
    for (let i = 0; i < moves.length; i++) if (moves[i] !== 0) total[i] += moves[i] * outer(i);
    slopes.set(name, total);
  }
}

/** For a step that is linear, and so does to the slopes what it does to the values. */
const alike = ({ values, slopes }: Tangent, step: (values: Float64Array, name?: string) => Float64Array): Tangent => ({
  values: step(values),
  slopes: new Map([...slopes].map(([name, slope]) => [name, step(slope, name)])),
});

function ofCall(expression: Call, frame: Frame): Differentiator {
  const { argument, constants, unknown } = expression;
  const row = functionOf(expression);
  if (row.kind === "past") {
    const reads = row.reads(constants);
    const earlier = reads.map((periods) => differentiator(argument, periods === 0 ? frame : stepBack(frame, periods)));
    return (...at) => {
      const inner = earlier.map((read) => read(...at));
      const part = ({ values, slopes }: Tangent, name?: string) => (name === undefined ? values : slopes.get(name)!);
      return alike(inner[0], (_, name) => row.value((periods) => part(inner[reads.indexOf(periods)], name), constants));
    };
  }
  const time = row.kind === "running" ? throughTime(frame) : undefined;
  const ofArgument = differentiator(argument, time?.whole ?? frame);
  const ofConstant = unknown && differentiator(unknown, time?.whole ?? frame);
  return (unknowns, withSlopes) => {
    const own = unknown ? [unknowns.get(unknown.name)!] : constants;
    const { values: x, slopes } = ofArgument(unknowns, withSlopes);
    const byUnknown = (withSlopes && ofConstant?.(unknowns, true).slopes) || new Map();
    if (row.kind === "running") {
      const { values, byConstant } = row.run(x, time!.history, own);
      // A slope is missing wherever the value is.
      const run = (slope: Float64Array) => row.run(pairwise(slope, x, Number), time!.history, own).values;
      const result = { values, slopes: new Map([...slopes].map(([name, slope]) => [name, run(slope)])) };
      addChain(result, byUnknown, (i) => byConstant[i]);
      return alike(result, time!.pick);
    }
    if (row.kind !== "transformation") throw new Error(`${expression.name}() has no derivative`);
    const result = { values: pairwise(x, x, (value) => row.value(value, own)), slopes: new Map() };
    addChain(result, slopes, (i) => row.slope(x[i], own));
    addChain(result, byUnknown, (i) => row.byConstant!(x[i], own));
    return result;
  };
}

/** The expression on some rows as a function of its unknowns. What has none is worked out only once. */
export function differentiator(expression: Expression, frame: Frame): Differentiator {
  const height = frame.rows.length;
  if (expression.kind === "unknown") {
    const { name } = expression;
    const slopes = new Map([[name, filled(height, 1)]]);
    return (unknowns, withSlopes) => ({
      values: filled(height, unknowns.get(name)!),
      slopes: withSlopes ? slopes : new Map(),
    });
  }
  if (hasUnknowns(expression)) {
    if (expression.kind === "call") return ofCall(expression, frame);
    if (expression.kind === "negate") {
      const ofOperand = differentiator(expression.operand, frame);
      return (...at) => alike(ofOperand(...at), (values) => tabulate(height, (i) => -values[i]));
    }
    if (expression.kind === "arithmetic") {
      const operands = [expression.left, expression.right].map((operand) => differentiator(operand, frame));
      const { value, partials } = OPERATORS[expression.operator];
      return (...at) => {
        const inner = operands.map((operand) => operand(...at));
        const [a, b] = inner.map(({ values }) => values);
        const result = { values: pairwise(a, b, value), slopes: new Map() };
        partials.forEach((partial, side) => addChain(result, inner[side].slopes, (i) => partial(a[i], b[i])));
        return result;
      };
    }
  }
  const fixed = { values: evaluate(expression, frame), slopes: new Map() };
  return () => fixed;
}

/** A part of an expression that can move on its own: a column, a lag, a difference or a trend. */
export const isVariable = (part: Expression): boolean => part.kind === "column" || Boolean(traitsOf(part).movesAlone);

/**
 * ∂expression/∂variable by row; undefined when the expression does not hold the variable. The variable moves in every
 * period at once, so what it carries over is counted.
 */
export function derivative(expression: Expression, variable: Expression, frame: Frame): Float64Array | undefined {
  const name = sourceOf(variable);
  const moved = rewritten(expression, (part) => {
    if (!isVariable(part)) return undefined;
    return sourceOf(part) === name ? operation(part, "+", { kind: "unknown", name }) : part;
  });
  return hasUnknowns(moved) ? differentiator(moved, frame)(new Map([[name, 0]]), true).slopes.get(name) : undefined;
}
