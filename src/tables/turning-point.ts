import { asPower, sourceOf, traitsOf } from "../core/formula/expression";
import { estimatesOf } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { exists, type Value } from "../core/value";
import type { Mover } from "./movers";

export interface TurningPoint {
  /** In the variable's own units. */
  turn: number;
  isPeak: boolean;
  /** That there is no bend. */
  p: Value;
}

/** −b₁/2b₂, where b₁x + b₂x² is all there is of a variable. x may be its logarithm. */
export function turningPoint(model: Model, { terms, expression }: Mover): TurningPoint | undefined {
  const powers = terms.map(({ factors }) => (factors.length === 1 ? asPower(factors[0].expression) : undefined));
  const [line, square] = [1, 2].map((wanted) => powers.findIndex((found) => found?.power === wanted));
  if (terms.length !== 2 || line < 0 || square < 0 || hasClasses(model)) return undefined;
  const { base } = powers[line]!;
  const { logBase } = traitsOf(base);
  const inner = logBase && base.kind === "call" ? base.argument : base;
  if (sourceOf(base) !== sourceOf(powers[square]!.base) || sourceOf(inner) !== sourceOf(expression)) return undefined;
  const [first, second] = estimatesOf(
    model,
    [line, square].map((at) => model.coefficients.find(({ column }) => column?.term === terms[at])!),
  );
  if (!exists(first.estimate) || !exists(second.estimate)) return undefined;
  const vertex = -first.estimate / (2 * second.estimate);
  return { turn: logBase ? logBase ** vertex : vertex, isPeak: second.estimate < 0, p: second.p };
}
