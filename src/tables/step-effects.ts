// Effects as differences between two predictions: each row as it is, and with one variable a step higher.
import { LINEAR, type Response } from "../core/estimators/fit";
import { averageEffects, type AverageEffect, type StepOf } from "../core/inference/effects";
import { type Estimate, estimatesOf } from "../core/inference/estimates";
import { indicesAt } from "../core/inference/response";
import { retransformation } from "../core/inference/retransformation";
import type { Model } from "../core/model/model";
import { difference, standardDeviation } from "../core/numeric/vectors";
import type { Assignment } from "../core/options/syntax";
import { fittedValues } from "./by-row";

/** What moves: the linear index, the model's own response, or the outcome with what was done to it undone. */
export type EffectScale = "index" | "response" | "undone";

export type StepEffect = AverageEffect & Estimate;

/** The step of a central difference, as a share of the outcome's spread. */
const SLOPE_STEP = 1e-5;

function undone(model: Model): Model {
  const { fit, equation } = model;
  const { expected } = retransformation(model)!;
  const step = SLOPE_STEP * standardDeviation(equation.y);
  const response: Response = {
    at([index], slopes) {
      slopes[0] = (expected(index + step) - expected(index - step)) / (2 * step);
      return expected(index);
    },
  };
  // Each row's level matters on a curved scale, and an absorbed group's is in no column.
  const offset = difference(fittedValues(model), indicesAt(fit, [equation])[0].values);
  return { ...model, equation: { ...equation, offset }, fit: { ...fit, responses: [response] } };
}

/** @param held Numbers among these are written with a point, whatever the sheet's own mark. */
export function stepEffectTable(
  model: Model,
  scale: EffectScale,
  stepOf: StepOf,
  held: Assignment[] = [],
): StepEffect[] {
  const scaled =
    scale === "undone"
      ? undone(model)
      : scale === "index"
        ? { ...model, fit: { ...model.fit, responses: [LINEAR] } }
        : model;
  const effects = averageEffects({ ...scaled, options: { ...model.options, decimal: ["point"] } }, held, stepOf);
  return estimatesOf(model, effects).map((estimate, at) => ({ ...effects[at], ...estimate }));
}
