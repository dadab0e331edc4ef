import { retransformation } from "../core/inference/retransformation";
import { meanOf } from "../core/numeric/summaries";
import { exists, type Value } from "../core/value";
import { cornerMeans, type Lift, type LiftQuestion, liftTable } from "../tables/lift";
import type { Analysis } from "./analysis";
import { type Significance, significanceOf } from "./evidence";

/** As many as a reader could follow. */
const MOST_LIFTS = 6;

export interface JudgedLift extends Lift {
  test: Significance;
  /** In the outcome's own units: for the control and the treated, before and after. */
  averages(): number[][];
}

/** The treated rows' predictions after the change, less what they would be without the lift. */
function inOwnUnits({ model, fitted }: Analysis, { group, period, size }: Lift): Lift["size"] {
  const { expected } = retransformation(model)!;
  const { estimate, lower, upper } = size;
  if (!exists(estimate)) return size;
  const lifted = (lift: Value): Value =>
    exists(lift)
      ? meanOf(fitted().length, (at) => {
          const without = fitted()[at] - estimate;
          return group.sideAt(at) === 1 && period.sideAt(at) === 1 ? expected(without + lift) - expected(without) : NaN;
        })
      : lift;
  return { ...size, estimate: lifted(estimate), lower: lifted(lower), upper: lifted(upper) };
}

export const liftsOf = (analysis: Analysis, question: LiftQuestion): JudgedLift[] =>
  liftTable(analysis.model, question, MOST_LIFTS).map((lift) => ({
    ...lift,
    size: analysis.outcome.isUndone ? inOwnUnits(analysis, lift) : lift.size,
    test: significanceOf(analysis.model, lift.size.p),
    averages: () => cornerMeans(lift, analysis.actual()),
  }));
