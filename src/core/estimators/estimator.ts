import type { Design, SystemNeeds } from "../design/design";
import type { ErrorKindName, ModelName } from "../options/names";
import type { ModelOptionName, OptionName, Options } from "../options/options";
import type { Fit } from "./fit";

/** A way in which data depart from the textbook, and that a model or a kind of standard error may allow for. */
export type Fault = "overlap" | "spread" | "time" | "groups" | "outliers";

/** Options with every default filled in. */
export interface Settings extends Options {
  model: ModelName;
  level: number;
  /** The options that the user chose. */
  given: OptionName[];
}

/** A model's arithmetic, defaults and traits. Nothing downstream asks which model it has, only what is true of it. */
export interface Estimator<Defaults extends Options = Options> extends SystemNeeds {
  /** With z come chi-square tests, and with t F-tests. */
  tests: "t" | "z";
  /** Clustered errors are scaled by G/(G − 1), and under HC1 also by (n − 1)/(n − k). */
  clusterCorrection: "HC0" | "HC1";
  /** What the index is of the expected outcome. Under `log` effects are percentages, and under `logit` odds ratios. */
  link: "identity" | "log" | "logit" | "other";
  /** What a row adds to the likelihood. Only likelihoods of one measure can be compared. */
  measure: "density" | "chance" | "mixed";
  allowsFor: readonly Fault[];
  options: readonly ModelOptionName[];
  /** Options that choose it when no model is named. */
  impliedBy?: readonly ModelOptionName[];
  defaults?(given: Options): Defaults;
  /** Undefined for a model without standard errors. */
  errors:
    | {
        /** What its fits give beside bread and scores. */
        gives: readonly "leverage"[];
        /** The default, if not classical. */
        usual?: ErrorKindName;
        /** What `se=robust` means, if not HC1. */
        robust?: ErrorKindName;
      }
    | undefined;
  fit(design: Design, settings: Settings & Defaults): Fit;
}

/** The traits that most models of a mean by least squares share. */
export const BY_LEAST_SQUARES = {
  outcome: "number",
  tests: "t",
  clusterCorrection: "HC1",
  weightsAre: "precision",
  link: "identity",
  measure: "density",
} as const;

export const BY_LIKELIHOOD = { tests: "z", clusterCorrection: "HC0", weightsAre: "frequency" } as const;
