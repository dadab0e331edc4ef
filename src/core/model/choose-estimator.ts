import { type Estimator, MODEL_OPTIONS } from "../estimators/estimator";
import { ESTIMATORS } from "../estimators/registry";
import { givenOptions } from "../options/merge";
import type { Options } from "../options/options";
import { refuse } from "../refusal";
import { listed } from "../text";

/** The estimator that the options ask for, once it is clear that it takes them all. */
export function chooseEstimator(options: Options): Estimator {
  const given = givenOptions(options);
  const name = options.model ?? (given.includes("endogenous") || given.includes("instruments") ? "iv" : "ols");
  const estimator = ESTIMATORS.find((known) => known.name === name)!;
  const foreign = given.find((option) => MODEL_OPTIONS.includes(option) && !estimator.options.includes(option));
  if (foreign) {
    const takers = ESTIMATORS.filter((known) => known.options.includes(foreign)).map((known) => known.name);
    refuse(
      "option-model",
      `The option ${foreign} does not apply to model=${name}.`,
      `Leave it out, or use model=${listed(takers, "or")}.`,
    );
  }
  if (options.event !== undefined && estimator.outcome === "category") {
    refuse(
      "option-model",
      `The option event does not apply to model=${name}.`,
      "Choose the level to compare with by base=.",
    );
  }
  return estimator;
}
