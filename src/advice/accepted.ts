import { MODEL_OPTIONS } from "../core/estimators/estimator";
import { ESTIMATORS } from "../core/estimators/registry";
import { givenOptions } from "../core/options/merge";
import type { ErrorKind, ModelName, OptionName, Options } from "../core/options/options";

const estimatorOf = (model: ModelName) => ESTIMATORS.find(({ name }) => name === model);

export function errorKindsOf(model: ModelName): ErrorKind[] {
  const kinds = estimatorOf(model)?.errorKinds ?? [];
  return kinds.includes("HC1") ? ["robust", ...kinds] : [...kinds];
}

export function accepts(model: ModelName, option: OptionName): boolean {
  const estimator = estimatorOf(model);
  if (option === "cluster") return errorKindsOf(model).includes("robust");
  if (option === "se" || option === "level") return errorKindsOf(model).length > 0;
  if (option === "event") return estimator?.outcome !== "category";
  return !MODEL_OPTIONS.includes(option) || estimator?.options.includes(option) === true;
}

/**
 * The options that the model takes. The rest stay among the analyst's choices for when they go back to another model.
 * Standard errors that it does not offer give way to robust ones, where it has those.
 */
export function accepted(model: ModelName, options: Options): Options {
  const kinds = errorKindsOf(model);
  const se = options.se && [options.se, "robust" as const].find((kind) => kinds.includes(kind));
  const fitted: Options = { ...options, model: model === "ols" ? undefined : model, se };
  const names = givenOptions(fitted).filter((name) => accepts(model, name));
  return Object.fromEntries(names.map((name) => [name, fitted[name]]));
}
