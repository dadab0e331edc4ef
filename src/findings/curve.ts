import { evaluate } from "../core/formula/evaluate";
import { sourceOf, traitsOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { meanOf } from "../core/numeric/summaries";
import { exists } from "../core/value";
import { turningPoint } from "../tables/turning-point";
import type { Driver } from "./drivers";
import { evidenceOf } from "./evidence";
import { effectsBy, type HeldEffects } from "./interactions";

/** A turning point with fewer of the rows than this beyond it is a levelling off, for all that the data show. */
const FEW_BEYOND = 0.05;

export interface Curve {
  /** Its effects from a low and from a high value. */
  ends: HeldEffects[];
  /** Where a parabola clearly turns, well within the data. */
  turn?: { at: number; isPeak: boolean };
  /** That of a parabola's bend, if it is not clear. */
  doubt?: number;
}

function parabolaOf(model: Model, driver: Driver): Omit<Curve, "ends"> {
  const point = turningPoint(model, driver);
  if (!point) return {};
  const { turn, isPeak, p } = point;
  if (exists(p) && evidenceOf(model, p) === "none") return { doubt: p };
  const values = evaluate(driver.expression, model.frame);
  const beyond = meanOf(values.length, (at) => Number(values[at] > turn));
  return Math.min(beyond, 1 - beyond) < FEW_BEYOND ? {} : { turn: { at: turn, isPeak } };
}

/** Undefined for a driver that enters as it is, or by its logarithm alone. */
export function curveOf(model: Model, driver: Driver): Curve | undefined {
  const own = driver.terms.filter(({ factors }) => factors.length === 1).map(({ factors }) => factors[0]);
  const isStraight = ({ expression }: (typeof own)[number]): boolean =>
    [expression, expression.kind === "call" && traitsOf(expression).logBase ? expression.argument : expression]
      .map(sourceOf)
      .includes(sourceOf(driver.expression));
  const isCurved = !driver.factor && driver.effects[0].kind !== "binary" && (own.length > 1 || !own.every(isStraight));
  if (!isCurved || own.some(({ variables }) => variables.length > 1)) return undefined;
  const ends = effectsBy(model, driver, driver);
  // Carry-over, or a change of units, leaves a line straight.
  const [low, high] = ends.map(({ effects }) => Number(effects[0]?.estimate));
  return Math.abs(high - low) <= 1e-6 * Math.abs(low) ? undefined : { ends, ...parabolaOf(model, driver) };
}
