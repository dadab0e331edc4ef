import type { Estimator, Fit } from "../estimators/estimator";
import type { ErrorKind, Options } from "../options/options";
import { refuse } from "../refusal";
import { listed } from "../text";

/** The standard errors to use, with `robust` and the defaults resolved. */
export interface ErrorChoice {
  kind: Exclude<ErrorKind, "robust"> | "cluster";
  lags?: number;
}

/** An estimator that offers standard errors says in its fit's notes why one fit has none. */
export function whyWithoutErrors({ estimator, fit }: { estimator: Estimator; fit?: Fit }): string {
  return (estimator.errorKinds.length > 0 && fit?.notes?.at(-1)) || `${estimator.title} has no standard errors.`;
}

export function refuseWithoutErrors(model: { estimator: Estimator; fit?: Fit }): never {
  return refuse("no-errors", whyWithoutErrors(model), "For tests and intervals, use model=ols.");
}

export function chooseErrors(estimator: Estimator, { se, cluster = [], lags }: Options): ErrorChoice {
  const { name, errorKinds, likelihood } = estimator;
  const isClustered = cluster.length > 0;
  if (errorKinds.length === 0) return se || isClustered ? refuseWithoutErrors({ estimator }) : { kind: "classical" };
  const offers = `It offers se=${listed(errorKinds, "or")}.`;
  if (isClustered) {
    if (cluster.length > 2) refuse("option-value", `cluster= names ${cluster.length} columns.`, "Name one or two.");
    if (!errorKinds.includes("HC1"))
      refuse("option-model", `The option cluster does not apply to model=${name}.`, offers);
    if (se && !["robust", "HC1", likelihood && "HC0"].includes(se)) {
      refuse(
        "option-conflict",
        `se=${se} and cluster= ask for different kinds of standard error.`,
        "Keep one of the two.",
      );
    }
    return { kind: "cluster" };
  }
  const kind = se === "robust" ? (estimator.robust ?? "HC1") : (se ?? errorKinds[0]);
  if (!errorKinds.includes(kind)) refuse("option-model", `se=${se} does not apply to model=${name}.`, offers);
  return { kind, lags: kind === "HAC" ? lags : undefined };
}
