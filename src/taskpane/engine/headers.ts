import { calendarDate, DAYS_FROM_1900_TO_1904, isoDate, LAST_SERIAL, MONTHS } from "../../core/data/dates";
import type { CellColumn } from "../../core/data/cells";
import { numberLabel } from "../../core/data/reading";
import { SHARE_UNITS, unitsOfFormat } from "../../words/units";

/**
 * A number as a header: `Jan 2025`, `2025-01-06`, `10%`, or nothing where it is shown plainly. Excel's own text would
 * change with the language and the column's width, and a saved model would lose its column.
 */
export function headerText(value: number, display: CellColumn["display"], uses1904Dates: boolean): string {
  if (!display || !(Math.abs(value) <= LAST_SERIAL)) return "";
  if (!display.isDate) return unitsOfFormat(display.numberFormat) === SHARE_UNITS ? `${numberLabel(100 * value)}%` : "";
  const serial = value + (uses1904Dates ? DAYS_FROM_1900_TO_1904 : 0);
  const { year, month, day } = calendarDate(serial);
  const isMonth = day === 1 && !/d/i.test(display.numberFormat);
  return isMonth ? `${MONTHS[month - 1]} ${year}` : isoDate(serial);
}
