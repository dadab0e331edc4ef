import { findLevel, yesAmong } from "../data/levels";
import type { Table } from "../data/table";
import { chooseBase } from "../formula/coding";
import { evaluate } from "../formula/evaluate";
import { columnsOf, type Expression, labelOf, traitsOf } from "../formula/expression";
import type { FunctionName } from "../formula/functions";
import { evaluateLabels, isCategorical, occurring } from "../formula/labels";
import { checkMagnitude, scaleOf } from "../formula/scale";
import type { Frame } from "../formula/source";
import { isZeroOrOne, tabulate } from "../numeric/vectors";
import type { Options } from "../options/options";
import { anyName } from "../options/syntax";
import { refuse } from "../refusal";
import { counted, listed, quote, suggestion } from "../text";
import { spelling } from "./formula-for";
import { ranked } from "./order";
import { areShares, sharesOfTrials } from "./shares";

export interface OutcomeNeeds {
  /** For a reader: `Least squares`. */
  title: string;
  /**
   * How the outcome is read. `number` also takes two texts, as 0 and 1; `binary` takes any two values, as 0 and 1,
   * or shares; `category` takes levels, as 0, 1, 2… with the base first.
   */
  outcome: "number" | "binary" | "category";
  /** Its categories run from the lowest up, and have no base. */
  isRanked?: boolean;
}

export interface Outcome {
  expression: Expression;
  label: string;
  /** The logarithm that was taken of it. */
  logged?: FunctionName;
  /** Every value is 0 or 1. */
  isBinary: boolean;
  /** It is the share of each row's cases that are events, in a model of their chance. */
  isShare?: boolean;
  /** What each code of y stands for, when the outcome was read as levels: the base or the non-event first. */
  levels?: string[];
  /** The value that counts as 1. */
  event?: string;
}

/** Values that differ by less than this share are the same but for rounding. */
const ROUNDING = 4e-15;

function refuseConstant(label: string, value: string, rows: number): never {
  const cause = `The outcome ${quote(label)} is ${value} in all ${counted(rows, "row")} used, so there is nothing to explain.`;
  return refuse("constant-outcome", cause, "Choose another outcome, or more rows.");
}

function eventAmong(levels: string[], label: string, event: string | undefined): number {
  if (event !== undefined) {
    const found = findLevel(levels, event);
    return found >= 0
      ? found
      : refuse("unknown-level", `The outcome ${quote(label)} is never ${quote(event)}.`, suggestion(event, levels));
  }
  return (
    yesAmong(levels) ??
    refuse(
      "event",
      `The outcome ${quote(label)} is ${quote(levels[0])} or ${quote(levels[1])}, and it is not clear which is the event to explain.`,
      `Add event=${anyName.write(levels[0])} or event=${anyName.write(levels[1])} to the options.`,
      { fixes: levels.map((level) => ({ label: `Explain ${quote(level)}`, options: { event: level } })) },
    )
  );
}

function refuseLevels(label: string, levels: string[], isText: boolean, { outcome, title }: OutcomeNeeds): never {
  const has = `The outcome ${quote(label)} has ${counted(levels.length, "different value")} (${listed(levels, "and", 3)})`;
  const cause = `${has}, but ${outcome === "binary" || !isText ? "a yes/no outcome has exactly two" : `${title.toLowerCase()} needs numbers`}.`;
  return isText
    ? refuse("outcome-kind", cause, "For several categories, use model=multinomial; for a rating, model=ordered.", {
        fixes: [{ label: "Explain which category a row is in", options: { model: "multinomial" } }],
      })
    : refuse(
        "outcome-kind",
        cause,
        "For a quantity use model=ols without event=; for a count, model=poisson; for events out of so many, trials=.",
      );
}

function asLevels(expression: Expression, frame: Frame, needs: OutcomeNeeds, options: Options) {
  const label = labelOf(expression);
  const { codes, levels, keys } = occurring(evaluateLabels(expression, frame));
  if (levels.length === 1) refuseConstant(label, quote(levels[0]), codes.length);
  if (needs.isRanked) {
    const areNumbers =
      keys !== undefined ||
      !isCategorical(expression, frame.source) ||
      levels.every((level) => Number.isFinite(Number(level)));
    const order = ranked(label, levels, areNumbers, options.order);
    const ranks = new Map(order.map((code, rank) => [code, rank]));
    const y = tabulate(codes.length, (i) => ranks.get(codes[i])!);
    return { y, outcome: { expression, label, isBinary: false, levels: order.map((code) => levels[code]) } };
  }
  const isClasses = needs.outcome === "category";
  if (!isClasses && levels.length > 2) refuseLevels(label, levels, isCategorical(expression, frame.source), needs);
  const first = isClasses
    ? chooseBase({ label, variables: columnsOf(expression) }, levels, options.base ?? [])
    : 1 - eventAmong(levels, label, options.event);
  const ordered = [levels[first], ...levels.filter((_, level) => level !== first)];
  const y = tabulate(codes.length, (i) => (codes[i] === first ? 0 : codes[i] < first ? codes[i] + 1 : codes[i]));
  return {
    y,
    outcome: { expression, label, isBinary: !isClasses, levels: ordered, event: isClasses ? undefined : ordered[1] },
  };
}

/** Undefined for an outcome that is a yes or a no in each row. */
function readShares(table: Table, expression: Expression, frame: Frame, { trials, event }: Options) {
  if (trials !== undefined) return sharesOfTrials(table, expression, frame, spelling(table, trials));
  if (event !== undefined || isCategorical(expression, frame.source)) return undefined;
  const values = evaluate(expression, frame);
  return areShares(values) ? values : undefined;
}

export function readOutcome(
  table: Table,
  expression: Expression,
  frame: Frame,
  needs: OutcomeNeeds,
  options: Options,
): { y: Float64Array; outcome: Outcome } {
  const shares = needs.outcome === "binary" ? readShares(table, expression, frame, options) : undefined;
  if (
    !shares &&
    (needs.outcome !== "number" || options.event !== undefined || isCategorical(expression, frame.source))
  ) {
    return asLevels(expression, frame, needs, options);
  }
  const label = labelOf(expression);
  const y = shares ?? evaluate(expression, frame);
  const { halfRange, size } = scaleOf(y);
  // Trials vary within a row, even where every row has the same share.
  const variesWithin = options.trials !== undefined && !isZeroOrOne(y);
  if (halfRange <= ROUNDING * size && !variesWithin) refuseConstant(label, String(y[0]), y.length);
  if (shares) return { y, outcome: { expression, label, isBinary: false, isShare: true } };
  checkMagnitude(label, size);
  const logged = expression.kind === "call" && traitsOf(expression).logBase ? expression.name : undefined;
  return { y, outcome: { expression, label, logged, isBinary: isZeroOrOne(y) } };
}
