// Numbers that surveys and older systems write for "not known".
import { lazy } from "../../lazy";
import { counted, listed } from "../../text";
import { meanStep } from "./spacing";
import type { Survey } from "./survey";

const NINES = /^-?9{2,}(?:\.9+)?$/;
/** Written beside the nines for "refused" or "does not apply": 98, 997, 88. */
const NEAR_NINES = /^-?(?:9+[678]|7{2,}|8{2,})$/;
/** With fewer other rows than this, nothing can be called far from them. */
const FEWEST_OTHERS = 5;
/** Beside amounts that reach this, a lone −1 is no small loss. */
const LARGE = 100;

export const looksLikeCode = (value: number): boolean =>
  value === -1 ||
  value === -9 ||
  (Math.abs(value) >= 77 && [NINES, NEAR_NINES].some((shape) => shape.test(String(value))));

/** The range of the ordinary values, and the numbers outside it that look like codes. */
function outliersIn(values: Float64Array): { min: number; max: number; suspects: number[] } {
  let min = Infinity;
  let max = -Infinity;
  const suspects = new Set<number>();
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!(value < min || value > max) || suspects.has(value)) continue;
    if (looksLikeCode(value)) suspects.add(value);
    else [min, max] = [Math.min(min, value), Math.max(max, value)];
  }
  return { min, max, suspects: [...suspects].filter((value) => value < min || value > max) };
}

/** The suspects that cannot be amounts like the others: their size or their sign sets them apart. */
function codesAmong(values: Float64Array): number[] {
  const { min, max, suspects } = outliersIn(values);
  const others = lazy(() => values.filter((value) => value >= min && value <= max));
  const isApart = (code: number) => {
    const isOnlyNegative = code < 0 && min >= 0;
    if (Math.abs(code) < 10)
      return isOnlyNegative && max > 1 && (max >= LARGE || min - code >= 2 * meanStep(others()).step);
    return isOnlyNegative || Math.abs(code) >= (NINES.test(String(code)) ? 2 : 5) * Math.max(-min, max);
  };
  const codes = min < max ? suspects.filter(isApart) : [];
  // One 77 or 98 by itself is an outlier like any other.
  const isChance = (code: number) => NEAR_NINES.test(String(code)) && values.indexOf(code) === values.lastIndexOf(code);
  if (codes.every(isChance) || others().length < FEWEST_OTHERS) return [];
  const arePricePoints = codes.every((code) => code > 0) && others().every((value) => String(value).endsWith("9"));
  return arePricePoints ? [] : codes;
}

/** Refuses numbers that look like codes for "not known", and lie apart from the column's other values. */
export function checkNoCodes(survey: Survey, values: Float64Array): void {
  const codes = survey.answers.keepsCodes ? [] : codesAmong(values);
  if (codes.length === 0) return;
  const row = values.indexOf(codes[0]);
  const rows = counted(values.filter((value) => codes.includes(value)).length, "row");
  const named = listed(codes.map(String), "or");
  survey.refuseRow(
    "missing-code",
    row,
    `is ${named} in ${rows}, first in ${survey.position(row)}, unlike its other values. That looks like a code for "not known".`,
    `Add ${survey.typed("missing", codes.join(", "))} to leave those rows out, or ${survey.typed("missing", "none")} to keep them.`,
    [
      { label: `${named} means not known`, options: { missing: codes.flatMap((code) => survey.answer(code)) } },
      { label: "It is a real value", options: { missing: survey.answer("none") } },
    ],
  );
}
