export const MODEL_NAMES = [
  "ols",
  "logit",
  "probit",
  "multinomial",
  "poisson",
  "tobit",
  "truncated",
  "iv",
  "quantile",
  "ridge",
  "fgls",
  "cochrane",
  "prais",
] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export const ERROR_KINDS = ["classical", "HC0", "HC1", "HC2", "HC3", "robust", "HAC"] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** `Region: West`. */
export interface Assignment {
  column: string;
  value: string;
}

/** The options that settle how cells are read. */
export interface DataOptions {
  headers?: boolean;
  decimal?: "point" | "comma";
  dash?: "zero" | "missing";
  zeros?: "real";
  totals?: "keep" | "drop";
  /** The workbook's date system, and the order of day and month in dates kept as text. */
  dates?: ("1904" | "dmy" | "mdy")[];
  /** Columns to read as categories whatever they hold. */
  categories?: string[];
  /** Columns to read as numbers, any other text in them being missing. */
  numbers?: string[];
}

/** Everything that a user can choose beside the formula, as plain data. Columns are named as the user wrote them. */
export interface Options extends DataOptions {
  model?: ModelName;
  se?: ErrorKind;
  cluster?: string[];
  lags?: number;
  /** A share: 0.95. */
  level?: number;
  time?: string;
  panel?: string;
  where?: Assignment[];
  weights?: string;
  absorb?: string;
  intercept?: boolean;
  base?: Assignment[];
  event?: string;
  invalid?: "drop" | "refuse";

  exposure?: string;
  lower?: number;
  upper?: number;
  effect?: "censored" | "conditional" | "latent";
  endogenous?: string[];
  instruments?: string[];
  quantile?: number;
  lambda?: number;

  sequential?: boolean;
  slopes?: boolean;
  set?: Assignment[];
  scale?: "model" | "outcome";
  method?: "best" | "forward" | "backward" | "stepwise";
}

export type OptionName = keyof Options;
