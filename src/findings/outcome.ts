import type { Expression } from "../core/formula/expression";
import { retransformation } from "../core/inference/retransformation";
import { remembered } from "../core/lazy";
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { attempt } from "../core/refusal";

/** What a model's findings are about. */
export interface OutcomeFacts {
  /** What effects are on: the outcome without its logarithm, or with all that was done to it undone. */
  expression: Expression;
  isChance: boolean;
  /** Each row is in one of the classes, and not a share of many trials. */
  isClass: boolean;
  /** Its categories. Of two, the second counts as 1. */
  classes: string[];
  /** What turns a change in the index into one in the outcome's natural log. Absent unless changes are percentages. */
  toLog?: number;
  /** Effects are not on the scale that was fitted, nor percentages: on Sales, where sqrt(Sales) was fitted. */
  isUndone: boolean;
}

/** How the sheet spells the two values of a 0/1 variable. */
export function zeroAndOne({ scope }: Model, expression: Expression): string[] {
  const read = expression.kind === "column" && scope.source.column(expression.name);
  return read && read.kind === "number" && read.holds === "booleans" ? ["FALSE", "TRUE"] : ["0", "1"];
}

function factsOf(model: Model): OutcomeFacts {
  const { expression: written, logged, isBinary, levels } = model.outcome;
  const isRate = model.estimator.link === "log";
  const back = model.fit.responses[0].isLinear ? attempt(() => retransformation(model)).value : undefined;
  // Only a plain logarithm turns differences into percentages: a log of Sales + 1 does not.
  const isUndone = back !== undefined && !(logged && back.inverse.value(-Infinity) === 0);
  const expression = isUndone ? back.expression : logged && written.kind === "call" ? written.argument : written;
  const isClass = (isBinary && !logged && !isRate) || hasClasses(model);
  const hasTrials = model.equation.trials !== undefined;
  return {
    expression,
    isChance: isClass || hasTrials,
    isClass,
    classes: levels ?? (hasTrials ? ["No", "Yes"] : zeroAndOne(model, expression)),
    isUndone,
    toLog: isUndone ? undefined : logged === "log10" ? Math.LN10 : logged || isRate ? 1 : undefined,
  };
}

const known = new WeakMap<Model, OutcomeFacts>();

export const outcomeFacts = (model: Model): OutcomeFacts => remembered(known, model, () => factsOf(model));
