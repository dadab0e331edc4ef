import type { Estimator } from "../estimators/estimator";
import type { Fit } from "../estimators/fit";
import { type Problem, Refusal } from "../refusal";

interface Unmeasured {
  estimator: Estimator;
  fit?: Fit;
}

export const whyWithoutErrors = ({ estimator, fit }: Unmeasured): string =>
  fit?.whyNoPrecision ?? `${estimator.title} has no standard errors.`;

export const noErrorsProblem = (model: Unmeasured): Problem => ({
  code: "no-errors",
  cause: whyWithoutErrors(model),
  cure: "For tests and intervals, use model=ols.",
});

export function refuseWithoutErrors(model: Unmeasured): never {
  throw new Refusal(noErrorsProblem(model));
}
