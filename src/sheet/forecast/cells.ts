// How a forecast's periods and amounts are shown.
import { mean } from "../../core/numeric/vectors";
import type { OutlookWords } from "../../words/outlook";
import { PLAIN_UNITS, SHARE_UNITS, unitsOf } from "../../words/units";
import type { TimeChart } from "../charts/lines";
import { type Cell, figure, text } from "../layout/cells";

export function amountFormat({ outlook, units, perPeriod }: OutlookWords): string {
  const sizes = Float64Array.from(
    [...outlook.past.slice(-1).map(({ actual }) => actual), ...outlook.coming.map(({ forecast }) => forecast)],
    Math.abs,
  );
  return units.format(perPeriod * mean(sizes));
}

/** A day or a week is a date that the sheet can work with. */
export function periodCell({ outlook: { spacing, label } }: OutlookWords, time: number, dateOffset: number): Cell {
  if (spacing !== "day" && spacing !== "week") return text(String(label(time)));
  return {
    value: time - dateOffset,
    style: { numberFormat: `${spacing === "day" ? "ddd " : ""}d mmm yyyy`, align: "left" },
  };
}

export function axisOf(
  { outlook, units }: OutlookWords,
  times: number[],
  dateOffset: number,
): Pick<TimeChart, "periods" | "isShare"> {
  const isDated = ["day", "week", "month"].includes(outlook.spacing);
  return {
    periods: isDated ? { dates: times, dateOffset } : { labels: times.map(outlook.label) },
    isShare: units === SHARE_UNITS,
  };
}

/** A whole number keeps the General format, which also shows the decimals of one that is typed over it. */
export function driverCell({ table }: OutlookWords, name: string, value: number | string): Cell {
  if (typeof value === "string") return text(value);
  const units = unitsOf(table, name);
  return units === PLAIN_UNITS && Number.isInteger(value) && Math.abs(value) < 1000
    ? { value }
    : figure(value, units.format);
}
