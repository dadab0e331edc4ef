import { defaultLags } from "../core/covariance/newey-west";
import type { Model } from "../core/model/model";
import { isNested } from "../core/numeric/groups";
import type { ErrorKindName } from "../core/options/names";
import { rText, rVector } from "./r-syntax";

function clustered({ design, equation, fit, estimator }: Model): string[] {
  const by = `d[${rVector(design.clusters.map(({ name }) => rText(name)))}]`;
  const twoWay = design.clusters.length > 1 ? ", multi0 = FALSE, fix = TRUE" : "";
  const [{ absorbed }, { clusters }] = [equation, design];
  const isWithin = absorbed && clusters.some((outer) => isNested(absorbed, outer));
  const nested = isWithin
    ? ` * ${fit.df} / ${fit.df + absorbed.count - 1}  # groups within clusters are not counted`
    : "";
  return [`V <- sandwich::vcovCL(m, cluster = ${by}, type = "${estimator.clusterCorrection}"${twoWay})${nested}`];
}

function neweyWest({ errors, fit, design }: Model): string[] {
  const lags = errors.lags ?? defaultLags(fit.n);
  const periods = design.periods();
  if (periods.every((period, at) => period === periods[0] + at)) {
    return [`V <- sandwich::NeweyWest(m, lag = ${lags}, prewhite = FALSE, adjust = TRUE)`];
  }
  return [
    "S <- sandwich::estfun(m); M <- crossprod(S)  # Newey-West, within each series and across its gaps",
    `for (k in seq_len(${lags})) { P <- S[before(k), , drop = FALSE]; P[is.na(P)] <- 0; G <- crossprod(S, P); M <- M + (1 - k / ${lags + 1}) * (G + t(G)) }`,
    "V <- sandwich::sandwich(m, meat. = M / (nrow(S) - ncol(S)))",
  ];
}

/** R code that leaves the covariance of the fit `m` in `V`. A kind that allows for time may call `before(k)`. */
export const R_ERRORS: Record<ErrorKindName, (model: Model) => string[]> = {
  classical: () => ["V <- vcov(m)"],
  HC0: () => ["V <- sandwich::sandwich(m)"],
  HC1: () => ["V <- sandwich::sandwich(m, adjust = TRUE)"],
  HC2: () => ['V <- sandwich::vcovHC(m, type = "HC2")'],
  HC3: () => ['V <- sandwich::vcovHC(m, type = "HC3")'],
  HAC: neweyWest,
  cluster: clustered,
};
