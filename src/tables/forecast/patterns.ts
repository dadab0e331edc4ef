// The trend and the seasons of a series, as columns with a choice of priors from "none" to "whatever the data say".
import { dot, tabulate } from "../../core/numeric/vectors";
import type { Shrunk } from "./accounts";
import type { Recurrence } from "./calendar";

/** A variance that leaves a coefficient at 0. */
const NONE = 1e-12;
/** Of a slope, in shocks over the root of the periods seen: at 1 it goes as far as a random walk does by chance. */
const TREND_SPREADS = [NONE, 0.3, 1, 3, 10, 1e4];
/** The variance of a season in shocks, and the power by which it falls off in the quicker waves. */
const SEASONS = [
  [NONE, 0],
  [0.15, 0],
  [0.7, 0],
  [4, 0],
  [40, 0],
  [1e7, 0],
  [0.4, 2],
  [5, 2],
];
/** A shorter cycle is seen so often that its prior matters little. */
const INNER_SEASONS = [
  [0.02, 0],
  [10, 0],
];
/** The slowest waves of a year may have been different at the start, by this variance. They stay as they end. */
const DRIFTS = [NONE, 2];
const DRIFTING_WAVES = 2;
/** Enough to give each week of the year a level of its own. */
const MOST_WAVES = 26;
/** A cycle must come round again to be told from one-off events. */
const LEAST_TURNS = 1.2;
/** Quarters, days, months and weeks. */
const USUAL_LENGTHS = [4, 7, 12, 52];

/** For periods that are only numbered: the usual cycle at which the changes repeat most, if they clearly do. */
export function cyclesIn(y: Float64Array, step: number): Recurrence[] {
  const changes = tabulate(y.length - 1, (i) => y[i + 1] - y[i]);
  const repeats = (lag: number) => dot(changes.subarray(lag), changes) / dot(changes, changes);
  const [length] = USUAL_LENGTHS.filter((lag) => repeats(lag) > 2 / Math.sqrt(y.length)).sort(
    (a, b) => repeats(b) - repeats(a),
  );
  const season = (time: number) => `Period ${1 + ((Math.round(time / step) + length - 1) % length)} of ${length}`;
  return length ? [{ name: "periods", length, turns: (time) => time / step / length, season }] : [];
}

export const cyclesSeen = (cycles: Recurrence[], span: number): Recurrence[] =>
  cycles.filter(({ length }) => length >= 2 && span >= LEAST_TURNS * length);

/** Sines and cosines. All of them together span the same as an indicator for each season. */
function seasons({ length, turns }: Recurrence, times: Float64Array, choices: number[][]): Shrunk {
  const count = Math.min(Math.ceil(Math.floor(length) / 2), MOST_WAVES);
  const waves = Array.from({ length: 2 * count }, (_, at) => ({
    speed: 1 + (at >> 1),
    shape: at % 2 ? Math.sin : Math.cos,
  }));
  const angles = times.map((time) => 2 * Math.PI * (turns(time) % 1));
  return {
    columns: waves.map(({ speed, shape }) => angles.map((angle) => shape(speed * angle))),
    priors: choices.map(([variance, power]) => {
      const shares = waves.map(({ speed }) => speed ** -power);
      const total = shares.reduce((a, b) => a + b);
      return shares.map((share) => (2 * variance * share) / total);
    }),
  };
}

/**
 * The seasons of each cycle, then any drift in them, and the trend last.
 * @param known How many of the rows are the past.
 */
export function patternsOf(cycles: Recurrence[], times: Float64Array, periods: Float64Array, known: number): Shrunk[] {
  const [first, last] = [periods[0], periods[known - 1]];
  const trend = periods.map((period) => (period - (first + last) / 2) / Math.sqrt(last - first));
  const all = cycles.map((cycle, at) => seasons(cycle, times, at === 0 ? SEASONS : INNER_SEASONS));
  const age = periods.map((period) => Math.max(last - period, 0) / (last - first));
  const drifting = all
    .filter((_, at) => cycles[at].name === "year")
    .map(({ columns }) => {
      const slowest = columns.slice(0, 2 * DRIFTING_WAVES).map((wave) => wave.map((value, at) => value * age[at]));
      return { columns: slowest, priors: DRIFTS.map((variance) => slowest.map(() => variance)) };
    });
  return [...all, ...drifting, { columns: [trend], priors: TREND_SPREADS.map((spread) => [spread ** 2]) }];
}
