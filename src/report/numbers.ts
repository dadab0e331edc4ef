// Summaries of long columns, each in one pass and with nothing allocated by row. NaN is skipped.

export function meanOf(count: number, valueAt: (at: number) => number): number {
  let [sum, seen] = [0, 0];
  for (let at = 0; at < count; at++) {
    const value = valueAt(at);
    if (Number.isNaN(value)) continue;
    sum += value;
    seen++;
  }
  return sum / seen;
}

/** The positions of the `most` highest scores, highest first. */
export function highest(count: number, most: number, scoreAt: (at: number) => number): number[] {
  const best: { at: number; score: number }[] = [];
  for (let at = 0; at < count; at++) {
    const score = scoreAt(at);
    if (!(score > (best[most - 1]?.score ?? -Infinity))) continue;
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { at, score });
    best.length = Math.min(best.length, most);
  }
  return best.map(({ at }) => at);
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** At most `most` positions, one from each equal stretch. Their offsets vary, so as not to beat with a cycle in the data. */
export function spreadOver(count: number, most: number): number[] {
  const taken = Math.min(count, most);
  const offset = (at: number): number => (taken < count ? (at * GOLDEN_RATIO) % 1 : 0);
  return [...new Set(Array.from({ length: taken }, (_, at) => Math.floor(((at + offset(at)) * count) / taken)))];
}

const ROWS_FOR_QUANTILES = 20_000;

/** Values of the data at these shares of the way up, judged from a spread of the rows where there are many. */
export function quantilesOf(count: number, valueAt: (at: number) => number, shares: number[]): number[] {
  const values = spreadOver(count, ROWS_FOR_QUANTILES).map(valueAt);
  const sorted = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))]);
}
