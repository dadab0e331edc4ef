import { refuse } from "../../refusal";
import { listed, quote } from "../../text";
import { isNoAndYes } from "../levels";
import type { NumberColumn } from "../table";
import { readLabelColumn } from "./categories";
import type { Survey } from "./survey";

/** Whether a column's only label can mean yes, so that its blanks mean no. */
export const canBeTick = (label: string): boolean => !["1", "true", "yes", "y"].some((yes) => isNoAndYes([label, yes]));

/** A column that is marked where something holds and blank elsewhere, as 1 and 0. `#N/A` stays missing. */
export function readTicks(survey: Survey): NumberColumn {
  const { name, codes, levels, errors } = readLabelColumn(survey);
  if (levels.length > 1 || !levels.every(canBeTick)) {
    refuse(
      "not-ticks",
      `${quote(name)} is read as yes where it is marked and no where it is blank, but it holds ${listed(levels.map(quote))}.`,
      "Mark each yes in one way, and leave the other cells empty.",
      { columns: [name] },
    );
  }
  const values = Float64Array.from(codes, (code) => Number(code >= 0));
  survey.forEachMark((row, code) => {
    if (codes[row] < 0 && survey.text(code) !== "") values[row] = NaN;
  });
  for (const row of survey.skippedRows) values[row] = NaN;
  return { kind: "number", name, values, holds: "numbers", errors };
}
