// The worker's side of a worksheet function.
import { withEstimators } from "../../core/estimators/registry";
import { type OptionName, type Options, OPTIONS } from "../../core/options/options";
import { givenOptions } from "../../core/options/select";
import { Refusal, refuse } from "../../core/refusal";
import { looksLikeOptions } from "../../core/settings/parse";
import { resolve } from "../../core/settings/resolve";
import { listed, quote } from "../../core/text";
import type { Answer, Arguments } from "../protocol";
import { loneMark, optionsIn } from "./arguments";
import { COEFFICIENT_FUNCTIONS } from "./coefficient-functions";
import type { Definition } from "./definition";
import { MANY_MODEL_FUNCTIONS } from "./many-model-functions";
import { ROW_FUNCTIONS } from "./row-functions";
import { TESTING_FUNCTIONS } from "./testing-functions";

const DEFINITIONS = {
  ...COEFFICIENT_FUNCTIONS,
  ...TESTING_FUNCTIONS,
  ...ROW_FUNCTIONS,
  ...MANY_MODEL_FUNCTIONS,
};

export type WorksheetFunction = keyof typeof DEFINITIONS;

function checkOptionsApply(name: WorksheetFunction, options: Options): void {
  const takes = ({ options: own = [] }: Definition, option: keyof Options) => own.includes(option);
  const { lags } = resolve(options).errors;
  const isUnused = (option: OptionName) =>
    OPTIONS[option].stage === "result" || (option === "lags" && lags === undefined);
  const stray = givenOptions(options).find((option) => isUnused(option) && !takes(DEFINITIONS[name], option));
  if (stray === "lags")
    refuse(
      "option-function",
      "The option lags does nothing without se=HAC.",
      "Add se=HAC, or for a lagged predictor write lag(Price) in the formula.",
    );
  if (!stray) return;
  const takers = Object.entries(DEFINITIONS).flatMap(([other, definition]) =>
    takes(definition, stray) ? [`OLS.${other}`] : [],
  );
  refuse(
    "option-function",
    `The option ${stray} does not apply to OLS.${name}.`,
    `Leave it out: it is for ${listed(takers)}.`,
  );
}

/**
 * The likely cause of a refused call: options in another argument's place, or LINEST's TRUE and FALSE. It is looked for
 * only then, because `time = 0` is a fair hypothesis and TRUE a fair level.
 */
function misplacedArgument(name: WorksheetFunction, args: Arguments): string | undefined {
  const { parameters } = DEFINITIONS[name];
  const shown = (options: string, from: number) =>
    `=OLS.${name}(${[...parameters.map((parameter, at) => (at < from ? parameter : "")), options].join(", ")})`;
  for (const [at, block] of args.entries()) {
    const mark = loneMark(block);
    if (typeof mark === "boolean" && at >= 2) {
      const cause = `OLS.${name} takes no TRUE or FALSE for ${parameters[at] ?? "options"}, as LINEST does.`;
      return `${cause} Leave it out, or for a model without an intercept write ${shown('"intercept=no"', 2)}.`;
    }
    if (typeof mark === "string" && at > 0 && at < parameters.length && looksLikeOptions(mark)) {
      return `${quote(mark)} is in the place of ${parameters[at]}, but options come last. Write ${shown(quote(mark), at)}.`;
    }
  }
  return undefined;
}

export async function answer(name: WorksheetFunction, args: Arguments): Promise<Answer> {
  const definition: Definition = DEFINITIONS[name];
  try {
    const options = optionsIn(args[definition.parameters.length]);
    return await withEstimators(async () => {
      checkOptionsApply(name, options);
      return { grid: await definition.run(args, options) };
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: misplacedArgument(name, args) ?? error.message };
  }
}
