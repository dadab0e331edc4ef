import { weightedResiduals } from "../../core/diagnostics/subject";
import type { Model } from "../../core/model/model";
import { tQuantile } from "../../core/numeric/distributions";
import { indicesWhere, mean, sumOfSquares } from "../../core/numeric/vectors";
import { counted, listed } from "../../core/text";
import type { Analysis } from "../analysis";
import { isPlainLeastSquares, languageOf } from "../models";
import { highest } from "../numbers";
import { RowNames } from "../row-names";
import { numberText, shareText } from "../words/figures";
import { type Check, EVIDENCE, type Finding, fine } from "./check";
import { switchModel } from "./remedies";

/** Cook's distance: at 1, leaving the row out moves the estimates to about the edge of their 50% region. */
const DOMINANT = 1;
/** The share of the squared error that outliers must hold to matter. */
const OUTLYING_SHARE = 0.1;
const ROWS_NAMED = 3;

/** How many times the usual size errors are in rows like each one, and at least 1. */
function localSpread({ design: { ols } }: Model): (at: number) => number {
  const sizes = weightedResiduals(ols).map(Math.abs);
  const [usual, { residuals }] = [mean(sizes), ols.project(sizes)];
  return (at) => Math.max(1, (sizes[at] - residuals[at]) / usual);
}

/** Rows further out than any of n normal errors should be, by Bonferroni's rule. The wide end of a funnel is not. */
function outliersOf({ model }: Analysis, studentized: Float64Array): { rows: Int32Array; share: number } | undefined {
  if (!model.fit.leastSquares || model.outcome.isBinary || model.fit.df < 2) return undefined;
  const limit = tQuantile(1 - EVIDENCE / (2 * model.fit.n), model.fit.df - 1);
  const far = indicesWhere(studentized.length, (at) => Math.abs(studentized[at]) > limit);
  const spreadAt = far.length > 0 && isPlainLeastSquares(model) ? localSpread(model) : () => 1;
  const rows = far.filter((at) => Math.abs(studentized[at]) > limit * spreadAt(at));
  const residuals = model.fit.residuals!;
  return { rows, share: sumOfSquares(Float64Array.from(rows, (at) => residuals[at])) / sumOfSquares(residuals) };
}

export const influence: Check = {
  id: "influence",
  title: "Rows that sway the result",
  run(analysis) {
    const { model, request } = analysis;
    const handled = languageOf(model).handles?.influence;
    if (handled) return fine(handled);
    const table = model.design.ols.isExact ? undefined : analysis.influence();
    if (!table) return undefined;
    const { cooksDistance, studentized } = table;
    const [top] = highest(cooksDistance.length, 1, (at) => cooksDistance[at]);
    if (top === undefined) return undefined;
    const names = new RowNames(model, request.identifier);
    const nameAt = (at: number): string => names.withNumber(model.sample.rows[at]);
    const distance = `Cook's distance ${numberText(cooksDistance[top], 2)}`;
    const canResist = isPlainLeastSquares(model) && !model.outcome.isBinary;
    const cure: Pick<Finding, "advice" | "remedies"> = {
      advice: `Check for a typing error or a one-off.${canResist ? " If the data are right, compare with median regression, which resists outliers." : ""}`,
      remedies: [canResist && switchModel(model, "quantile", "Use median regression")],
    };
    if (cooksDistance[top] >= DOMINANT) {
      return { verdict: "problem", why: `The estimates lean heavily on ${nameAt(top)} (${distance}).`, ...cure };
    }
    const outliers = outliersOf(analysis, studentized);
    if (!outliers || outliers.share < OUTLYING_SHARE)
      return fine(`No single row moves the estimates much (highest ${distance}).`);
    const { rows, share } = outliers;
    const worst = highest(rows.length, ROWS_NAMED, (at) => Math.abs(studentized[rows[at]])).map((at) =>
      nameAt(rows[at]),
    );
    const which = rows.length > ROWS_NAMED ? `, above all ${listed(worst)}` : `: ${listed(worst)}`;
    return {
      verdict: "look",
      why: `${shareText(share)} of the squared error comes from ${counted(rows.length, "row")} far from the rest${which}.`,
      ...cure,
    };
  },
};
