import { columnsOf, isCall } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { hasBaseClass } from "../core/model/traits";
import { sum } from "../core/numeric/vectors";
import { exists } from "../core/value";
import type { Importance } from "../tables/importance";
import { effectsOf } from "../tables/movers";
import type { StepEffect } from "../tables/step-effects";
import { type Effect, judgedEffects } from "./effects";
import type { JudgedMover } from "./verdicts";

/** A variable whose effect the model measures. */
export interface Driver extends JudgedMover {
  /** One, or one for each level but the base. With several classes, those of the class that it moves most. */
  effects: Effect[];
  /** Its columns' share of what the model explains, as OLS.IMPORTANCE gives it. A date's trend and month share one. */
  share: number;
}

/** A driver is its mover with more said of it. */
export const isSame = (a: JudgedMover, b: JudgedMover): boolean => a.expression === b.expression;

const sizeOf = (effects: Effect[]): number =>
  sum(effects.map(({ estimate }) => (exists(estimate) ? Math.abs(estimate) : 0)));

/** That a number is blank is no part of what its values explain. */
function shareOf({ expression }: JudgedMover, importance: Importance | undefined): number {
  const columns = isCall(expression, "blank") ? [] : columnsOf(expression);
  const own = importance?.variables.filter(({ variable }) => columns.includes(variable)) ?? [];
  return sum(own.map(({ share }) => share).filter(exists));
}

/** By what the model loses without each, the most first. One whose effect the data do not determine is not among them. */
export function driversOf(model: Model, movers: JudgedMover[], all: StepEffect[], importance?: Importance): Driver[] {
  const drivers = movers.flatMap((mover) => {
    const own = judgedEffects(model, mover, all);
    if (!own.some(({ estimate }) => exists(estimate))) return [];
    const [effects] = [...new Set(own.map(({ response }) => response))]
      .map((label) => own.filter(({ response }) => response === label))
      .sort((a, b) => sizeOf(b) - sizeOf(a));
    return { ...mover, effects, share: shareOf(mover, importance) };
  });
  return drivers.sort((a, b) => b.share - a.share || (a.p ?? 1) - (b.p ?? 1));
}

/** The driver's effects among others than those that it holds: over another step, or with a column held. */
export const effectsLike = (model: Model, driver: Driver, all: StepEffect[]): Effect[] =>
  judgedEffects(model, driver, all).filter(({ response }) => response === driver.effects[0].response);

/** With several classes: the driver's effect on the one that moves most the other way. */
export function counterpartOf(model: Model, driver: Driver, all: StepEffect[]): StepEffect | undefined {
  const [own, ...levels] = driver.effects;
  if (!hasBaseClass(model.estimator) || levels.length > 0 || !exists(own.estimate)) return undefined;
  const sign = Math.sign(own.estimate);
  return effectsOf(driver, all).sort((a, b) => sign * (Number(a.estimate) - Number(b.estimate)))[0];
}
