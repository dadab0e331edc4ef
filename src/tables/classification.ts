import type { Model } from "../core/model/model";
import { frequenciesOf } from "../core/model/traits";
import { sum } from "../core/numeric/vectors";
import { fittedColumns } from "./by-row";

/** Cases by their actual class and then by their likeliest one. For a yes/no outcome the cut is at one half. */
export function classificationTable(model: Model, chances = fittedColumns(model)): number[][] {
  const { y } = model.equation;
  const frequencies = frequenciesOf(model);
  const classes = Math.max(chances.length, 2);
  const counts = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  for (let i = 0; i < y.length; i++) {
    if (Number.isNaN(chances[0][i])) continue;
    let guess = chances.length === 1 ? Number(chances[0][i] >= 0.5) : 0;
    for (let other = 1; other < chances.length; other++) if (chances[other][i] > chances[guess][i]) guess = other;
    const cases = frequencies?.[i] ?? 1;
    if (model.outcome.isShare) {
      counts[0][guess] += cases * (1 - y[i]);
      counts[1][guess] += cases * y[i];
    } else counts[y[i]][guess] += cases;
  }
  return counts;
}

export interface HitRates {
  /** The share of rows whose likeliest class is their actual one. */
  right: number;
  /** What always guessing the commonest class would get. */
  guessing: number;
  commonest: number;
}

export function hitRates(counts: number[][]): HitRates {
  const totals = counts.map(sum);
  const commonest = totals.indexOf(Math.max(...totals));
  const rows = sum(totals);
  return { right: sum(counts.map((row, at) => row[at])) / rows, guessing: totals[commonest] / rows, commonest };
}
