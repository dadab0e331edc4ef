import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { exists } from "../core/value";
import { effectsOf, strengthOf } from "../tables/movers";
import type { StepEffect } from "../tables/step-effects";
import { type Effect, judgedEffects } from "./effects";
import type { JudgedMover } from "./verdicts";

/** A variable whose effect the model measures. */
export interface Driver extends JudgedMover {
  /** One, or one for each level but the base. With several classes, those of the class that it moves most. */
  effects: Effect[];
  strength: number;
}

/** A driver is its mover with more said of it. */
export const isSame = (a: JudgedMover, b: JudgedMover): boolean => a.expression === b.expression;

/** Strongest first. One whose effect the data do not determine is not among them. */
export function driversOf(model: Model, movers: JudgedMover[], all: StepEffect[]): Driver[] {
  const drivers = movers.flatMap((mover) => {
    const own = judgedEffects(model, mover, all);
    if (!own.some(({ estimate }) => exists(estimate))) return [];
    const [strongest] = model.fit.responses
      .map(({ label }) => own.filter(({ response }) => response === label))
      .map((effects) => ({ effects, strength: strengthOf(model, mover, effects) }))
      .sort((a, b) => b.strength - a.strength);
    return { ...mover, ...strongest };
  });
  return drivers.sort((a, b) => b.strength - a.strength);
}

/** The driver's effects among others than those that it holds: over another step, or with a column held. */
export const effectsLike = (model: Model, driver: Driver, all: StepEffect[]): Effect[] =>
  judgedEffects(model, driver, all).filter(({ response }) => response === driver.effects[0].response);

/** With several classes: the driver's effect on the one that moves most the other way. */
export function counterpartOf(model: Model, driver: Driver, all: StepEffect[]): StepEffect | undefined {
  const [own, ...levels] = driver.effects;
  if (!hasClasses(model) || levels.length > 0 || !exists(own.estimate)) return undefined;
  const sign = Math.sign(own.estimate);
  return effectsOf(driver, all).sort((a, b) => sign * (Number(a.estimate) - Number(b.estimate)))[0];
}
