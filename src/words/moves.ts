// How a driver, and a move in it, are named.
import { isCall } from "../core/formula/expression";
import type { Move } from "../core/inference/effects";
import type { Model } from "../core/model/model";
import { zeroAndOne } from "../findings/outcome";
import type { Mover } from "../tables/movers";
import { capitalised, shortNumber } from "./figures";
import { categoryHeading, isOfCalendar, levelWords, nameIn, unitsOfExpression, whichTrend } from "./names";
import { whereWords } from "./where";

export const driverName = (model: Model, { expression }: Mover): string => nameIn(model, expression);

/** `1%`, `$100`, `1 year`. Undefined for a change of level. */
export function stepWords(model: Model, { expression }: Mover, { kind, step }: Move): string | undefined {
  if (step === undefined) return undefined;
  if (kind === "log") return `${shortNumber(100 * Math.expm1(step))}%`;
  if (isCall(expression, "trend")) return step < 1 ? "1 month" : "1 year";
  return unitsOfExpression(model, expression).step(step);
}

/** The level that an effect leads to, and the one that it starts from: by position, or 1 and 0. */
export const levelsOf = ({ factor }: Mover, { level }: Move): number[] =>
  factor ? [factor.levels!.indexOf(level!), factor.base!] : [1, 0];

/** Their names. */
export const sidesOf = (model: Model, mover: Mover, effect: Move): string[] =>
  levelsOf(mover, effect).map((level) =>
    mover.factor ? levelWords(model, mover.factor, level) : zeroAndOne(model, mover.expression)[level],
  );

/** For a row of a table, or a bar: `Price, up 1%`, `Region: West vs East`, `March vs January`. */
export function moveLabel(model: Model, mover: Mover, effect: Move, fitted = (words: string) => words): string {
  const { expression } = mover;
  const [name, size] = [fitted(categoryHeading(model, expression)), stepWords(model, mover, effect)];
  if (size)
    return isCall(expression, "trend") ? `${size} later${whichTrend(model, expression)}` : `${name}, up ${size}`;
  const sides = sidesOf(model, mover, effect).map(fitted).join(" vs ");
  return isOfCalendar(model, expression) ? capitalised(sides) : `${name}: ${sides}`;
}

/** Where a driver is held: `where Region is “West”`, `where it is 12.5`. */
export function heldWhere(model: Model, driver: Mover & { effects: Move[] }, value: number, isNamed = false): string {
  if (driver.effects[0].step === undefined) return whereWords(model, driver, value, isNamed);
  const shown = unitsOfExpression(model, driver.expression).value(value);
  return `where ${isNamed ? "it" : driverName(model, driver)} is ${shown}`;
}
