// Last rows such as Max, Median and Std dev.
import { fold } from "../../text";
import { isLabel, readingAt, textAt, type Series } from "../series";
import { FEWEST_ROWS, isRounded } from "./tally";

/** What a row with some label may hold, given the sorted numbers above it. */
type Statistic = (sorted: Float64Array) => number[];

const meanOf = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Of a sample, and of a population. */
const variances: Statistic = (values) => {
  const mean = meanOf(values);
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return [squares / (values.length - 1), squares / values.length];
};

const quartiles: Statistic = (sorted) =>
  [1, 2, 3].map((quarter) => {
    const at = ((sorted.length - 1) * quarter) / 4;
    return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
  });

const WORDS: [string, Statistic][] = [
  ["m[aá]x(?:imum|imo)?|highest|largest|最大值?", (sorted) => [sorted[sorted.length - 1]]],
  ["m[ií]n(?:imum|imo)?|lowest|smallest|最小值?", (sorted) => [sorted[0]]],
  ["m[eé]diaa?n[ae]?|中位数|中央値", (sorted) => [quartiles(sorted)[1]]],
  ["(?:\\S+ )?(?:quartile|percentile)|[257][05]%|q[13]", quartiles],
  ["mean|average|avg", (sorted) => [meanOf(sorted)]],
  [
    "s\\.?d|std|st(?:d|andard)?\\.? ?dev(?:iation)?|stabw|standardabweichung|[eé]cart[- ]type|desviaci[oó]n|标准差",
    (sorted) => variances(sorted).map(Math.sqrt),
  ],
  ["s\\.?e|st(?:d|andard)\\.? ?err(?:or)?", (sorted) => [Math.sqrt(variances(sorted)[0] / sorted.length)]],
  ["(?:sample )?var(?:iance|ianz|ianza)?", variances],
  ["range|spannweite", (sorted) => [sorted[sorted.length - 1] - sorted[0]]],
  ["count|n|obs(?:ervations)?|anzahl", (sorted) => [sorted.length]],
  // These only go on a block that another row has begun.
  ["mode|skew(?:ness)?|kurt(?:osis)?|iqr|cv|sum|total", () => []],
];
const STATISTICS = WORDS.map(([words, of]) => ({ pattern: new RegExp(`^(?:${words})(?:$|[^\\p{L}\\d])`, "u"), of }));

/** A person may be called so. */
const NAME = /^(?:max|min)\b/;
/** Among fewer different values, as in ratings, anyone may have the highest. */
const TELLING_VALUES = 8;

function statisticIn(series: Series[], row: number) {
  const labels = series.filter((cells) => isLabel(readingAt(cells, row))).map((cells) => fold(textAt(cells, row)));
  return labels.flatMap((label) =>
    STATISTICS.filter(({ pattern }) => pattern.test(label)).map(({ of }) => ({ of, mayBeName: NAME.test(label) })),
  )[0];
}

/**
 * The rows of `foot` that make a block of statistics: each is labelled so, and the numbers of the first confirm it.
 * @param foot The last rows that hold numbers and are no known totals, from the last.
 * @param columnsAt The numbers in a row, each with the data above it.
 */
export function statisticRows(
  series: Series[],
  foot: number[],
  columnsAt: (row: number) => { value: number; above: Float64Array }[],
): number[] {
  const plain = foot.findIndex((row) => !statisticIn(series, row));
  const block = foot.slice(0, plain < 0 ? undefined : plain);
  const first = block.findLastIndex((row, at) => {
    const { of, mayBeName } = statisticIn(series, row);
    const columns = columnsAt(row).filter(({ above }) => above.length >= FEWEST_ROWS);
    const hits = columns.filter(({ value, above }) => of(above.toSorted()).some((exact) => isRounded(value, exact, 1)));
    if (!mayBeName) return 2 * hits.length > columns.length;
    const isTelling = hits.some(({ above }) => at > 0 || new Set(above).size >= TELLING_VALUES);
    return isTelling && hits.length === columns.length;
  });
  return block.slice(0, first + 1);
}
