import { evaluate } from "../core/formula/evaluate";
import { sourceOf, traitsOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { meanOf } from "../core/numeric/summaries";
import { range } from "../core/numeric/vectors";
import { type TurningPoint, turningPoint } from "../tables/turning-point";
import type { Driver } from "./drivers";
import { type Significance, significanceOf } from "./evidence";
import { effectsBy, type HeldEffects } from "./interactions";

/** A turning point with fewer of the rows than this beyond it is a levelling off, for all that the data show. */
const FEW_BEYOND = 0.05;

export interface Parabola extends Omit<TurningPoint, "p"> {
  kind: "parabola";
  bend: Significance;
  /** Where the turn lies against the data. */
  place: "below" | "within" | "above";
  /** The share of rows on the turn's emptier side, if they are few. */
  few?: { share: number; side: "before" | "beyond" };
}

/** Any other curve is known by its slope at a low and at a high value. */
type Curve = Parabola | { kind: "slopes"; slopes: HeldEffects[] };

function parabolaOf(model: Model, { expression }: Driver, { turn, isPeak, p }: TurningPoint): Parabola {
  const values = evaluate(expression, model.frame);
  const { min, max } = range(values);
  const beyond = meanOf(values.length, (at) => Number(values[at] > turn));
  const share = Math.min(beyond, 1 - beyond);
  return {
    kind: "parabola",
    turn,
    isPeak,
    bend: significanceOf(model, p),
    place: turn >= max ? "above" : turn <= min ? "below" : "within",
    few: share < FEW_BEYOND ? { share, side: beyond < 0.5 ? "beyond" : "before" } : undefined,
  };
}

/** Undefined for a driver that enters as it is, or by its logarithm alone. */
export function curveOf(model: Model, driver: Driver): Curve | undefined {
  const point = turningPoint(model, driver);
  if (point) return parabolaOf(model, driver, point);
  const own = driver.terms.filter(({ factors }) => factors.length === 1).map(({ factors }) => factors[0]);
  const isStraight = ({ expression }: (typeof own)[number]): boolean =>
    [expression, expression.kind === "call" && traitsOf(expression).logBase ? expression.argument : expression]
      .map(sourceOf)
      .includes(sourceOf(driver.expression));
  const isCurved = !driver.factor && driver.effects[0].kind !== "binary" && (own.length > 1 || !own.every(isStraight));
  return isCurved && own.every(({ variables }) => variables.length === 1)
    ? { kind: "slopes", slopes: effectsBy(model, driver, driver) }
    : undefined;
}
