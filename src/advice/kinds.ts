import { canBeTick } from "../core/data/columns/ticks";
import { LAST_SERIAL, LAST_YEAR } from "../core/data/dates";
import { isNoAndYes } from "../core/data/levels";
import { soundsLikeKey, soundsLikeLabel, soundsLikeSeason, soundsLikeTime } from "./names";
import type { NumberSummary, Summary } from "./summary";

export const COLUMN_KINDS = ["number", "category", "date", "yesNo", "identifier"] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

export interface KindAdvice {
  kind: ColumnKind;
  /** Repeated whole numbers that could be amounts or labels, so the analyst is asked. */
  mayBeCodes: boolean;
}

export function adviseKind(name: string, summary: Summary): KindAdvice {
  const { numbers, distinct, present } = summary;
  const certain = (kind: ColumnKind) => ({ kind, mayBeCodes: false });
  if (isYesNo(summary)) return certain("yesNo");
  if (!numbers) return certain(isMostlyUnique(summary) ? "identifier" : "category");
  if (numbers.holds === "dates") return certain("date");
  if (!numbers.isWhole || distinct < 2) return certain("number");
  if (distinct <= present / 2) return adviseCodes(name, numbers, summary);
  return certain(namesRows(name, numbers, summary) ? "identifier" : "number");
}

/** One mark, such as x, and blanks. */
export const holdsTicks = ({ distinct, levels, missing }: Summary & { missing: number }): boolean =>
  distinct === 1 && missing > 0 && canBeTick(levels[0].name);

/** The kinds that the analyst can choose among for what the column holds. */
export function possibleKinds(column: Summary & { missing: number }): ColumnKind[] {
  const { numbers, distinct, levels, isText } = column;
  const isPossible = {
    number: numbers ? !isText : levels.some(({ name }) => /\d/.test(name)),
    category: true,
    date: numbers !== undefined && numbers.min > LAST_YEAR && numbers.max <= LAST_SERIAL,
    yesNo: distinct === 2 || holdsTicks(column),
    identifier: true,
  };
  return COLUMN_KINDS.filter((kind) => isPossible[kind]);
}

const isYesNo = ({ levels }: Summary): boolean => isNoAndYes(levels.map(({ name }) => name));

/** A list of names may hold a few namesakes. */
const isMostlyUnique = ({ distinct, present }: Summary): boolean =>
  (distinct === present && present > 2) || (distinct > 20 && distinct > 0.8 * present);

/** The marks of whole numbers that were handed out and not measured. */
function marksOf({ min, max, quartiles, isInBlocks }: NumberSummary, distinct: number) {
  const isRun = max - min + 1 <= 1.25 * distinct;
  // Amounts thin out at the ends, so that their middle half covers far less than half of their range.
  const isFlat = quartiles[2] - quartiles[0] >= 0.4 * (max - min);
  const isOneWidth = min >= 100 && String(min).length === String(max).length;
  return { isRun, isFlat, hasAny: isRun || isFlat || isOneWidth || isInBlocks };
}

/** For whole numbers that seldom repeat. Six-digit revenues and account numbers differ only in their headers. */
function namesRows(name: string, numbers: NumberSummary, { distinct, present }: Summary): boolean {
  if (soundsLikeTime(name)) return false;
  const { min, max, isInBlocks } = numbers;
  if (distinct >= present) {
    // Amounts that lay this close together would have some ties.
    const countsRows = present >= 20 && max - min < 1.75 * present;
    if (countsRows || (isInBlocks && min >= 10_000) || soundsLikeKey(name)) return true;
  }
  return soundsLikeLabel(name) && marksOf(numbers, distinct).hasAny;
}

/** For whole numbers that repeat. */
function adviseCodes(name: string, numbers: NumberSummary, { distinct, levels }: Summary): KindAdvice {
  const { min, max } = numbers;
  if (soundsLikeSeason(name) && max <= 12) return { kind: "category", mayBeCodes: true };
  if (soundsLikeTime(name)) return { kind: "number", mayBeCodes: distinct <= 30 };
  const { isRun, isFlat, hasAny } = marksOf(numbers, distinct);
  if (soundsLikeLabel(name)) return { kind: distinct <= 20 || hasAny ? "category" : "number", mayBeCodes: true };
  // 101 to 140 and 1 to 5 could be either; 0 to 9 is a count, 18 to 64 an amount, and 1950 to 2010 are years.
  const areYears = min >= 1800 && max <= 2100;
  const mayBeCodes = isRun && (min === 1 || min >= 100) && !areYears && (isFlat || distinct <= 7);
  // Every store has about as many rows, and so has each of a few offers on trial. A rating has five steps or more.
  const counts = levels.map(({ count }) => count);
  const isEven = counts.length > 2 && Math.max(...counts) <= 1.25 * Math.min(...counts);
  return { kind: mayBeCodes && isEven && (min >= 100 || distinct <= 4) ? "category" : "number", mayBeCodes };
}
