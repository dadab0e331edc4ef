// The forecast of one series, and what the same method would have said from earlier origins.
import type { DesignColumn } from "../../core/formula/coding";
import { lazy } from "../../core/lazy";
import { gather, gatherCodes } from "../../core/numeric/vectors";
import { attempt, refuse } from "../../core/refusal";
import { counted } from "../../core/text";
import type { Recurrence } from "./calendar";
import { type DriverInput, driverColumns, type UnitRows } from "./drivers";
import { cyclesSeen, patternsOf } from "./patterns";
import { project, type Ranged } from "./project";

/** A period that has passed, as it was forecast from an origin before it with the drivers' true values. */
export interface Trial extends Ranged {
  time: number;
  actual: number;
  /** The value a whole cycle earlier, such as last year's. Without a cycle, the last one before the origin. */
  repeated: number;
}

export interface UnitForecast {
  coming: Ranged[];
  total: Ranged;
  /** The rows that it rests on. `fitted` is by trend, seasons and drivers alone. */
  past: { times: Float64Array; actual: Float64Array; fitted: Float64Array };
  cycles: Recurrence["name"][];
  /**
   * If a driver's column is x in place of `coming` in a period, that period's forecast and range gain
   * estimate × (x − coming), or when `isLogged` are multiplied by e to that power.
   */
  drivers: { column: DesignColumn; coming: Float64Array; estimate: number; standardError: number }[];
  isLogged: boolean;
  inputs: DriverInput[];
  /** As far ahead as the forecast goes, from each origin that the past has room for: the latest first. */
  backtest(): Trial[][];
}

export interface Method {
  drivers: Parameters<typeof driverColumns>[0];
  /** By table row. */
  outcome: Float64Array;
  cyclesOf(y: Float64Array): Recurrence[];
  level: number;
  mustLog: boolean;
}

const LEAST_SPARE_ROWS = 3;
const ORIGINS = 3;
/** Seasons and trends change, so older rows are left out: those beyond this many cycles, or this many periods. */
const MEMORY = { cycles: 10, least: 60, most: 1500 };

function recent({ known, periods }: UnitRows, [longest]: Recurrence[]): Int32Array {
  const reach = longest?.length >= 2 ? Math.max(MEMORY.cycles * longest.length, MEMORY.least) : Infinity;
  return known.filter((at) => periods[known.at(-1)!] - periods[at] < Math.min(reach, MEMORY.most));
}

function trialsFrom(method: Method, unit: UnitRows, origin: number, cycle?: Recurrence): Trial[] {
  const { rows, periods, times } = unit;
  const known = unit.known.filter((at) => periods[at] <= origin);
  const coming = unit.known.filter((at) => periods[at] > origin && periods[at] <= origin + unit.coming.length);
  const made = coming.length > 0 && attempt(() => forecastUnit(method, { ...unit, known, coming })).value;
  if (!made) return [];
  const lag = Math.round(cycle?.length ?? 1);
  return Array.from(coming, (at, h) => {
    const like = known.findLast((earlier) => (periods[at] - periods[earlier]) % lag === 0) ?? known.at(-1)!;
    return {
      ...made.coming[h],
      time: times[at],
      actual: method.outcome[rows[at]],
      repeated: method.outcome[rows[like]],
    };
  });
}

export function forecastUnit(method: Method, whole: UnitRows): UnitForecast {
  const outcomeAt = (positions: Int32Array) => gather(method.outcome, gatherCodes(whole.rows, positions));
  const checkEnough = ({ length }: Int32Array, coefficients: number) => {
    const least = coefficients + LEAST_SPARE_ROWS;
    if (length >= least) return;
    refuse(
      "too-few-rows",
      `This forecast needs ${least} past periods, and has ${counted(length, "usable one")}.`,
      "Give it a longer series.",
    );
  };
  checkEnough(whole.known, 1);
  const possible = method.cyclesOf(outcomeAt(whole.known));
  const unit = { ...whole, known: recent(whole, possible) };
  const { known, coming } = unit;
  checkEnough(known, 1 + method.drivers.terms.length);
  const { free, terms, inputs } = driverColumns(method.drivers, unit);
  checkEnough(known, free.length);

  const [times, periods] = [unit.times, unit.periods].map((all) => gather(all, Int32Array.of(...known, ...coming)));
  const cycles = cyclesSeen(possible, periods[known.length - 1] - periods[0] + 1);
  const y = outcomeAt(known);
  const shrunk = patternsOf(cycles, times, periods, known.length);
  const { fitted, coefficients, ...projection } = project({ y, periods, shrunk, free }, method.level, method.mustLog);
  const originAt = (back: number) => unit.periods[coming[0]] - 1 - (back + 1) * coming.length;
  // Among days, last year is the same weekday 52 weeks before.
  const repeated =
    cycles.length > 1
      ? { ...cycles[0], length: cycles[1].length * Math.floor(cycles[0].length / cycles[1].length) }
      : cycles.at(0);
  return {
    ...projection,
    past: { times: times.subarray(0, y.length), actual: y, fitted },
    cycles: cycles.map(({ name }) => name),
    drivers: terms.map((term, at) => ({ ...term, ...coefficients[at + 1] })),
    inputs,
    backtest: lazy(() =>
      Array.from({ length: ORIGINS }, (_, back) => trialsFrom(method, whole, originAt(back), repeated)).filter(
        ({ length }) => length > 0,
      ),
    ),
  };
}
