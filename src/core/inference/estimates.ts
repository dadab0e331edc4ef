import { whyWithoutErrors } from "../covariance/without-errors";
import { EXACT_FIT } from "../estimators/least-squares-fit";
import type { Model } from "../model/model";
import { tQuantile, twoSidedP } from "../numeric/distributions";
import { exists, type Missing, type Value } from "../value";
import { standardErrorsOf } from "./standard-errors";

/** A function of the parameters, with its derivative by each. */
export interface Quantity {
  estimate: Value;
  gradient: Float64Array;
  whyNoError?: Missing;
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
export function criticalValue(model: Model): number {
  const { df } = model.covariance();
  return df > 0 ? tQuantile((1 + model.settings.level) / 2, df) : NaN;
}

const untested = (estimate: Value, why: Missing): Estimate => ({
  estimate,
  standardError: why,
  statistic: why,
  p: why,
  lower: why,
  upper: why,
});

export function estimatesOf(model: Model, quantities: readonly Quantity[]): Estimate[] {
  if (!model.fit.precision) {
    const why = { reason: whyWithoutErrors(model) };
    return quantities.map(({ estimate }) => untested(estimate, exists(estimate) ? why : estimate));
  }
  const errors = standardErrorsOf(
    model,
    quantities.map(({ gradient }) => gradient),
  );
  const reach = criticalValue(model);
  return quantities.map(({ estimate, whyNoError }, i) => {
    const standardError = whyNoError ?? errors[i];
    if (!exists(estimate)) return untested(estimate, estimate);
    if (!exists(standardError)) return untested(estimate, standardError);
    const statistic = standardError > 0 ? estimate / standardError : { reason: EXACT_FIT };
    const p = exists(statistic) ? twoSidedP(statistic, model.covariance().df) : statistic;
    return {
      estimate,
      standardError,
      statistic,
      p,
      lower: estimate - reach * standardError,
      upper: estimate + reach * standardError,
    };
  });
}
