import type { Estimator, Fault } from "../estimators/estimator";
import type { ErrorKindName } from "../options/names";
import type { OptionName } from "../options/options";
import { biasReduced } from "./bias-reduced";
import { clustered } from "./clustered";
import { heteroskedastic } from "./heteroskedastic";
import type { Meat, MeatInputs } from "./meat";
import { neweyWest } from "./newey-west";

interface ErrorKind {
  /** What a fit must give beside its bread and its scores. */
  needs?: "leverage";
  /** The options of its own. */
  options?: readonly OptionName[];
  allowsFor: readonly Fault[];
  /** Absent for the model's own covariance. */
  meat?(inputs: MeatInputs): Meat;
}

export const ERROR_KINDS: Record<ErrorKindName, ErrorKind> = {
  classical: { allowsFor: [] },
  HC0: { allowsFor: ["spread"], meat: heteroskedastic("HC0") },
  HC1: { allowsFor: ["spread"], meat: heteroskedastic("HC1") },
  HC2: { allowsFor: ["spread"], meat: heteroskedastic("HC2"), needs: "leverage" },
  HC3: { allowsFor: ["spread"], meat: heteroskedastic("HC3"), needs: "leverage" },
  HAC: { allowsFor: ["spread", "time"], meat: neweyWest, options: ["lags"] },
  cluster: { allowsFor: ["spread", "groups"], meat: clustered },
  CR2: { allowsFor: ["spread", "groups"], meat: biasReduced, needs: "leverage" },
};

/** The standard errors to use, with `robust` and the defaults resolved. */
export interface ErrorChoice {
  kind: ErrorKindName;
  lags?: number;
  /** The kind was asked for by name, so it is neither floored nor steadied. */
  isTextbook?: true;
}

export function offers({ errors }: Estimator, kind: ErrorKindName): boolean {
  const { needs } = ERROR_KINDS[kind];
  return errors !== undefined && (needs === undefined || errors.gives.includes(needs));
}
