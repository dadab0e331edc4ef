import { defaultLags } from "../core/covariance/newey-west";
import type { System } from "../core/model/model";
import { isNested } from "../core/numeric/groups";
import type { ErrorKindName } from "../core/options/names";
import { lines, rNumber, rText, rVector } from "./r-syntax";

function clustered({ design, fit, estimator }: System): string[] {
  const by = `d[${rVector(design.clusters.map(({ name }) => rText(name)))}]`;
  const twoWay = design.clusters.length > 1 ? ", multi0 = FALSE, fix = TRUE" : "";
  const [{ absorbed }, { clusters }] = [design.equations[0], design];
  const isWithin = absorbed && clusters.some((outer) => isNested(absorbed, outer));
  const nested = isWithin
    ? ` * ${fit.df} / ${fit.df + absorbed.count - 1}  # groups within clusters are not counted`
    : "";
  return [`V <- sandwich::vcovCL(m, cluster = ${by}, type = "${estimator.clusterCorrection}"${twoWay})${nested}`];
}

/** clubSandwich adjusts a glm in another way, so a likelihood hands it the regression of its last scoring step. */
function biasReduced({ design, fit }: System): string[] {
  const cr2 = (fitted: string) =>
    `V <- clubSandwich::vcovCR(${fitted}, d[[${rText(design.clusters[0].name)}]], "CR2"); df <- clubSandwich::coef_test(${fitted}, V)$df_Satt`;
  if (!fit.precision!.information) return [cr2("m"), "V <- as.matrix(V)"];
  return [
    'S <- sandwich::estfun(m); Z <- model.matrix(m)[, colnames(S), drop = FALSE] * sqrt(weights(m, "working"))',
    "step <- lm(rowSums(S * Z) / rowSums(Z^2) ~ 0 + Z)",
    cr2("step"),
    "J <- sandwich::bread(m) %*% crossprod(Z) / nrow(S); V <- J %*% as.matrix(V) %*% t(J)",
  ];
}

/** Ends a call to sandwich. It would count the parameters of all equations against the rows of one. */
const adjusted = ({ fit }: System): string => (fit.parts ? `) * ${fit.n} / ${fit.df}` : ", adjust = TRUE)");

function neweyWest(model: System): string[] {
  const { errors, fit, design } = model;
  const lags = errors.lags ?? defaultLags(fit.n);
  const periods = design.periods();
  if (periods.every((period, at) => period === periods[0] + at)) {
    return [`V <- sandwich::NeweyWest(m, lag = ${lags}, prewhite = FALSE${adjusted(model)}`];
  }
  return [
    "S <- sandwich::estfun(m); M <- crossprod(S)  # Newey-West, within each series and across its gaps",
    `for (k in seq_len(${lags})) { P <- S[before(k), , drop = FALSE]; P[is.na(P)] <- 0; G <- crossprod(S, P); M <- M + (1 - k / ${lags + 1}) * (G + t(G)) }`,
    `V <- sandwich::sandwich(m, meat. = M / ${fit.df})`,
  ];
}

/** Each leaves the covariance in `V`, and degrees of freedom that differ by term in `df`. */
const R_ERRORS: Record<ErrorKindName, (model: System) => string[]> = {
  classical: () => ["V <- vcov(m)"],
  HC0: () => ["V <- sandwich::sandwich(m)"],
  HC1: (model) => [`V <- sandwich::sandwich(m${adjusted(model)}`],
  HC2: () => ['V <- sandwich::vcovHC(m, type = "HC2")'],
  HC3: () => ['V <- sandwich::vcovHC(m, type = "HC3")'],
  HAC: neweyWest,
  cluster: clustered,
  CR2: biasReduced,
};

/** Absorbed groups, which R lists first, are no part of it. */
const floored = ({ design }: System): string[] => [
  `k <- ${(design.equations[0].absorbed?.count ?? 0) + 1}:ncol(V); L <- t(chol(vcov(m, complete = FALSE)[k, k])); e <- eigen(solve(L, t(solve(L, V[k, k]))), symmetric = TRUE)`,
  "V[k, k] <- L %*% e$vectors %*% (pmax(e$values, 1) * t(L %*% e$vectors))  # never tighter than the model's own",
];

/** R code that shows the table of the fit `m`. A kind that allows for time may call `before(k)`. */
export function rTable(model: System): string[] {
  const { kind, df, degrees, isFloored } = model.covariance();
  return lines(
    model.fit.precision!.isResampled &&
      "# The add-in's standard errors come from resampling, and so differ from these.",
    R_ERRORS[kind](model),
    isFloored && floored(model),
    degrees ? "lmtest::coeftest(m, V, df = df)" : `lmtest::coeftest(m, V, df = ${rNumber(df)})`,
  );
}
