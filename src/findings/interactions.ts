import { levelCodes } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { columnsOf, isCall, looksBack } from "../core/formula/expression";
import { lazy } from "../core/lazy";
import type { Model } from "../core/model/model";
import { quantilesOf } from "../core/numeric/summaries";
import type { Assignment } from "../core/options/syntax";
import { exists } from "../core/value";
import type { EffectRow } from "../tables/effects";
import { jointTest } from "../tables/joint-test";
import { named } from "../words/figures";
import { levelWords, unitsOfExpression } from "../words/names";
import type { Analysis } from "./analysis";
import { type Driver, effectsOf } from "./drivers";

/** A driver's effects with another, or itself, held at one value. */
export interface HeldEffects {
  /** `“West”`, `12.5` */
  value: string;
  effects: EffectRow[];
}

/** Whether the link between `focus` and the outcome depends on `other`. */
export interface Interaction {
  focus: Driver;
  other: Driver;
  p?: number;
  /** Empty if `other` has too many levels, or cannot be held. */
  byGroup(): HeldEffects[];
}

interface Setting {
  value: string;
  held: Assignment;
}

const MOST_GROUPS = 12;
const MOST_INTERACTIONS = 10;

function levelSettings(model: Model, { factor }: Driver, column: string): Setting[] {
  const { expression, levels = [] } = factor!;
  if (levels.length > MOST_GROUPS) return [];
  const isColumn = (isCall(expression, "cat") ? expression.argument : expression).kind === "column";
  const codes = levelCodes(expression, levels, model.frame);
  const read = isCall(expression, "bin", "cat") ? model.frame.source.numbers : model.frame.source.dates;
  return levels.map((level, code) => {
    // A bin or a month is held by the value of one of its rows.
    const value = isColumn ? level : String(read(column).values[model.sample.rows[codes.indexOf(code)]]);
    return { value: named(levelWords(model, factor!, code)), held: { column, value } };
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
    value: unitsOfExpression(model, expression).value(value),
    held: { column, value: String(value) },
  }));
}

export function effectsBy(analysis: Analysis, focus: Driver, other: Driver): HeldEffects[] {
  return settingsOf(analysis.model, other).map(({ value, held }) => ({
    value,
    effects: effectsOf(focus, analysis.effects([held])).filter(
      ({ response }) => response === focus.effects[0].response,
    ),
  }));
}

/** A slope is told by group, and a two-way difference by the levels of a longer category. */
function asFocus({ factor, effects }: Driver): number {
  if (factor) return factor.levels!.length;
  return effects[0].kind === "binary" ? 2 : 0;
}

/** Each pair of drivers that meet in an interaction, tested over all the terms that they share. */
export function interactionsOf(analysis: Analysis): Interaction[] {
  const { model } = analysis;
  const isCrossed = ({ factors }: Driver["terms"][number]): boolean => factors.length > 1;
  const drivers = analysis.drivers().filter(({ terms }) => terms.some(isCrossed));
  const pairs = drivers.flatMap((first, at) =>
    drivers.slice(at + 1).flatMap((second) => {
      const terms = first.terms.filter((term) => isCrossed(term) && second.terms.includes(term));
      return terms.length > 0 ? [{ terms, pair: [first, second].sort((a, b) => asFocus(a) - asFocus(b)) }] : [];
    }),
  );
  return pairs.slice(0, MOST_INTERACTIONS).map(({ terms, pair: [focus, other] }) => {
    const p = model.fit.precision && jointTest(model, terms).p;
    return { focus, other, p: exists(p) ? p : undefined, byGroup: lazy(() => effectsBy(analysis, focus, other)) };
  });
}
