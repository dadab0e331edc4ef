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

export const liftsOf = ({ model, actual }: Analysis, question: LiftQuestion): JudgedLift[] =>
  liftTable(model, question, MOST_LIFTS).map((lift) => ({
    ...lift,
    test: significanceOf(model, lift.size.p),
    averages: () => cornerMeans(lift, actual()),
  }));
