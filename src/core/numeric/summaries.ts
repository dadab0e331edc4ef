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
  let toBeat = -Infinity;
  for (let at = 0; at < count; at++) {
    const score = scoreAt(at);
    if (!(score > toBeat)) continue;
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { at, score });
    if (best.length > most) best.pop();
    if (best.length === most) toBeat = best[most - 1].score;
  }
  return best.map(({ at }) => at);
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** At most `most` positions, one from each equal stretch. Their offsets vary, so as not to beat with a cycle in the data. */
export function spreadOver(count: number, most: number): number[] {
  const taken = Math.min(count, most);
  const positions: number[] = [];
  for (let stretch = 0; stretch < taken; stretch++) {
    const [start, end] = [Math.floor((stretch * count) / taken), Math.floor(((stretch + 1) * count) / taken)];
    positions.push(start + Math.floor(((stretch * GOLDEN_RATIO) % 1) * (end - start)));
  }
  return positions;
}

const ROWS_FOR_QUANTILES = 10_000;

/** Values of the data at these shares of the way up, judged from a spread of the rows where there are many. */
export function quantilesOf(count: number, valueAt: (at: number) => number, shares: number[]): number[] {
  const values = spreadOver(count, ROWS_FOR_QUANTILES).map(valueAt);
  const sorted = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))]);
}
