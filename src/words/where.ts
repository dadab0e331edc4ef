// Which rows a level stands for, as a phrase: `in January`, `in Easter weeks`, `where Region is “West”`.
import { isNoAndYes, yesAmong } from "../core/data/levels";
import { levelCodes } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { isCall } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { zeroAndOne } from "../findings/outcome";
import type { Mover } from "../tables/movers";
import { dateText, periodOf } from "./calendar";
import { named } from "./figures";
import { isOfCalendar, levelWords, nameIn, nameOf } from "./names";

type Leveled = Pick<Mover, "expression" | "factor">;

/** For each side of a yes/no column that marks whole periods, such as a holiday or a new law. */
function markedPeriods(model: Model, { expression, factor }: Leveled): string[] | undefined {
  const period = periodOf(model);
  const yes = !factor ? 1 : isNoAndYes(factor.levels!) ? yesAmong(factor.levels!) : undefined;
  if (!period || yes === undefined || expression.kind !== "column") return undefined;
  const codes = factor ? levelCodes(expression, factor.levels!, model.frame) : evaluate(expression, model.frame);
  const times = [new Set<number>(), new Set<number>()];
  model.sample.rows.forEach((row, at) => times[Number(codes[at] === yes)].add(model.scope.ordering.times![row]));
  const [others, marked] = times.map((set) => [...set].sort((a, b) => a - b));
  if (marked.some((time) => times[0].has(time))) return undefined;
  const name = nameOf(expression);
  const start = dateText(marked[0], period);
  const phrases =
    marked[0] > others.at(-1)!
      ? [`before ${start}`, `from ${start} (${name})`]
      : [`in other ${period}s`, `in ${name} ${period}s`];
  return yes === 1 ? phrases : phrases.reverse();
}

/**
 * For a level's position, or for 0 or 1.
 * @param isNamed The driver has just been named, and can be "it".
 */
export function whereWords(model: Model, driver: Leveled, level: number, isNamed = false): string {
  const { expression, factor } = driver;
  if (factor && isOfCalendar(model, expression)) {
    const words = levelWords(model, factor, level);
    return isCall(expression, "bin") ? words : isCall(expression, "weekday") ? `on ${words}s` : `in ${words}`;
  }
  if (isCall(expression, "blank"))
    return `where ${isNamed ? "it" : nameOf(expression.argument)} is ${level ? "blank" : "known"}`;
  const value = factor ? named(levelWords(model, factor, level)) : zeroAndOne(model, expression)[level];
  return markedPeriods(model, driver)?.[level] ?? `where ${isNamed ? "it" : nameIn(model, expression)} is ${value}`;
}
