// The analyst's own tests. They name columns and levels, so they hold whatever shapes and bases the model has by now.
import type { OwnTest } from "../advice/request";
import { spelling } from "../core/design/formula-for";
import { evaluate } from "../core/formula/evaluate";
import { sourceOf } from "../core/formula/expression";
import type { StepOf } from "../core/inference/effects";
import { variablesOf } from "../core/inference/terms";
import { type Test, untestable, waldTest } from "../core/inference/wald";
import type { Model } from "../core/model/model";
import { difference, dot, standardDeviation } from "../core/numeric/vectors";
import { bracketed } from "../core/options/quoting";
import { fold } from "../core/text";
import { exists } from "../core/value";
import { chowTest } from "../tables/chow";
import { evenSpacing } from "../tables/even-spacing";
import { effectsOf, type Mover } from "../tables/movers";
import type { StepEffect } from "../tables/step-effects";
import { hypothesisTest } from "../tables/tests";
import type { Analysis } from "./analysis";
import { effectsOver } from "./effects";
import { type Judged, judged } from "./evidence";
import { roundSteps } from "./steps";

/** A number's effect, or that of one level against the base. */
export interface Compared {
  mover: Mover;
  level?: string;
}

export interface OwnResult {
  /** Absent if too little of it is left. */
  test?: Judged<Test>;
  /** Its columns that have left the model. */
  gone: string[];
  /** The move that two numbers were both given. */
  move?: { mover: Mover; effect: StepEffect };
}

/** Two numbers take one step: a percentage if both are in logs, and else the smaller of their round steps in units. */
function sharedSteps({ model, allEffects }: Analysis, movers: Mover[]): StepOf | undefined {
  const moves = movers.map((mover) => effectsOf(mover, allEffects())[0]);
  if (moves.some(({ step }) => step === undefined) || moves.every(({ kind }) => kind === "log")) return undefined;
  const steps = movers.map(({ expression }, at) => {
    const spread = standardDeviation(evaluate(expression, model.frame));
    return roundSteps(model)({ ...moves[at], kind: "slope", spread }, expression).step;
  });
  const isCompared = (variable: Mover["expression"]) =>
    movers.some(({ expression }) => sourceOf(expression) === sourceOf(variable));
  return (move, variable) =>
    isCompared(variable) ? { kind: "slope", step: Math.min(...steps) } : roundSteps(model)(move, variable);
}

/** That two average effects are equal. With several classes, on the chance of each. */
function equalEffects(analysis: Analysis, subjects: Compared[]): Omit<OwnResult, "gone"> {
  const { model } = analysis;
  const { parameters, responses } = model.fit;
  const steps = sharedSteps(
    analysis,
    subjects.map(({ mover }) => mover),
  );
  const all = steps ? effectsOver(model, steps) : analysis.allEffects();
  const ofBase = { estimate: 0, gradient: new Float64Array(parameters.length) };
  // The chances add up to 1, so one of them says nothing more.
  const pairs = responses
    .slice(responses.length > 1 ? 1 : 0)
    .map(({ label }) =>
      subjects.map(
        ({ mover, level }) =>
          effectsOf(mover, all).find((one) => one.level === level && one.response === label) ?? ofBase,
      ),
    );
  const lacking = pairs
    .flat()
    .map(({ estimate }) => estimate)
    .find((estimate) => !exists(estimate));
  if (lacking && !exists(lacking)) return { test: judged(model, untestable(lacking, 1)) };
  const restrictions = pairs.map(([first, second]) => {
    const gradient = difference(first.gradient, second.gradient);
    return { gradient, target: dot(gradient, parameters) - (Number(first.estimate) - Number(second.estimate)) };
  });
  const [{ mover }] = subjects;
  const isOfNumbers = subjects.every((one) => effectsOf(one.mover, all)[0].step !== undefined);
  return {
    test: judged(model, waldTest(model, restrictions)),
    move: isOfNumbers ? { mover, effect: effectsOf(mover, all)[0] } : undefined,
  };
}

const isIn = (model: Model, name: string): boolean => variablesOf(model).map(fold).includes(fold(name));

/** @param subjectOf Finds an effect by its name. A name that it does not know is taken for a coefficient's. */
export function ownResult(
  analysis: Analysis,
  own: OwnTest,
  subjectOf: (name: string) => Compared | undefined,
): OwnResult {
  const { model } = analysis;
  const gone = "variables" in own ? own.variables.filter((name) => !isIn(model, name)) : [];
  const of = (test: Test): OwnResult => ({ test: judged(model, test), gone });
  switch (own.kind) {
    case "joint": {
      const left = own.variables.filter((name) => !gone.includes(name));
      return left.length > 0 ? of(hypothesisTest(model, left.map(bracketed).join("; "))) : { gone };
    }
    case "equal": {
      if (gone.length > 0) return { gone };
      const subjects = own.terms.flatMap((name) => subjectOf(name) ?? []);
      if (subjects.length === own.terms.length) return { ...equalEffects(analysis, subjects), gone };
      return of(hypothesisTest(model, own.terms.map(bracketed).join(" = ")));
    }
    case "groups":
      return of(chowTest(model, own.variable));
    case "evenlySpaced":
      return of(evenSpacing(model, spelling(model.table, own.variable)));
  }
}
