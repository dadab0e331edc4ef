// The registries of estimators, guides and kinds of standard error are checked against these by the compiler.

export const MODEL_NAMES = [
  "ols",
  "logit",
  "probit",
  "multinomial",
  "ordered",
  "poisson",
  "negbin",
  "gamma",
  "tobit",
  "truncated",
  "iv",
  "quantile",
  "ridge",
  "fgls",
  "prais",
  "cochrane",
  "arma",
  "curve",
  "stein",
  "sur",
  "3sls",
  "heckman",
  "biprobit",
] as const;

export type ModelName = (typeof MODEL_NAMES)[number];

/** The kinds that `se=` can name. */
export const SE_NAMES = ["classical", "HC0", "HC1", "HC2", "HC3", "HAC"] as const;

export type ErrorKindName = (typeof SE_NAMES)[number] | "cluster" | "CR2";
