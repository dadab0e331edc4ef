import { logDriver, type ModelChange, switchModel } from "../../advice/remedies";
import type { Model } from "../../core/model/model";
import { isPlainLeastSquares } from "../../core/model/traits";
import { highest } from "../../core/numeric/summaries";
import { farOutIn, outliersOf } from "../../tables/outliers";
import { type Check, CHECK_LEVEL, type CheckFinding, possible } from "./check";

/** Cook's distance: at 1, leaving the row out moves the estimates to about the edge of their 50% region. */
const DOMINANT = 1;
/** The share of the squared error that outliers must hold to matter. */
const OUTLYING_SHARE = 0.1;
const ROWS_NAMED = 3;

/** Rows are the table's, and `farIn` is the driver in which one lies far out. */
type Found =
  | { found: "modelAllows" }
  | { found: "farOut"; row: number; farIn: string }
  | { found: "steady"; distance: number }
  | { found: "dominant"; row: number; farIn?: string; distance: number }
  | { found: "outliers"; count: number; worst: number[]; share: number };

/** Median regression is no guard against a row that is far out in a driver. */
function remediesFor(model: Model, farIn?: string): ModelChange[] {
  if (farIn !== undefined) return possible(logDriver(model, farIn));
  return possible(isPlainLeastSquares(model) && !model.outcome.isBinary && switchModel(model, "quantile"));
}

/** For a method that resists extreme outcomes, which leaves only extreme drivers to fear. */
function byLeverage(model: Model): CheckFinding<Found> {
  const leverage = model.equation.span.leverage();
  const [top] = highest(leverage.length, 1, (at) => leverage[at]);
  const farIn = farOutIn(model, top);
  if (farIn === undefined) return { found: "modelAllows", verdict: "fine" };
  return { found: "farOut", row: model.sample.rows[top], farIn, verdict: "look", remedies: remediesFor(model, farIn) };
}

export const swayingRows: Check<Found> = {
  id: "influence",
  run({ model, influence }) {
    if (model.estimator.allowsFor.includes("outliers")) return byLeverage(model);
    const table = model.fit.isExact ? undefined : influence();
    if (!table) return undefined;
    const { cooksDistance, studentized } = table;
    const [top] = highest(cooksDistance.length, 1, (at) => cooksDistance[at]);
    if (top === undefined) return undefined;
    const distance = cooksDistance[top];
    if (distance >= DOMINANT) {
      const [row, farIn] = [model.sample.rows[top], farOutIn(model, top)];
      return { found: "dominant", row, farIn, distance, verdict: "problem", remedies: remediesFor(model, farIn) };
    }
    const outliers = outliersOf(model, studentized, CHECK_LEVEL);
    if (!outliers || outliers.share < OUTLYING_SHARE) return { found: "steady", distance, verdict: "fine" };
    const { rows, share } = outliers;
    const worst = highest(rows.length, ROWS_NAMED, (at) => Math.abs(studentized[rows[at]])).map(
      (at) => model.sample.rows[rows[at]],
    );
    return { found: "outliers", count: rows.length, worst, share, verdict: "look", remedies: remediesFor(model) };
  },
};
