import type { StepOf } from "../core/inference/effects";
import type { Model } from "../core/model/model";
import type { Assignment } from "../core/options/syntax";
import { effectsOf } from "../tables/movers";
import { type StepEffect, stepEffectTable } from "../tables/step-effects";
import type { Judged } from "./evidence";
import { outcomeFacts } from "./outcome";
import { roundSteps } from "./steps";
import { type JudgedMover, judgedUnder } from "./verdicts";

export type Effect = Judged<StepEffect>;

/** In the outcome's own units, or in its log where changes are percentages. */
export function effectsOver(model: Model, stepOf: StepOf = roundSteps(model), held?: Assignment[]): StepEffect[] {
  const scale = model.estimator.link === "log" ? "index" : outcomeFacts(model).isUndone ? "undone" : "response";
  return stepEffectTable(model, scale, stepOf, held);
}

/** Those of the effects that are one driver's, under its verdict. */
export const judgedEffects = (model: Model, mover: JudgedMover, all: StepEffect[]): Effect[] =>
  judgedUnder(model, mover, effectsOf(mover, all));
