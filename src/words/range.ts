import type { ColumnProfile } from "../advice/profile";
import type { NumberSummary } from "../advice/summary";
import { DATE_UNITS, PLAIN_UNITS, unitsOfFormat } from "./units";

/** From a column's least value to its greatest, as the sheet shows them. */
export function rangeText({ kind, numberFormat = "" }: ColumnProfile, { min, max }: NumberSummary): string {
  const units = kind === "date" ? DATE_UNITS : unitsOfFormat(numberFormat);
  // A year has no thousands separator.
  const plain = (value: number) =>
    value.toLocaleString("en-US", {
      ...(Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 }),
      useGrouping: max > 9999,
    });
  const show = units === PLAIN_UNITS ? plain : units.value;
  return min === max ? `Always ${show(min)}` : `${show(min)} to ${show(max)}`;
}
