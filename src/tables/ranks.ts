import { tabulate } from "../core/numeric/vectors";

/** 1 for the highest value. Equal values share a rank. */
export function ranksOf(values: Float64Array): Float64Array {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const countAbove = (value: number): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] > value) high = middle;
      else low = middle + 1;
    }
    return sorted.length - low;
  };
  return tabulate(values.length, (at) => (Number.isNaN(values[at]) ? NaN : countAbove(values[at]) + 1));
}
