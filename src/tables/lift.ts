// Differences in differences. Their direction comes from the question alone, never from a base or an order of levels.
import { findLevel } from "../core/data/levels";
import { spelling } from "../core/design/formula-for";
import { type DesignColumn, type Factor, isIndicator } from "../core/formula/coding";
import { levelCodes } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { call, isCall, withoutCat } from "../core/formula/expression";
import { evaluateLabels } from "../core/formula/labels";
import type { Estimate } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { gather, indicesWhere, isZeroOrOne, mean } from "../core/numeric/vectors";
import { bracketed } from "../core/options/quoting";
import { refuse } from "../core/refusal";
import { quote } from "../core/text";
import { combination } from "./combination";

/** A level, or for a period that bin() splits, the edge at which the change began. */
type Origin = { level: string } | { start: number };

export interface LiftQuestion {
  group?: string;
  control?: string;
  period?: string;
  before?: Origin;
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

/** How much more the outcome changed in one group than in its control. With just one of the two, the plain difference. */
export interface Lift {
  group?: Sides;
  period?: Sides;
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

/** A column that the question is about may be in the model in other forms too: a date's trend, or a level for each store. */
function factorFor({ coding }: Model, name: string): Factor | undefined {
  const own = coding.factors.filter(({ variables }) => variables.includes(name));
  const isSplit = ({ expression }: Factor) => isCall(expression, "bin", "among");
  return own.find(isSplit) ?? own.find(({ expression }) => withoutCat(expression).kind === "column");
}

/** One for each treated group and later period, up to `most`. */
export function liftTable(model: Model, { group, control, period, before }: LiftQuestion, most = Infinity): Lift[] {
  const asked = [[group, { level: control }] as const, [period, before] as const].map(([typed, origin]) => {
    if (typed === undefined) return undefined;
    const name = spelling(model.table, typed);
    const factor = factorFor(model, name);
    return { name, factor, sides: factor ? sidesFrom(model, factor, name, origin as Origin) : [] };
  });
  const given = asked.filter((one) => one !== undefined);
  const [term, ...further] = model.coding.terms.filter(({ factors }) =>
    given.every(({ factor }) => factors.includes(factor!)),
  );
  if (
    term?.factors.length !== given.length ||
    further.length > 0 ||
    given.some(({ sides }) => sides.length === 0) ||
    hasClasses(model)
  ) {
    const names = given.map(({ name }) => name).join(" across ");
    const cause = `The lift cannot be measured as one figure, since the model has no plain comparison of ${names}.`;
    refuse("no-lift", cause, "Keep the question's columns as categories, in no further interaction.");
  }
  const [groups, periods] = asked.map((one) => one?.sides ?? [undefined]);
  const pairs = groups.flatMap((own) => periods.map((when) => ({ group: own, period: when })));
  return pairs.slice(0, most).map((pair) => {
    // Whatever the coding, only this term's columns are left when the corners are differenced.
    const summands = model.coefficients.flatMap(({ name, column }) => {
      if (column?.term !== term) return [];
      const weight = [pair.group, pair.period].reduce((all, sides) => all * (sides ? stepIn(column, sides) : 1), 1);
      return weight === 0 ? [] : `${weight < 0 ? "-" : "+"} ${bracketed(name)}`;
    });
    return { ...pair, size: combination(model, `0 ${summands.join(" ")}`) };
  });
}

/** Without such sides, every row is among the treated, or after the change. */
export const sideOf = (sides: Sides | undefined, at: number): number => sides?.sideAt(at) ?? 1;

/** The averages of values along the sample's rows: for the control and the treated, before and after. NaN where there is no row. */
export const cornerMeans = ({ group, period }: Lift, values: Float64Array, weights?: Float64Array): number[][] =>
  [0, 1].map((side) =>
    [0, 1].map((when) => {
      const rows = indicesWhere(values.length, (at) => sideOf(group, at) === side && sideOf(period, at) === when);
      return rows.length > 0 ? mean(gather(values, rows), weights && gather(weights, rows)) : NaN;
    }),
  );
