import type { Response } from "../core/estimators/fit";
import type { StepOf } from "../core/inference/effects";
import type { Model } from "../core/model/model";
import { addMultiple, mean } from "../core/numeric/vectors";
import type { Assignment } from "../core/options/syntax";
import { effectsOf } from "../tables/movers";
import { type StepEffect, stepEffectTable } from "../tables/step-effects";
import type { Judged } from "./evidence";
import { outcomeFacts } from "./outcome";
import { roundSteps } from "./steps";
import { type JudgedMover, judgedUnder } from "./verdicts";

export type Effect = Judged<StepEffect>;

/** A rating is told by the chance of its upper levels, split as near to half of the rows as they allow. */
function asUpperLevels(model: Model): Model {
  const { fit, equation } = model;
  const offHalf = fit.responses.map((_, from) =>
    Math.abs(
      mean(
        equation.y.map((level) => Number(level >= from)),
        equation.weights,
      ) - 0.5,
    ),
  );
  const upper = fit.responses.slice(offHalf.lastIndexOf(Math.min(...offHalf)));
  const response: Response = {
    label: upper[0].label + (upper.length > 1 ? " or higher" : ""),
    at(inputs, slopes) {
      const own = new Float64Array(slopes.fill(0).length);
      return upper.reduce((total, level) => {
        const chance = level.at(inputs, own);
        addMultiple(slopes, 1, own);
        return total + chance;
      }, 0);
    },
  };
  return { ...model, fit: { ...fit, responses: [response] } };
}

/** In the outcome's own units, or in its log where changes are percentages. */
export function effectsOver(model: Model, stepOf: StepOf = roundSteps(model), held?: Assignment[]): StepEffect[] {
  const scale = model.estimator.link === "log" ? "index" : outcomeFacts(model).isUndone ? "undone" : "response";
  return stepEffectTable(model.estimator.isRanked ? asUpperLevels(model) : model, scale, stepOf, held);
}

/** Those of the effects that are one driver's, under its verdict. */
export const judgedEffects = (model: Model, mover: JudgedMover, all: StepEffect[]): Effect[] =>
  judgedUnder(model, mover, effectsOf(mover, all));
