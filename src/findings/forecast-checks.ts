// What could make a forecast wrong, as far as its own data can show.
import { quantilesOf } from "../core/numeric/summaries";
import type { Recurrence } from "../tables/forecast/calendar";
import type { Backtest, Outlook, PastPeriod } from "../tables/forecast/outlook";
import type { CheckVerdict } from "./checks/check";

export type ForecastFinding = { verdict: CheckVerdict } & (
  | { found: "zeros"; count: number }
  | { found: "ending"; last: PastPeriod }
  | { found: "lacking"; names: string[]; reason: string }
  | { found: "unseen"; cycle: Recurrence }
  | { found: "reach"; span: number }
  | { found: "untried" }
  | { found: "miss"; backtest: Backtest }
  | { found: "ranges"; backtest: Backtest }
  | { found: "outside"; name: string; value: number; min: number; max: number }
);

type ForecastCheck = (outlook: Outlook) => ForecastFinding | undefined;

/** Times the median move from one period to the next: four standard deviations, if moves are normal. */
const FAR_MOVE = 6;
const LEAST_MOVES = 8;
/** A move smaller than this share of the outcome is never worth a warning. */
const SMALL_MOVE = 0.05;
const WORSE_THAN_REPEATING = 1.1;
/** The misses of one origin come in runs, so ranges are doubted only when they miss this much more than they say. */
const EXCESS_MISSES = 0.2;
/** Beyond a driver's past, as a share of its range there. */
const FAR_OUTSIDE = 0.25;

/** Periods that are still to come often add up to 0 on a sheet, and one that is not over yet is too low. */
export const checkEnding: ForecastCheck = ({ past }) => {
  const count = past.length - 1 - past.findLastIndex(({ actual }) => actual !== 0);
  const isNew = count > 0 && count < past.length && past.slice(0, -count).every(({ actual }) => actual > 0);
  if (isNew) return { found: "zeros", count, verdict: "problem" };
  if (past.length <= LEAST_MOVES) return undefined;
  const errors = past.map(({ actual, fitted }) => actual - fitted);
  const moveAt = (at: number) => Math.abs(errors[at + 1] - errors[at]);
  const [usual] = quantilesOf(past.length - 2, moveAt, [0.5]);
  const last = past[past.length - 1];
  const bar = Math.max(FAR_MOVE * usual, SMALL_MOVE * Math.abs(last.fitted));
  // In a series with many jumps, one more is no news.
  const isRare = errors.slice(2).filter((_, at) => moveAt(at) > bar).length <= past.length / 20;
  return { found: "ending", last, verdict: moveAt(past.length - 2) > bar && isRare ? "look" : "fine" };
};

const lacking: ForecastCheck = ({ units }) => {
  const left = units.flatMap(({ name = "", forecast }) => ("reason" in forecast ? { name, ...forecast } : []));
  return left[0] && { found: "lacking", names: left.map(({ name }) => name), reason: left[0].reason, verdict: "look" };
};

const seasons: ForecastCheck = ({ series }) => {
  const unseen = series.flatMap(({ unseenCycles }) => unseenCycles.slice(-1));
  return 2 * unseen.length > series.length ? { found: "unseen", cycle: unseen[0], verdict: "look" } : undefined;
};

const reach: ForecastCheck = ({ series, coming }) => {
  const span = Math.max(...series.map(({ past }) => past.actual.length));
  return { found: "reach", span, verdict: 2 * coming.length > span ? "look" : "fine" };
};

const miss: ForecastCheck = ({ backtest }) => {
  if (!backtest) return { found: "untried", verdict: "look" };
  const isWorse = backtest.miss.forecast > WORSE_THAN_REPEATING * backtest.miss.repeated;
  return { found: "miss", backtest, verdict: isWorse && backtest.miss.repeated > 0 ? "look" : "fine" };
};

const ranges: ForecastCheck = ({ backtest, level }) => {
  if (!backtest) return undefined;
  const { tried, held } = backtest;
  return {
    found: "ranges",
    backtest,
    verdict: tried - held > 1 && held / tried < level - EXCESS_MISSES ? "look" : "fine",
  };
};

const outside: ForecastCheck = ({ series }) =>
  series
    .flatMap(({ inputs }) => inputs)
    .flatMap(({ name, values, seen }): ForecastFinding | [] => {
      if (!seen) return [];
      const slack = FAR_OUTSIDE * (seen.max - seen.min);
      const far = values
        .map(({ value }) => Number(value))
        .find((value) => value < seen.min - slack || value > seen.max + slack);
      return far === undefined ? [] : { found: "outside", name, value: far, ...seen, verdict: "look" };
    })[0];

export const forecastFindings = (outlook: Outlook): ForecastFinding[] =>
  [checkEnding, lacking, seasons, outside, reach, miss, ranges].flatMap((check) => check(outlook) ?? []);
