import { isIndicator } from "../core/formula/coding";
import { evaluate } from "../core/formula/evaluate";
import { type Expression, sourceOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { leastSquares } from "../core/numeric/least-squares";
import { spreadOver } from "../core/numeric/summaries";
import { centredSumOfSquares, filled, gather, mean, times } from "../core/numeric/vectors";
import { residualValues } from "./by-row";

const HIGHEST_POWER = 3;
const ROWS_TO_SCREEN = 10_000;

export interface Bend {
  base: Expression;
  exponent: number;
  share: number;
}

/** For each number in the model, what its next power would explain of the residuals. */
export function screenBends(model: Model): Bend[] {
  const highest = new Map<string, Omit<Bend, "share">>();
  for (const { parts } of model.equation.described) {
    const [part] = parts;
    if (parts.length !== 1 || isIndicator(part)) continue;
    const key = sourceOf(part.base);
    highest.set(key, { base: part.base, exponent: Math.max(part.power + 1, highest.get(key)?.exponent ?? 0) });
  }
  const positions = Int32Array.from(spreadOver(model.sample.rows.length, ROWS_TO_SCREEN));
  const frame = { ...model.frame, rows: positions.map((at) => model.sample.rows[at]) };
  const y = gather(residualValues(model), positions);
  return [...highest.values()].flatMap(({ base, exponent }) => {
    if (exponent > HIGHEST_POWER || y.length <= exponent + 1) return [];
    const values = evaluate(base, frame);
    const centre = mean(values);
    const centred = values.map((value) => value - centre);
    const columns = [filled(y.length, 1)];
    while (columns.length <= exponent) columns.push(times(columns[columns.length - 1], centred));
    const { kept, effects } = leastSquares({ y, columns });
    return kept.length > exponent ? { base, exponent, share: effects[exponent] ** 2 / centredSumOfSquares(y) } : [];
  });
}
