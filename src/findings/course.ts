// What happened to those who got a change, against what would have, and whether the two agreed beforehand.
import { CARRY_OVER_MODEL } from "../advice/defaults";
import { USUAL_MODEL } from "../advice/model";
import { packCells } from "../core/data/cells";
import { readTable } from "../core/data/read-table";
import { fitModel } from "../core/model/model";
import { membersOf } from "../core/numeric/groups";
import { gather, mean } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { exists } from "../core/value";
import { coefficientTable } from "../tables/coefficients";

/** Rows of the treated, before the change and after it. Amounts are in the outcome's own units. */
export interface Followed {
  actual: Float64Array;
  without: Float64Array;
  weights?: Float64Array;
  /** Each row's period, in order of time. */
  times: Float64Array;
  /** Periods since its unit got the change: 0 in the first with it, and negative before. */
  steps: Float64Array;
}

/** The mean of each period, or of each step. */
export interface CoursePoint {
  at: number;
  actual: number;
  without: number;
  rows: number;
  isAfter: boolean;
}

/** The treated were gaining on the others before the change. */
export interface Drift {
  periods: number;
  p: number;
  /** What the same gain would have come to by the time of the change's rows, on the scale of the lift. */
  carried: number;
}

const FEWEST_PERIODS = { any: 3, forCarryOver: 8 };

export function meansBy(keys: Float64Array, { actual, without, weights, steps }: Followed): CoursePoint[] {
  const found = [...new Set(keys)].sort((a, b) => a - b);
  const codeOf = new Map(found.map((key, code) => [key, code]));
  return membersOf({ codes: Int32Array.from(keys, (key) => codeOf.get(key)!), count: found.length }).map(
    (rows, code) => {
      const average = (values: Float64Array) => mean(gather(values, rows), weights && gather(weights, rows));
      const isAfter = rows.some((row) => steps[row] >= 0);
      return { at: found[code], actual: average(actual), without: average(without), rows: rows.length, isAfter };
    },
  );
}

/** The trend in the gap before the change. Undefined where there are too few periods to show one. */
export function driftOf(followed: Followed, toLog: number | undefined): Drift | undefined {
  const all = meansBy(followed.steps, followed);
  const most = Math.max(...all.map(({ rows }) => rows));
  const gapOf = ({ actual, without }: CoursePoint) => (toLog ? Math.log(actual / without) / toLog : actual - without);
  // Only the units that got it last reach far back.
  const before = all.filter((point) => !point.isAfter && 2 * point.rows >= most && Number.isFinite(gapOf(point)));
  if (before.length < FEWEST_PERIODS.any) return undefined;
  const table = readTable(packCells([["gap", "step"], ...before.map((point) => [gapOf(point), point.at])]), {
    totals: "keep",
    zeros: ["real"],
    missing: ["none"],
  });
  const model = before.length < FEWEST_PERIODS.forCarryOver ? USUAL_MODEL : CARRY_OVER_MODEL;
  const { estimate, p } = attempt(() => coefficientTable(fitModel(table, "gap ~ step", { model }))[1]).value ?? {};
  const distance = mean(followed.steps.filter((step) => step >= 0)) - mean(Float64Array.from(before, ({ at }) => at));
  return { periods: before.length, p: exists(p) ? p : 1, carried: exists(estimate) ? estimate * distance : 0 };
}
