import { logDrivers, type ModelChange, switchModel, withoutRows } from "../../advice/remedies";
import { columnsOf } from "../../core/formula/expression";
import { variablesOf } from "../../core/inference/terms";
import { isPlainLeastSquares } from "../../core/model/traits";
import { highest } from "../../core/numeric/summaries";
import { farOutIn, outliersOf } from "../../tables/outliers";
import type { Analysis } from "../analysis";
import { withRegression } from "../influence";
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
function remediesFor({ model, request }: Analysis, rows: number[], farIn?: string): ModelChange[] {
  const names = [
    request.identifier,
    model.options.time,
    farIn,
    ...columnsOf(model.outcome.expression),
    ...variablesOf(model),
  ];
  return possible(
    farIn !== undefined && logDrivers(model, [farIn]),
    farIn === undefined && isPlainLeastSquares(model) && !model.outcome.isBinary && switchModel(model, "quantile"),
    rows.length > 0 &&
      withoutRows(
        model,
        rows,
        names.filter((name) => name !== undefined),
      ),
  );
}

/** For a method that resists extreme outcomes, which leaves only extreme drivers to fear. */
function byLeverage(analysis: Analysis): CheckFinding<Found> {
  const { model } = analysis;
  const leverage = model.equation.span.leverage();
  const [top] = highest(leverage.length, 1, (at) => leverage[at]);
  const farIn = farOutIn(model, top);
  if (farIn === undefined) return { found: "modelAllows", verdict: "fine" };
  const row = model.sample.rows[top];
  return { found: "farOut", row, about: row, farIn, verdict: "look", remedies: remediesFor(analysis, [row], farIn) };
}

export const swayingRows: Check<Found> = {
  id: "influence",
  run(analysis) {
    const { model, influence } = analysis;
    if (model.estimator.allowsFor.includes("outliers")) return byLeverage(analysis);
    const table = model.fit.isExact ? undefined : influence();
    if (!table) return undefined;
    const { cooksDistance, studentized } = table;
    const [top] = highest(cooksDistance.length, 1, (at) => cooksDistance[at]);
    if (top === undefined) return undefined;
    const distance = cooksDistance[top];
    if (distance >= DOMINANT) {
      const [row, farIn] = [model.sample.rows[top], farOutIn(model, top)];
      const remedies = remediesFor(analysis, [row], farIn);
      return { found: "dominant", row, about: row, farIn, distance, verdict: "problem", remedies };
    }
    const outliers = outliersOf(withRegression(model), studentized, CHECK_LEVEL);
    if (!outliers || outliers.share < OUTLYING_SHARE) return { found: "steady", distance, verdict: "fine" };
    const { rows, share } = outliers;
    const worst = highest(rows.length, ROWS_NAMED, (at) => Math.abs(studentized[rows[at]])).map(
      (at) => model.sample.rows[rows[at]],
    );
    const remedies = remediesFor(analysis, worst.length === rows.length ? worst : []);
    return { found: "outliers", count: rows.length, worst, about: worst[0], share, verdict: "look", remedies };
  },
};
