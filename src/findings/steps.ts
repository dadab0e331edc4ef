// How far a number is moved to show its effect.
import { evaluate } from "../core/formula/evaluate";
import { columnsOf, type Expression, isCall } from "../core/formula/expression";
import type { Move, StepOf } from "../core/inference/effects";
import type { Model } from "../core/model/model";
import { mean } from "../core/numeric/vectors";
import { outcomeFacts } from "./outcome";

export const MINUTES_PER_DAY = 1440;
/** A trend whose dates spread over fewer years than this is told by the month. */
const YEARLY_SPREAD = 0.25;
const SMALL_COUNT = 5;

/** A time of day or a duration, which a cell holds as a share of a day. */
export const showsTime = (numberFormat: string): boolean => /:(?:mm|ss)/i.test(numberFormat);

const powerOfTen = (size: number): number => 10 ** Math.floor(Math.log10(size || 1));
const roughly = (value: number): number => Number(value.toPrecision(1));

/** Nobody has 1% more bathrooms. A count as small as that moves by 1, even where it enters as a log. */
function isSmallCount({ frame }: Model, variable: Expression): boolean {
  const values = evaluate(variable, frame);
  return values.every(Number.isInteger) && mean(values) < SMALL_COUNT;
}

const BY_ONE = { step: 1, kind: "slope" } as const;

function roundStep(model: Model, { kind, spread }: Move, variable: Expression): number {
  if (kind === "log") return Math.log(outcomeFacts(model).toLog ? 1.01 : 1.1);
  if (isCall(variable, "trend")) return spread < YEARLY_SPREAD ? 1 / 12 : 1;
  const display = model.table.display(model.table.indexOf(columnsOf(variable)[0]));
  if (display && !display.isDate && showsTime(display.numberFormat))
    return powerOfTen(spread * MINUTES_PER_DAY) / MINUTES_PER_DAY;
  return spread >= 0.5 && spread < 50 ? 1 : powerOfTen(spread);
}

/** Easy to picture: 1 wherever that is a fair step, else the power of ten at or below the spread. A log moves by 1% or 10%. */
export const roundSteps =
  (model: Model): StepOf =>
  (move, variable) =>
    move.kind === "log" && isSmallCount(model, variable) ? BY_ONE : { step: roundStep(model, move, variable) };

/** About one standard deviation, so that effects in different units can stand side by side. */
export const typicalSteps =
  (model: Model): StepOf =>
  (move, variable) => {
    if (move.kind === "log")
      return isSmallCount(model, variable) ? BY_ONE : { step: Math.log1p(roughly(Math.expm1(move.spread))) };
    const round = roundStep(model, move, variable);
    return { step: isCall(variable, "trend") ? round : round * Math.max(1, roughly(move.spread / round)) };
  };
