import type { SkippedColumn, SkipReason } from "./request";
import { listed } from "../core/text";

const REASONS: Record<SkipReason, (of: string[]) => string> = {
  doubt: () => "A question about its cells needs an answer.",
  unanswered: () => "A question about its cells was not answered.",
  empty: () => "No row has a value.",
  ticks: () => "One mark and blanks, which may mean yes and no.",
  constant: () => "The same in every row.",
  identifier: () => "Names the rows, and so explains nothing.",
  gaps: () => "Missing in more than a fifth of the rows, which would be lost.",
  manyLevels: () => "Too many categories to measure each.",
  unit: () => "Would hide every driver that stays the same within it.",
  weak: () => "Adds little beside the others.",
  repeats: (of) => `Repeats what is in ${listed(of)}.`,
};

export const whySkipped = ({ reason, of = [] }: SkippedColumn): string => REASONS[reason](of);

/** The columns that were left out, gathered under each reason. */
export function skippedByReason(skipped: SkippedColumn[]): { why: string; names: string[] }[] {
  const groups = new Map<string, string[]>();
  for (const column of skipped) {
    const why = whySkipped(column);
    groups.set(why, [...(groups.get(why) ?? []), column.name]);
  }
  return [...groups].map(([why, names]) => ({ why, names }));
}
