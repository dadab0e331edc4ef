// Differences in differences. Their direction comes from the question alone, never from a base or an order of levels.
import { findLevel } from "../core/data/levels";
import { spelling } from "../core/design/formula-for";
import { type DesignColumn, type Factor, isIndicator } from "../core/formula/coding";
import { levelCodes } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { call, isCall } from "../core/formula/expression";
import { evaluateLabels } from "../core/formula/labels";
import type { Estimate } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { meanOf } from "../core/numeric/summaries";
import { isZeroOrOne } from "../core/numeric/vectors";
import { bracketed } from "../core/options/quoting";
import { refuse } from "../core/refusal";
import { quote } from "../core/text";
import { combination } from "./combination";

/** A level, or for a period that bin() splits, the edge at which the change began. */
type Origin = { level: string } | { start: number };

export interface LiftQuestion {
  group: string;
  control: string;
  period: string;
  before: Origin;
}

/** The two sides of a comparison: control and treated, or before and after. */
export interface Sides {
  name: string;
  factor: Factor;
  /** Positions among the factor's levels, or the values of a 0/1 column. */
  levels: [from: number, to: number];
  /** Along the sample's rows: 0 or 1 for a side, and −1 for a row on neither. */
  sideAt(at: number): number;
}

/** How much more the outcome changed in one group than in its control. */
export interface Lift {
  group: Sides;
  period: Sides;
  /** On the model's own scale. */
  size: Estimate;
}

/** Each row's level. Undefined for a number that is not a 0/1 column. */
function codesOf({ frame }: Model, { expression, levels }: Factor): ArrayLike<number> | undefined {
  if (levels) return levelCodes(expression, levels, frame);
  const values = evaluate(expression, frame);
  return expression.kind === "column" && isZeroOrOne(values) ? values : undefined;
}

function aroundLevel({ levels = ["0", "1"], variables }: Factor, name: string, level: string): Sides["levels"][] {
  const from = findLevel(levels, level);
  if (from < 0) {
    const cause = `The lift cannot be measured, since no row that is used has ${quote(level)} in ${name}.`;
    refuse("no-lift", cause, "Choose the control group and the time before again.", { columns: variables });
  }
  return [...levels.keys()].filter((to) => to !== from).map((to) => [from, to]);
}

/** The last bin before the start, against each bin from the start on. */
function aroundStart(
  { frame }: Model,
  { expression, levels = [] }: Factor,
  name: string,
  start: number,
): Sides["levels"][] {
  if (!isCall(expression, "bin") || !expression.constants.includes(start)) {
    const cause = `The lift cannot be measured, since the model does not split ${name} where the change began.`;
    refuse("no-lift", cause, "Say again when the change began.");
  }
  const halves = evaluateLabels(call("bin", expression.argument, start), frame);
  if (halves.levels.length < 2) {
    const cause = `The lift cannot be measured, since all the rows that are used lie on one side of the start in ${name}.`;
    refuse("no-lift", cause, "Say again when the change began.");
  }
  const codes = levelCodes(expression, levels, frame);
  const from = codes.reduce((last, code, at) => (halves.codes[at] === 0 ? Math.max(last, code) : last), 0);
  return [...levels.keys()].filter((to) => to > from).map((to) => [from, to]);
}

function sidesFrom(model: Model, factor: Factor, name: string, origin: Origin): Sides[] {
  const codes = codesOf(model, factor);
  if (!codes) return [];
  const pairs =
    "level" in origin ? aroundLevel(factor, name, origin.level) : aroundStart(model, factor, name, origin.start);
  return pairs.map((levels) => ({ name, factor, levels, sideAt: (at) => levels.indexOf(codes[at]) }));
}

/** How a design column's part in the factor changes from the first side to the second. */
function stepIn({ parts }: DesignColumn, { factor, levels: [from, to] }: Sides): number {
  const part = parts.find((one) => one.factor === factor)!;
  return isIndicator(part) ? Number(part.level === to) - Number(part.level === from) : to - from;
}

/** One for each treated group and later period, up to `most`. */
export function liftTable(model: Model, question: LiftQuestion, most = Infinity): Lift[] {
  const names = [question.group, question.period].map((name) => spelling(model.table, name));
  const origins = [{ level: question.control }, question.before];
  const found = model.coding.terms
    .map((term) => ({
      term,
      own: names.flatMap((name) => term.factors.find(({ variables }) => variables.includes(name)) ?? []),
    }))
    .filter(({ own }) => new Set(own).size === 2);
  const [{ term, own } = { term: undefined, own: [] }, ...further] = found;
  const [groups = [], periods = []] = own.map((factor, at) => sidesFrom(model, factor, names[at], origins[at]));
  if (term?.factors.length !== 2 || further.length > 0 || groups.length * periods.length === 0 || hasClasses(model)) {
    const cause = `The lift cannot be measured as one figure, since the model has no plain comparison of ${names[0]} across ${names[1]}.`;
    refuse("no-lift", cause, "Use both as categories, with just their own interaction.");
  }
  const pairs = groups.flatMap((group) => periods.map((period) => ({ group, period })));
  return pairs.slice(0, most).map(({ group, period }) => {
    // Whatever the coding, only the interaction's columns are left when the four corners are differenced.
    const summands = model.coefficients.flatMap(({ name, column }) => {
      if (column?.term !== term) return [];
      const weight = stepIn(column, group) * stepIn(column, period);
      return weight === 0 ? [] : `${weight < 0 ? "-" : "+"} ${bracketed(name)}`;
    });
    return { group, period, size: combination(model, `0 ${summands.join(" ")}`) };
  });
}

/** The plain averages of values along the sample's rows: for the control and the treated, before and after. */
export const cornerMeans = ({ group, period }: Lift, values: Float64Array): number[][] =>
  [0, 1].map((side) =>
    [0, 1].map((when) =>
      meanOf(values.length, (at) => (group.sideAt(at) === side && period.sideAt(at) === when ? values[at] : NaN)),
    ),
  );
