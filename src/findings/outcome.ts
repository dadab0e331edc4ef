import type { Expression } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";

/** What a model's findings are about. */
export interface OutcomeFacts {
  /** The outcome without its logarithm. */
  expression: Expression;
  isChance: boolean;
  /** Each row is in one of the classes, and not a share of many trials. */
  isClass: boolean;
  /** Its categories. Of two, the second counts as 1. */
  classes: string[];
  /** What turns a change in the index into one in the outcome's natural log. Absent unless changes are percentages. */
  toLog?: number;
}

/** How the sheet spells the two values of a 0/1 variable. */
export function zeroAndOne({ scope }: Model, expression: Expression): string[] {
  const read = expression.kind === "column" && scope.source.column(expression.name);
  return read && read.kind === "number" && read.holds === "booleans" ? ["FALSE", "TRUE"] : ["0", "1"];
}

export function outcomeFacts(model: Model): OutcomeFacts {
  const { expression: written, logged, isBinary, levels } = model.outcome;
  const isRate = model.estimator.link === "log";
  const expression = logged && written.kind === "call" ? written.argument : written;
  const isClass = (isBinary && !logged && !isRate) || hasClasses(model);
  const hasTrials = model.equation.trials !== undefined;
  return {
    expression,
    isChance: isClass || hasTrials,
    isClass,
    classes: levels ?? (hasTrials ? ["No", "Yes"] : zeroAndOne(model, expression)),
    toLog: logged === "log10" ? Math.LN10 : logged || isRate ? 1 : undefined,
  };
}
