import { isoDate } from "../core/data/dates";
import type { CategoryColumn, Column, NumberColumn } from "../core/data/table";
import { mean } from "../core/numeric/vectors";

interface Level {
  name: string;
  count: number;
}

export interface NumberSummary {
  holds: NumberColumn["holds"];
  min: number;
  max: number;
  isWhole: boolean;
  quartiles: [number, number, number];
  /** Counts in equal steps from `min` to `max`. */
  histogram: number[];
  /** Neighbouring values lie far closer than their range would have them, as do numbers that were issued in blocks. */
  isInBlocks: boolean;
  /** Far more rows sit at this end than at any one value between the ends. */
  pilesAtMin: boolean;
  pilesAtMax: boolean;
}

/** What a column holds, small enough to leave the worker. */
export interface Summary {
  present: number;
  /** Infinity when there are too many to be worth counting. */
  distinct: number;
  /** In their natural order. Of very many, only the commonest. */
  levels: Level[];
  isText?: boolean;
  /** Absent for text, unless it spells dates. */
  numbers?: NumberSummary;
}

const MOST_LEVELS = 500;
const MOST_CODES = 100_000;
const MOST_BARS = 16;
const SAMPLE_SIZE = 20_000;

export const summarise = (column: Column): Summary =>
  column.kind === "category" ? summariseText(column) : summariseNumbers(column);

export const commonestFirst = (levels: Level[]): Level[] => [...levels].sort((a, b) => b.count - a.count);

function summariseText({ codes, levels: names }: CategoryColumn): Summary {
  const counts = new Int32Array(names.length);
  for (const code of codes) if (code >= 0) counts[code]++;
  const levels = names.map((name, code) => ({ name, count: counts[code] })).filter(({ count }) => count > 0);
  const kept = new Set(commonestFirst(levels).slice(0, MOST_LEVELS));
  return {
    present: counts.reduce((sum, count) => sum + count, 0),
    distinct: levels.length,
    isText: true,
    levels: levels.filter((level) => kept.has(level)),
  };
}

function summariseNumbers({ values, holds }: NumberColumn): Summary {
  const { present, min, max, isWhole } = extentOf(values);
  if (present === 0) return { present, distinct: 0, levels: [] };
  const counts = tally(values, isWhole || holds === "dates" ? MOST_CODES : MOST_LEVELS);
  const sample = sortedSample(values, present);
  const quantile = (share: number) => sample[Math.floor(share * (sample.length - 1))];
  const most = Math.min(MOST_BARS, Math.ceil(2 * Math.sqrt(present)));
  // Bars that took two whole numbers and three by turns would show a comb that is not in the data.
  const width = isWhole ? Math.ceil((max - min + 1) / most) : (max - min) / most;
  const bars = isWhole ? Math.ceil((max - min + 1) / width) : most;
  const listed = counts && counts.size <= MOST_LEVELS ? [...counts].sort(([a], [b]) => a - b) : [];
  return {
    present,
    distinct: counts?.size ?? Infinity,
    levels: listed.map(([value, count]) => ({ name: levelName(value, holds), count })),
    numbers: {
      holds,
      min,
      max,
      isWhole,
      quartiles: [quantile(0.25), quantile(0.5), quantile(0.75)],
      histogram: histogramOf(values, min, width, bars),
      isInBlocks: isWhole && isInBlocks(sample),
      ...pilesOf(sample),
    },
  };
}

function levelName(value: number, holds: NumberColumn["holds"]): string {
  if (holds === "booleans") return value ? "TRUE" : "FALSE";
  return holds === "dates" ? isoDate(value) : String(value);
}

function extentOf(values: Float64Array) {
  let [present, min, max, isWhole] = [0, Infinity, -Infinity, true];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    present++;
    if (value < min) min = value;
    if (value > max) max = value;
    isWhole &&= Number.isInteger(value);
  }
  return { present, min, max, isWhole };
}

/** How often each value occurs; undefined once there are more than `most`. */
function tally(values: Float64Array, most: number): Map<number, number> | undefined {
  const counts = new Map<number, number>();
  for (let row = 0; row < values.length && counts.size <= most; row++) {
    if (!Number.isNaN(values[row])) counts.set(values[row], (counts.get(values[row]) ?? 0) + 1);
  }
  return counts.size <= most ? counts : undefined;
}

/** Every value of a small column, and evenly spread ones of a large one. */
function sortedSample(values: Float64Array, present: number): Float64Array {
  const sample = new Float64Array(Math.min(present, SAMPLE_SIZE));
  let [seen, taken] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row]) && seen++ * sample.length >= taken * present) sample[taken++] = values[row];
  }
  return sample.subarray(0, taken).sort();
}

function histogramOf(values: Float64Array, min: number, width: number, bars: number): number[] {
  const counts = new Int32Array(bars);
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row])) counts[Math.min(bars - 1, Math.floor((values[row] - min) / width || 0))]++;
  }
  return [...counts];
}

/** In the middle half of a smooth spread the median step is about 0.7 of the mean step. */
function isInBlocks(sorted: Float64Array): boolean {
  const middle = sorted.subarray(sorted.length >> 2, sorted.length - (sorted.length >> 2));
  const steps = middle.subarray(1).map((value, at) => value - middle[at]);
  const rises = steps.filter((step) => step > 0).sort();
  return rises.length >= 10 && rises[rises.length >> 1] < mean(rises) / 50;
}

/** A pile is a twentieth of the rows, and three times the commonest of at least twenty values between the ends. */
function pilesOf(sorted: Float64Array): Pick<NumberSummary, "pilesAtMin" | "pilesAtMax"> {
  const runs: number[] = [];
  sorted.forEach((value, at) => (value === sorted[at - 1] ? runs[runs.length - 1]++ : runs.push(1)));
  const inner = runs.slice(1, -1);
  const commonest = inner.reduce((most, run) => Math.max(most, run), 0);
  const isPile = (run: number) => inner.length >= 20 && run >= Math.max(5, sorted.length / 20, 3 * commonest);
  return { pilesAtMin: isPile(runs[0]), pilesAtMax: isPile(runs[runs.length - 1]) };
}
