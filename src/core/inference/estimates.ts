import { whyWithoutErrors } from "../covariance/without-errors";
import { EXACT_FIT } from "../estimators/least-squares-fit";
import { remembered } from "../lazy";
import type { System } from "../model/model";
import { tQuantile, twoSidedP } from "../numeric/distributions";
import { exists, type Missing, type Value } from "../value";
import { standardErrorsOf } from "./standard-errors";

/** A function of the parameters, with its derivative by each. */
export interface Quantity {
  estimate: Value;
  gradient: Float64Array;
  whyNoError?: Missing;
  limits?: readonly [lowest: number, highest: number];
}

export interface Estimate {
  estimate: Value;
  standardError: Value;
  /** t, or z for a likelihood model. */
  statistic: Value;
  p: Value;
  lower: Value;
  upper: Value;
}

/** How many standard errors an interval reaches to each side. */
export const criticalValue = ({ settings }: System, df: number): number =>
  df > 0 ? tQuantile((1 + settings.level) / 2, df) : NaN;

/** Each quantity's degrees of freedom. A constant has no error to spend them on, and keeps them all. */
export function degreesOf({ covariance }: System, gradients: readonly Float64Array[]): number[] {
  const { df, degrees } = covariance();
  return degrees?.each(gradients).map((own) => (own > 0 && own < df ? own : df)) ?? gradients.map(() => df);
}

const untested = (estimate: Value, why: Missing): Estimate => ({
  estimate,
  standardError: why,
  statistic: why,
  p: why,
  lower: why,
  upper: why,
});

export function estimatesOf(model: System, quantities: readonly Quantity[]): Estimate[] {
  if (!model.fit.precision) {
    const why = { reason: whyWithoutErrors(model) };
    return quantities.map(({ estimate }) => untested(estimate, exists(estimate) ? why : estimate));
  }
  const errors = standardErrorsOf(
    model,
    quantities.map(({ gradient }) => gradient),
  );
  const measured = quantities.filter(({ estimate }, i) => exists(estimate) && exists(errors[i]));
  const own = degreesOf(
    model,
    measured.map(({ gradient }) => gradient),
  );
  const degrees = new Map(measured.map((quantity, at) => [quantity, own[at]]));
  const reaches = new Map<number, number>();
  return quantities.map(({ estimate, whyNoError, limits = [-Infinity, Infinity] }, i) => {
    const standardError = whyNoError ?? errors[i];
    if (!exists(estimate)) return untested(estimate, estimate);
    if (!exists(standardError)) return untested(estimate, standardError);
    const df = degrees.get(quantities[i])!;
    const reach = remembered(reaches, df, () => criticalValue(model, df));
    const statistic = standardError > 0 ? estimate / standardError : { reason: EXACT_FIT };
    const p = exists(statistic) ? twoSidedP(statistic, df) : statistic;
    return {
      estimate,
      standardError,
      statistic,
      p,
      lower: Math.max(estimate - reach * standardError, limits[0]),
      upper: Math.min(estimate + reach * standardError, limits[1]),
    };
  });
}
