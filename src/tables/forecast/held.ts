// What stands for a driver in the coming periods that have no value for it.
import { mean, range, sum, tabulate } from "../../core/numeric/vectors";

function commonest(codes: Float64Array): number {
  const counts = new Map<number, number>();
  for (const code of codes) counts.set(code, (counts.get(code) ?? 0) + 1);
  return [...counts].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

/** With no more digits than tell it from the other values, so that it can be stated as it is. */
function roundedMean(values: Float64Array): number {
  const { min, max } = range(values);
  const decimals = Math.min(Math.max(1 - Math.floor(Math.log10(max - min)), 0), 100);
  return min === max ? min : Number(mean(values).toFixed(decimals));
}

/** Without a cycle, what is usual is judged on this many periods. */
const RECENT = 12;

/**
 * A list price stays where it last was, spending comes and goes, and the weather comes round. So it is the latest value,
 * the usual one of late, or those of a cycle earlier: whichever would have been nearest to the driver's own past. A
 * category that comes and goes has no average, and keeps its share by being repeated.
 * @param lag The periods in a cycle, or 1.
 */
export function heldValue(
  past: Float64Array,
  coming: Float64Array,
  lag: number,
  isNumber: boolean,
): number | "repeated" {
  const values = past.filter((value) => !Number.isNaN(value));
  if (values.length === 0) return NaN;
  const latest = coming.findLast((value) => !Number.isNaN(value)) ?? values[values.length - 1];
  const width = lag > 1 ? lag : Math.min(RECENT, values.length >> 1);
  if (width < 2 || width >= values.length) return latest;
  const usualAt = (end: number) => (isNumber ? roundedMean : commonest)(values.subarray(end - width, end));
  /** From each origin, over half a cycle. */
  const miss = (guessFrom: (origin: number) => (at: number) => number): number =>
    sum(
      tabulate(values.length - width, (before) => {
        const origin = width + before;
        const guess = guessFrom(origin);
        const later = values.subarray(origin, origin + Math.ceil(width / 2));
        return sum(
          later.map((value, at) =>
            isNumber ? Math.abs(value - guess(origin + at)) : Number(value !== guess(origin + at)),
          ),
        );
      }),
    );
  const always = (value: number) => () => value;
  const ofLatest = miss((origin) => always(values[origin - 1]));
  const ofUsual = miss((origin) => always(usualAt(origin)));
  const ofRepeated = lag > 1 ? miss(() => (at) => values[at - lag]) : Infinity;
  if (ofLatest <= Math.min(ofUsual, ofRepeated)) return latest;
  return ofRepeated < ofUsual || (!isNumber && lag > 1) ? "repeated" : usualAt(values.length);
}
