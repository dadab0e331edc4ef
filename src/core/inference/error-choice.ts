import type { Estimator } from "../estimators/estimator";
import type { ErrorKind, Options } from "../options/options";
import { refuse } from "../refusal";
import { listed } from "../text";

/** The standard errors to use, with `robust` and the defaults resolved. */
export interface ErrorChoice {
  kind: Exclude<ErrorKind, "robust"> | "cluster";
  lags?: number;
}

export function refuseWithoutErrors({ name }: Estimator): never {
  return refuse(
    "no-errors",
    `model=${name} has no standard errors, so it has no tests or intervals.`,
    "Use model=ols for those.",
  );
}

export function chooseErrors(estimator: Estimator, { se, cluster = [], lags }: Options): ErrorChoice {
  const { name, errorKinds, likelihood } = estimator;
  const isClustered = cluster.length > 0;
  if (errorKinds.length === 0) return se || isClustered ? refuseWithoutErrors(estimator) : { kind: "classical" };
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
