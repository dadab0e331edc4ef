// The forecast of one series, and what the same method would have said from earlier origins.
import type { DesignColumn } from "../../core/formula/coding";
import { gather, gatherCodes } from "../../core/numeric/vectors";
import { attempt, refuse } from "../../core/refusal";
import { counted } from "../../core/text";
import type { Recurrence } from "./calendar";
import { forecastCoefficientsOf, type ForecastCoefficient } from "./coefficients";
import { type DriverInput, unitDrivers, type UnitRows } from "./drivers";
import { cyclesSeen, patternsOf } from "./patterns";
import { project, type Projection, type Ranged } from "./project";

/** A period that has passed, as it was forecast from an origin before it with the drivers' true values. */
export interface Trial extends Ranged {
  period: number;
  actual: number;
  /** The value a whole cycle earlier, such as last year's. Without a cycle, the last one before the origin. */
  repeated: number;
}

export interface UnitForecast extends Pick<Projection, "coming" | "total" | "isLogged" | "carryOver"> {
  /** The rows that it rests on, the table's last period being 0. `fitted` is by trend, seasons and drivers alone. */
  past: { times: Float64Array; periods: Float64Array; actual: Float64Array; fitted: Float64Array };
  /** The coming periods in the same way, and so without what carries over. */
  pattern: Float64Array;
  /** Those that the past is long enough to show, and those that it is not. */
  cycles: Recurrence[];
  unseenCycles: Recurrence[];
  /** How many periods back the same point of the longest cycle lies; 1 without any. */
  lag: number;
  /** How many usable rows lie further back than it looks. */
  tooOld: number;
  /**
   * If a driver's column is x in place of `coming` in a period, that period's forecast and range gain
   * estimate × (x − coming), or when `isLogged` are multiplied by e to that power.
   */
  drivers: { column: DesignColumn; coming: Float64Array; estimate: number }[];
  inputs: DriverInput[];
  coefficients(): ForecastCoefficient[];
  /** The periods after `origin`, as the rows up to it would have forecast them. None if those are too few. */
  trials(origin: number, reach: number): Trial[];
}

export interface Method {
  drivers: Parameters<typeof unitDrivers>[0];
  /** By table row. */
  outcome: Float64Array;
  cyclesOf(y: Float64Array): Recurrence[];
  level: number;
  mustLog: boolean;
}

const LEAST_SPARE_ROWS = 3;
/** Seasons and trends change, so older rows are left out: those beyond this many cycles, or this many periods. */
const MEMORY = { cycles: 10, least: 60, most: 1500 };

function recent({ known, periods }: UnitRows, [longest]: Recurrence[]): Int32Array {
  const reach = longest?.length >= 2 ? Math.max(MEMORY.cycles * longest.length, MEMORY.least) : Infinity;
  return known.filter((at) => periods[known.at(-1)!] - periods[at] < Math.min(reach, MEMORY.most));
}

/** Among days, last year is the same weekday 52 weeks before. */
const lagOf = ([longest, inner]: Recurrence[]): number =>
  Math.round(inner ? inner.length * Math.floor(longest.length / inner.length) : (longest?.length ?? 1));

function trialsFrom(method: Method, unit: UnitRows, origin: number, reach: number, lag: number): Trial[] {
  const { rows, periods } = unit;
  const known = unit.known.filter((at) => periods[at] <= origin);
  const coming = unit.known.filter((at) => periods[at] > origin && periods[at] <= origin + reach);
  const made =
    coming.length > 0 && attempt(() => forecastUnit(method, { ...unit, known, coming, isRehearsal: true })).value;
  if (!made) return [];
  return Array.from(coming, (at, h) => {
    const like = known.findLast((earlier) => (periods[at] - periods[earlier]) % lag === 0) ?? known.at(-1)!;
    return {
      ...made.coming[h],
      period: periods[at],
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
  const [times, periods] = [unit.times, unit.periods].map((all) => gather(all, Int32Array.of(...known, ...coming)));
  const cycles = cyclesSeen(possible, periods[known.length - 1] - periods[0] + 1);
  const lag = lagOf(cycles);
  const { free, terms, inputs } = unitDrivers(method.drivers, unit, lag);
  checkEnough(known, free.length);

  const y = outcomeAt(known);
  const regression = { y, periods, shrunk: patternsOf(cycles, times, periods, known.length), free };
  const { fitted, measure, ...projection } = project(regression, method.level, method.mustLog);
  const coefficients = forecastCoefficientsOf(regression, { cycles, times, terms }, measure);
  const pastOf = (values: Float64Array) => values.subarray(0, y.length);
  return {
    ...projection,
    past: { times: pastOf(times), periods: pastOf(periods), actual: y, fitted: pastOf(fitted) },
    pattern: fitted.subarray(y.length),
    cycles,
    unseenCycles: possible.filter((cycle) => cycle.length >= 2 && !cycles.includes(cycle)),
    lag,
    tooOld: whole.known.length - known.length,
    drivers: terms.map((term, at) => ({ ...term, estimate: coefficients.ofDriver(at).estimate })),
    inputs,
    coefficients: coefficients.all,
    trials: (origin, reach) => trialsFrom(method, whole, origin, reach, lag),
  };
}
