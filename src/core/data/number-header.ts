// Headers that are numbers. The pane sees `Jan-25` or `10%` where a function sees 45658 or 0.1.
import type { DataOptions } from "../options/options";
import { calendarDate, DAYS_FROM_1900_TO_1904 } from "./dates";
import { asShown, readMark } from "./reading";

/** Whether a name is this number in any of its guises. A month stands for each of its days. */
export function spellsHeader(name: string, header: number, { dates }: DataOptions): boolean {
  if (Number.isNaN(header)) return false;
  const { kind, values } = readMark(name.replace(/^([a-z]+)[- ](\d\d)$/i, "$1 20$2"));
  const serial = header + (dates?.includes("1904") ? DAYS_FROM_1900_TO_1904 : 0);
  if (kind === "period") return values[0] === serial - calendarDate(serial).day + 1;
  return values.some((value) => asShown(value) === asShown(kind === "date" ? serial : header));
}
