// How a driver, and a move in it, are named.
import { isCall } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { outcomeFacts, zeroAndOne } from "../findings/outcome";
import type { EffectRow } from "../tables/effects";
import type { Mover } from "../tables/movers";
import { named } from "./figures";
import { levelWords, nameIn, unitsOfExpression } from "./names";
import { roundStep } from "./units";

export const driverName = (model: Model, { expression }: Mover): string => nameIn(model, expression);

/** A change in a driver that is easy to picture. */
interface DriverStep {
  /** In the units of the driver's effect. */
  step: number;
  /** `1%`, `$100`, `1 year`. Absent for a change of level. */
  size?: string;
}

export function moveOf(model: Model, { expression }: Mover, { kind, spread }: EffectRow): DriverStep {
  if (kind === "level" || kind === "binary") return { step: 1 };
  if (kind === "log")
    return outcomeFacts(model).toLog ? { step: Math.log(1.01), size: "1%" } : { step: Math.log(1.1), size: "10%" };
  if (isCall(expression, "trend")) return { step: 1, size: "1 year" };
  const units = unitsOfExpression(model, expression);
  const step = roundStep(spread, units);
  return { step, size: units.step(step) };
}

/** The level that an effect leads to, and the one that it starts from. */
export function sidesOf(model: Model, { factor, expression }: Mover, effect: EffectRow): string[] {
  if (!factor) return zeroAndOne(model, expression).toReversed();
  return [factor.levels!.indexOf(effect.level!), factor.base!].map((level) => levelWords(model, factor, level));
}

/** The value at which a driver is held: `“West”`, `12.5`. */
export const heldValue = (model: Model, { factor, expression }: Mover, value: number): string =>
  factor ? named(levelWords(model, factor, value)) : unitsOfExpression(model, expression).value(value);
