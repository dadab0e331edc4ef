import { levelCodes } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { columnsOf, looksBack, traitsOf, withoutCat } from "../core/formula/expression";
import { lazy } from "../core/lazy";
import type { Model } from "../core/model/model";
import { quantilesOf } from "../core/numeric/summaries";
import type { Assignment } from "../core/options/syntax";
import { type Driver, effectsLike, isSame } from "./drivers";
import { type Effect, effectsOver } from "./effects";
import type { Crossing } from "./verdicts";

/** A driver's effects with another, or itself, held at one value. */
export interface HeldEffects {
  /** A number, or the position of a level. */
  value: number;
  effects: Effect[];
}

/** Whether the link between `focus` and the outcome depends on `other`. */
export interface Interaction {
  focus: Driver;
  other: Driver;
  test: Crossing["test"];
  /** Empty if `other` has too many levels, or cannot be held. */
  byGroup(): HeldEffects[];
}

interface Setting {
  value: number;
  held: Assignment;
}

const MOST_GROUPS = 12;
const MOST_INTERACTIONS = 10;

function levelSettings(model: Model, { factor }: Driver, column: string): Setting[] {
  const { expression, levels = [] } = factor!;
  if (levels.length > MOST_GROUPS) return [];
  const isColumn = withoutCat(expression).kind === "column";
  const codes = levelCodes(expression, levels, model.frame);
  const read = traitsOf(expression).readsDates ? model.frame.source.dates : model.frame.source.numbers;
  return levels.map((level, code) => {
    // A bin or a month is held by the value of one of its rows.
    const value = isColumn ? level : String(read(column).values[model.sample.rows[codes.indexOf(code)]]);
    return { value: code, held: { column, value } };
  });
}

/** Each level of a category; a low and a high value of a number. */
function settingsOf(model: Model, driver: Driver): Setting[] {
  const { expression, factor } = driver;
  const [column, ...others] = columnsOf(expression);
  if (others.length > 0 || looksBack(expression)) return [];
  if (factor) return levelSettings(model, driver, column);
  if (expression.kind !== "column") return [];
  const values = evaluate(expression, model.frame);
  const [lowest, low, high, highest] = quantilesOf(values.length, (at) => values[at], [0, 0.1, 0.9, 1]);
  return (low < high ? [low, high] : [lowest, highest]).map((value) => ({
    value,
    held: { column, value: String(value) },
  }));
}

export const effectsBy = (model: Model, focus: Driver, other: Driver): HeldEffects[] =>
  settingsOf(model, other).map(({ value, held }) => ({
    value,
    effects: effectsLike(model, focus, effectsOver(model, undefined, [held])),
  }));

/** A slope is told by group, and a two-way difference by the levels of a longer category. */
function asFocus({ factor, effects }: Driver): number {
  if (factor) return factor.levels!.length;
  return effects[0].kind === "binary" ? 2 : 0;
}

/** Each pair of drivers that meet in an interaction. */
export function interactionsOf(model: Model, drivers: Driver[], crossings: Crossing[]): Interaction[] {
  const pairs = crossings.flatMap(({ members, test }) => {
    const [focus, other] = drivers
      .filter((driver) => members.some((member) => isSame(member, driver)))
      .sort((a, b) => asFocus(a) - asFocus(b));
    return members.length === 2 && other
      ? { focus, other, test, byGroup: lazy(() => effectsBy(model, focus, other)) }
      : [];
  });
  return pairs.slice(0, MOST_INTERACTIONS);
}
