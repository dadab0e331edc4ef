import { range } from "../../numeric/vectors";

/** With this many different values, any gap that matters is many steps wide. */
const ENOUGH_VALUES = 200;

/** How many different values there are, counted only as far as matters, and the mean distance between neighbours. */
export function meanStep(values: Float64Array): { distinct: number; step: number } {
  const seen = new Set<number>();
  for (const value of values) if (seen.add(value).size === ENOUGH_VALUES) break;
  const { min, max } = range(values);
  return { distinct: seen.size, step: (max - min) / (seen.size - 1) };
}
