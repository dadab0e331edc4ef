// The regression behind a forecast, as a reader can use it. Coming period h is
//   level + h × trend + its seasons + the drivers' coefficients × their values + what carries over.
import type { DesignColumn } from "../../core/formula/coding";
import { spreadOver } from "../../core/numeric/summaries";
import { indices } from "../../core/numeric/vectors";
import { columnsIn, type SeriesRegression } from "./accounts";
import type { Recurrence } from "./calendar";
import type { Measured } from "./project";

export type ForecastCoefficient = Measured &
  ({ kind: "level" | "trend" } | { kind: "season"; name: string } | { kind: "driver"; column: DesignColumn });

/** A longer cycle is shown at this many points. */
const MOST_SEASONS = 12;

interface Parts {
  cycles: Recurrence[];
  times: Float64Array;
  terms: { column: DesignColumn; centre: number }[];
}

export function forecastCoefficientsOf(
  regression: SeriesRegression,
  { cycles, times, terms }: Parts,
  measure: (weights: Float64Array) => Measured,
) {
  const { y, periods, shrunk, free } = regression;
  const columns = columnsIn(regression);
  const weighing = (weightOf: (column: Float64Array) => number) => measure(Float64Array.from(columns, weightOf));
  const ofDriver = (at: number) => weighing((column) => Number(column === free[at + 1]));
  const [trend] = shrunk.at(-1)!.columns;
  const slope = (trend[1] - trend[0]) / (periods[1] - periods[0]);

  // At period 0, with every driver at 0.
  const level = () =>
    weighing((column) => {
      if (column === trend) return trend[0] - slope * periods[0];
      return column === free[0] ? 1 : -(terms[free.indexOf(column) - 1]?.centre ?? 0);
    });

  function seasons(cycle: Recurrence, group: number): ForecastCoefficient[] {
    const lastTurn = indices(y.length).filter((at) => periods[y.length - 1] - periods[at] < Math.floor(cycle.length));
    const shown = spreadOver(lastTurn.length, cycle.name === "year" ? MOST_SEASONS : 2 * MOST_SEASONS);
    return shown.map((place) => ({
      kind: "season",
      name: cycle.season(times[lastTurn[place]]),
      ...weighing((column) => (shrunk[group].columns.includes(column) ? column[lastTurn[place]] : 0)),
    }));
  }

  const all = (): ForecastCoefficient[] => [
    { kind: "level", ...level() },
    { kind: "trend", ...weighing((column) => (column === trend ? slope : 0)) },
    ...terms.map(({ column }, at) => ({ kind: "driver" as const, column, ...ofDriver(at) })),
    ...cycles.flatMap(seasons),
  ];
  return { ofDriver, all };
}
