import { logDriver, switchModel } from "../../advice/remedies";
import { weightedResiduals } from "../../core/diagnostics/subject";
import { isIndicator } from "../../core/formula/coding";
import type { Model } from "../../core/model/model";
import { isPlainLeastSquares } from "../../core/model/traits";
import { tQuantile } from "../../core/numeric/distributions";
import { highest } from "../../core/numeric/summaries";
import { indicesWhere, isZeroOrOne, mean, standardDeviation, sumOfSquares, times } from "../../core/numeric/vectors";
import { counted, listed } from "../../core/text";
import { numberText, shareText } from "../../words/figures";
import { RowNames } from "../../words/row-names";
import type { Analysis } from "../analysis";
import { type Check, CHECK_LEVEL, type Finding, fine } from "./check";

/** Cook's distance: at 1, leaving the row out moves the estimates to about the edge of their 50% region. */
const DOMINANT = 1;
/** The share of the squared error that outliers must hold to matter. */
const OUTLYING_SHARE = 0.1;
/** The leverage, and the standard deviations from the mean, of a row that is far out in a driver. */
const FAR_OUT = 0.5;
const FAR_DEVIATIONS = 3;
const ROWS_NAMED = 3;

/** How many times the usual size errors are in rows like each one, and at least 1. */
function localSpread({ equation }: Model): (at: number) => number {
  const ols = equation.leastSquares();
  const sizes = weightedResiduals(ols).map(Math.abs);
  const [usual, { residuals }] = [mean(sizes), ols.project(sizes)];
  return (at) => Math.max(1, (sizes[at] - residuals[at]) / usual);
}

/** Rows further out than any of n normal errors should be, by Bonferroni's rule. The wide end of a funnel is not. */
function outliersOf({ model }: Analysis, studentized: Float64Array): { rows: Int32Array; share: number } | undefined {
  if (!model.fit.leastSquares || model.outcome.isBinary || model.fit.df < 2) return undefined;
  const limit = tQuantile(1 - CHECK_LEVEL / (2 * model.fit.n), model.fit.df - 1);
  const far = indicesWhere(studentized.length, (at) => Math.abs(studentized[at]) > limit);
  const spreadAt = far.length > 0 && isPlainLeastSquares(model) ? localSpread(model) : () => 1;
  const rows = far.filter((at) => Math.abs(studentized[at]) > limit * spreadAt(at));
  const residuals = times(model.fit.residuals!, model.fit.leastSquares.weights?.map(Math.sqrt));
  return { rows, share: sumOfSquares(Float64Array.from(rows, (at) => residuals[at])) / sumOfSquares(residuals) };
}

/** The number in which a row of high leverage lies furthest out. Median regression is no guard against such a row. */
function farOutIn({ equation: { span, described } }: Model, at: number): string | undefined {
  if (span.leverage()[at] < FAR_OUT) return undefined;
  const isNumber = (j: number): boolean => described[j].parts.length === 1 && !isIndicator(described[j].parts[0]);
  const distance = (values: Float64Array): number => Math.abs(values[at] - mean(values)) / standardDeviation(values);
  const [furthest] = highest(described.length, 1, (j) =>
    isNumber(j) && !isZeroOrOne(span.columns[j]) ? distance(span.columns[j]) : NaN,
  );
  return furthest !== undefined && distance(span.columns[furthest]) >= FAR_DEVIATIONS
    ? described[furthest].parts[0].factor.variables[0]
    : undefined;
}

function cureFor(model: Model, farIn: string | undefined): Pick<Finding, "advice" | "remedies"> {
  const check = "Check for a typing error or a one-off.";
  if (farIn !== undefined) {
    const logged = logDriver(model, farIn);
    return {
      advice: `${check} If the data are right, ${logged ? `try the log of ${farIn}` : "compare with a model without that row"}.`,
      remedies: [logged],
    };
  }
  const median =
    isPlainLeastSquares(model) && !model.outcome.isBinary && switchModel(model, "quantile", "Use median regression");
  return {
    advice: median ? `${check} If the data are right, compare with median regression, which resists outliers.` : check,
    remedies: [median],
  };
}

const nameAt = ({ model, request }: Analysis, at: number): string =>
  new RowNames(model, request.identifier).withNumber(model.sample.rows[at]);

/** For a method that resists extreme outcomes, which leaves only extreme drivers to fear. */
function leverageFinding(analysis: Analysis, handled: string): Finding {
  const { model } = analysis;
  const leverage = model.equation.span.leverage();
  const [top] = highest(leverage.length, 1, (at) => leverage[at]);
  const farIn = farOutIn(model, top);
  if (farIn === undefined) return fine(handled);
  return {
    verdict: "look",
    why: `${handled} But ${nameAt(analysis, top)} lies far out in ${farIn}, and can still pull the line.`,
    ...cureFor(model, farIn),
  };
}

export const influence: Check = {
  id: "influence",
  title: "Rows that sway the result",
  run(analysis) {
    const { model } = analysis;
    if (model.estimator.allowsFor.includes("outliers"))
      return leverageFinding(analysis, "This method gives an extreme outcome no more weight than an ordinary one.");
    const table = model.fit.isExact ? undefined : analysis.influence();
    if (!table) return undefined;
    const { cooksDistance, studentized } = table;
    const [top] = highest(cooksDistance.length, 1, (at) => cooksDistance[at]);
    if (top === undefined) return undefined;
    const distance = `Cook's distance ${numberText(cooksDistance[top], 2)}`;
    if (cooksDistance[top] >= DOMINANT) {
      const farIn = farOutIn(model, top);
      const where = farIn === undefined ? "" : `, which lies far out in ${farIn}`;
      return {
        verdict: "problem",
        why: `The estimates lean heavily on ${nameAt(analysis, top)}${where} (${distance}).`,
        ...cureFor(model, farIn),
      };
    }
    const outliers = outliersOf(analysis, studentized);
    if (!outliers || outliers.share < OUTLYING_SHARE)
      return fine(`No single row moves the estimates much (highest ${distance}).`);
    const { rows, share } = outliers;
    const worst = highest(rows.length, ROWS_NAMED, (at) => Math.abs(studentized[rows[at]])).map((at) =>
      nameAt(analysis, rows[at]),
    );
    const which = rows.length > ROWS_NAMED ? `, above all ${listed(worst)}` : `: ${listed(worst)}`;
    return {
      verdict: "look",
      why: `${shareText(share)} of the squared error comes from ${counted(rows.length, "row")} far from the rest${which}.`,
      ...cureFor(model, undefined),
    };
  },
};
