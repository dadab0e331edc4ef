import { canBeTick } from "../core/data/columns/ticks";
import { LAST_SERIAL, LAST_YEAR } from "../core/data/dates";
import { isNoAndYes } from "../core/data/levels";
import { soundsLikeGroup, soundsLikeKey, soundsLikeSeason, soundsLikeTime } from "./names";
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
  if (distinct >= present) return certain(numbersRows(name, numbers, present) ? "identifier" : "number");
  return distinct <= present / 2 ? adviseCodes(name, numbers, summary) : certain("number");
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

function numbersRows(name: string, { min, max }: NumberSummary, present: number): boolean {
  if (soundsLikeTime(name)) return false;
  return soundsLikeKey(name) || soundsLikeGroup(name) || (present >= 20 && max - min + 1 === present);
}

function adviseCodes(name: string, { min, max }: NumberSummary, { distinct, levels }: Summary): KindAdvice {
  if (soundsLikeSeason(name) && max <= 12) return { kind: "category", mayBeCodes: true };
  if (soundsLikeTime(name)) return { kind: "number", mayBeCodes: distinct <= 30 };
  if (soundsLikeKey(name) || soundsLikeGroup(name)) return { kind: "category", mayBeCodes: true };
  // 101 to 140 and 1 to 5 could be either; 0 to 9 is a count, and 18 to 64 an amount.
  const isRun = max - min + 1 <= 1.25 * distinct;
  // Heights of 150 to 200 thin out at the ends, but every store has about as many rows.
  const counts = levels.map(({ count }) => count);
  const isEven = counts.length > 2 && Math.max(...counts) <= 1.25 * Math.min(...counts);
  return {
    kind: isRun && min >= 100 && isEven ? "category" : "number",
    mayBeCodes: isRun && (min >= 100 || min === 1),
  };
}
