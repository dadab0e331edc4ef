// A forecast as a whole: all its series together, beside their past and what the same method would have said earlier.
import { remembered } from "../../core/lazy";
import { sum } from "../../core/numeric/vectors";
import type { Forecast } from "./forecast";
import type { Ranged } from "./project";
import type { Trial, UnitForecast } from "./unit";

export interface PastPeriod {
  /** The last is 0. */
  period: number;
  time: number;
  actual: number;
  fitted: number;
}

type Compared = Pick<Trial, "period" | "forecast" | "actual" | "repeated">;

/** The forecast from one earlier origin. */
export interface Rehearsal {
  origin: number;
  periods: Compared[];
}

export interface Backtest {
  /** The periods forecast from each origin. */
  reach: number;
  /** The latest first. */
  rehearsals: Rehearsal[];
  /** The mean absolute error of a period. */
  miss: Record<"forecast" | "repeated", number>;
  /** Of the single series' periods: how many were tried, and how many fell within their range. */
  tried: number;
  held: number;
}

export interface Outlook extends Forecast {
  series: (UnitForecast & { name?: string })[];
  coming: Ranged[];
  total: Ranged;
  /** The periods that every series which had begun by then has a value for. */
  past: PastPeriod[];
  /** The same point of the longest cycle lies this many periods back. */
  lag: number;
  /** What the coming periods are compared with: as few whole cycles earlier as lie in the past. NaN for a gap. */
  earlier: { shift: number; values: number[] };
  backtest?: Backtest;
}

/** Each origin costs a fit of every series. Short forecasts need more of them to be judged on a dozen periods. */
const ORIGINS = { least: 3, most: 6, periods: 12, fits: 60 };

function pastOf(series: UnitForecast[]): PastPeriod[] {
  const sums = new Map<number, PastPeriod & { count: number }>();
  for (const { past } of series) {
    past.periods.forEach((period, at) => {
      const own = remembered(sums, period, () => ({ period, time: past.times[at], actual: 0, fitted: 0, count: 0 }));
      own.actual += past.actual[at];
      own.fitted += past.fitted[at];
      own.count++;
    });
  }
  const begunBy = (period: number): number => series.filter(({ past }) => past.periods[0] <= period).length;
  return [...sums.values()]
    .filter(({ period, count }) => count === begunBy(period))
    .sort((a, b) => a.period - b.period);
}

function addedUp(trials: Trial[]): Compared[] {
  const sums = new Map<number, Compared>();
  for (const trial of trials) {
    const own = remembered(sums, trial.period, () => ({ period: trial.period, forecast: 0, actual: 0, repeated: 0 }));
    for (const part of ["forecast", "actual", "repeated"] as const) own[part] += trial[part];
  }
  return [...sums.values()].sort((a, b) => a.period - b.period);
}

/** No origin lies in the first half of the past, which would judge the method on far less than it now has. */
function backtestOf(series: UnitForecast[], count: number): Backtest | undefined {
  const span = 1 - Math.min(...series.map(({ past }) => past.periods[0]));
  const reach = Math.min(count, Math.floor(span / 3));
  const wanted = Math.min(Math.max(Math.ceil(ORIGINS.periods / reach), ORIGINS.least), ORIGINS.most);
  const length = Math.min(wanted, Math.floor(span / 2 / reach), Math.ceil(ORIGINS.fits / series.length));
  const runs = Array.from({ length }, (_, back) => -(back + 1) * reach)
    .map((origin) => ({ origin, trials: series.flatMap(({ trials }) => trials(origin, reach)) }))
    .filter(({ trials }) => trials.length > 0);
  if (runs.length === 0) return undefined;
  const rehearsals = runs.map(({ origin, trials }) => ({ origin, periods: addedUp(trials) }));
  const [periods, singles] = [rehearsals.flatMap((one) => one.periods), runs.flatMap(({ trials }) => trials)];
  const missOf = (by: "forecast" | "repeated") =>
    sum(periods.map((one) => Math.abs(one[by] - one.actual))) / periods.length;
  return {
    reach,
    rehearsals,
    miss: { forecast: missOf("forecast"), repeated: missOf("repeated") },
    tried: singles.length,
    held: singles.filter(({ lower, actual, upper }) => lower <= actual && actual <= upper).length,
  };
}

export function outlookOf(forecast: Forecast): Outlook {
  const series = forecast.units.flatMap(({ name, forecast: own }) => ("reason" in own ? [] : { ...own, name }));
  const { coming, total } = forecast.all ?? series[0];
  const past = pastOf(series);
  const lag = Math.max(...series.map((one) => one.lag));
  // 365 days are a year too, though their weekdays are not those of 52 weeks before.
  const shift = Math.max(coming.length, lag * Math.ceil((0.99 * coming.length) / lag));
  const values = coming.map((_, at) => past.find(({ period }) => period === at + 1 - shift)?.actual ?? NaN);
  return {
    ...forecast,
    series,
    coming,
    total,
    past,
    lag,
    earlier: { shift, values },
    backtest: backtestOf(series, coming.length),
  };
}

export interface HeldDriver {
  name: string;
  /** The value held, if every series and period has the same. */
  common?: number | string;
  /** In most series it is as a cycle earlier. */
  isRepeated: boolean;
}

/** The drivers that lack a value of their own in some coming period. */
export function heldDrivers({ series, drivers }: Outlook): HeldDriver[] {
  return drivers.flatMap((name) => {
    const held = series
      .flatMap(({ inputs }) => inputs.find((input) => input.name === name)?.values ?? [])
      .filter(({ from }) => from !== "row");
    if (held.length === 0) return [];
    const common = held.every(({ value }) => value === held[0].value) ? held[0].value : undefined;
    return { name, common, isRepeated: 2 * held.filter(({ from }) => from === "repeated").length > held.length };
  });
}
