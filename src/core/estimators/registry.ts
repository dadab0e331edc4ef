// The commonest estimators come with the first formula. The rest are downloaded, a group at a time, when first asked for.
import type { ModelName } from "../options/names";
import type { OptionName } from "../options/options";
import type { CLASSIC_ESTIMATORS } from "./classic";
import type { Estimator } from "./estimator";
import { iv } from "./iv";
import { logit } from "./logit";
import { ols } from "./ols";
import { poisson } from "./poisson";
import { probit } from "./probit";

const COMMON = { ols, logit, probit, poisson, iv };

type FurtherName = Exclude<ModelName, keyof typeof COMMON | keyof typeof CLASSIC_ESTIMATORS | "curve">;

const GROUPS = [
  async () => (await import("./classic")).CLASSIC_ESTIMATORS,
  async (): Promise<Record<FurtherName, Estimator>> => (await import("./further")).FURTHER_ESTIMATORS,
  async () => ({ curve: (await import("./curve")).curve }),
];

const loaded: Partial<Record<ModelName, Estimator>> = { ...COMMON };

class NotLoaded extends Error {}

/** Call it within `withEstimators`, or after `loadEstimators`. */
export function estimatorNamed(name: ModelName): Estimator {
  const estimator = loaded[name];
  if (!estimator) throw new NotLoaded(`model=${name} is not loaded`);
  return estimator;
}

/** The model to fit when none is named. */
export const impliedModel = (given: OptionName[]): ModelName =>
  (Object.keys(COMMON) as (keyof typeof COMMON)[]).find((name) =>
    COMMON[name].impliedBy?.some((option) => given.includes(option)),
  ) ?? "ols";

export async function loadEstimators(): Promise<void> {
  Object.assign(loaded, ...(await Promise.all(GROUPS.map((load) => load()))));
}

/** Does the work, starting it again with one more group loaded each time that it asks for an estimator that is not. */
export async function withEstimators<T>(work: () => Promise<T>): Promise<T> {
  for (const load of GROUPS) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      Object.assign(loaded, await load());
    }
  }
  return work();
}
