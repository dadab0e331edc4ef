import { fold } from "../text";
import { bandPositions } from "./bands";
import { monthIndex, weekdayIndex } from "./dates";
import { narrowed, readMark } from "./reading";

/** The level of a blank that is kept. */
export const BLANK = "(blank)";

const NATURAL_FIRSTS = new Set(["no", "before", "pre", "control"]);

/** Texts with the same key are one level: case, spaces, wide letters and a full stop after a word do not matter. */
export const levelKey = (text: string): string => fold(narrowed(text)).replace(/(\p{L})\.$/u, "$1");

/** The number, date or truth value that a level spells; NaN for other text. */
function valueOf(level: string): number {
  const { kind, values } = readMark(level);
  const [first, second] = values;
  if (kind === "date" && first !== second && !Number.isNaN(first + second)) return NaN;
  return Number.isNaN(first) ? second : first;
}

/** The calendar's position for each level, if most of them name months or most name weekdays; NaN for the others. */
function calendarPositions(levels: readonly string[]): number[] | undefined {
  const MOST_LEVELS = 60;
  if (levels.length > MOST_LEVELS) return undefined;
  return [monthIndex, weekdayIndex]
    .map((indexOf) => levels.map((level) => (indexOf(level) < 0 ? NaN : indexOf(level))))
    .find((positions) => 2 * positions.filter((position) => position >= 0).length > levels.length);
}

const compare = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

/**
 * The positions of `levels` in their natural order: No, Before, Pre and Control; then numbers and dates by value, month
 * and weekday names by the calendar, or bands from the lowest up; then other text. Text is compared by code point,
 * without case or accents, since a collator would order it differently on different machines.
 */
export function naturalOrder(levels: readonly string[]): number[] {
  const folded = levels.map(levelKey);
  const bare = folded.map((text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, ""));
  const plain = calendarPositions(levels) ?? levels.map(valueOf);
  const values = (plain.some(Number.isNaN) && bandPositions(folded)) || plain;
  const rank = values.map((value, at) =>
    NATURAL_FIRSTS.has(folded[at]) ? -Infinity : Number.isNaN(value) ? Infinity : value,
  );
  return levels
    .map((_, at) => at)
    .sort((a, b) => compare(rank[a], rank[b]) || compare(bare[a], bare[b]) || compare(folded[a], folded[b]));
}

/** Whether the first of these sorted levels is first by its meaning, and not merely by the alphabet. */
export function hasNaturalFirst(levels: readonly string[]): boolean {
  if (levels.length === 0) return false;
  const isValue = (level: string) => !Number.isNaN(valueOf(level));
  return NATURAL_FIRSTS.has(levelKey(levels[0])) || calendarPositions(levels) !== undefined || levels.every(isValue);
}

/** Pairs of answers, as levels are compared. A lone Y is a yes only beside an N: beside X it is a name. */
const NO_AND_YES = [
  ["0", "1"],
  ["false", "true"],
  ["no", "yes"],
  ["n", "y"],
];
const PLAIN_YES = ["1", "true", "yes"];

/** Whether two levels are a no and a yes, in either order. */
export const isNoAndYes = (levels: readonly string[]): boolean =>
  levels.length === 2 && NO_AND_YES.some((pair) => pair.every((answer) => levels.map(levelKey).includes(answer)));

/** The position of the one of two levels that means yes, if their spelling says so. */
export const yesAmong = (levels: readonly string[]): number | undefined =>
  [...PLAIN_YES, ...(isNoAndYes(levels) ? ["y"] : [])].map((yes) => findLevel(levels, yes)).find((at) => at >= 0);

const indexes = new WeakMap<readonly string[], Map<string | number, number>>();

/** By spelling, and by value where only one level has that value. */
function indexOfLevels(levels: readonly string[]): Map<string | number, number> {
  const index = new Map<string | number, number>();
  levels.forEach((level, at) => {
    const value = valueOf(level);
    index.set(levelKey(level), at);
    if (!Number.isNaN(value)) index.set(value, index.has(value) ? -1 : at);
  });
  return index;
}

/** The level that the user means, or -1. Case and spaces do not matter, `1.0` finds `1`, and a date finds its serial. */
export function findLevel(levels: readonly string[], typed: string): number {
  let index = indexes.get(levels);
  if (!index) indexes.set(levels, (index = indexOfLevels(levels)));
  return index.get(levelKey(typed)) ?? index.get(valueOf(typed)) ?? -1;
}
