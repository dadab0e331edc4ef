// The worker's side of a worksheet function.
import { withEstimators } from "../../core/estimators/registry";
import { type OptionName, type Options, OPTIONS } from "../../core/options/options";
import { givenOptions } from "../../core/options/select";
import { type Attempt, Refusal, refuse } from "../../core/refusal";
import { resolve } from "../../core/settings/resolve";
import { listed } from "../../core/text";
import type { Answer, Arguments, Grid } from "../protocol";
import { ANSWER_FUNCTIONS } from "./answer-functions";
import { isEmptyCell, optionsIn } from "./arguments";
import { COEFFICIENT_FUNCTIONS } from "./coefficient-functions";
import { inDateSystem } from "./date-guard";
import type { Definition } from "./definition";
import { MANY_MODEL_FUNCTIONS } from "./many-model-functions";
import { ROW_FUNCTIONS } from "./row-functions";
import { TESTING_FUNCTIONS } from "./testing-functions";

const DEFINITIONS = {
  ...COEFFICIENT_FUNCTIONS,
  ...TESTING_FUNCTIONS,
  ...ROW_FUNCTIONS,
  ...MANY_MODEL_FUNCTIONS,
  ...ANSWER_FUNCTIONS,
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

async function outcomeOf(name: WorksheetFunction, args: Arguments): Promise<Attempt<Grid>> {
  const definition: Definition = DEFINITIONS[name];
  try {
    const options = inDateSystem(optionsIn(args[definition.parameters.length]), args);
    return await withEstimators(async () => {
      checkOptionsApply(name, options);
      return { value: await definition.run(args, options) };
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { problem: error.problem };
  }
}

export async function answer(name: WorksheetFunction, args: Arguments): Promise<Answer> {
  const { value, problem } = await outcomeOf(name, args);
  // What is too long or too large is no slip, and cannot be read to look for one.
  if (problem ? problem.code !== "limit" : args.some(isEmptyCell)) {
    const { slipIn } = await import("./slips/slips");
    const parameters = [...DEFINITIONS[name].parameters, "options"];
    const problemWith = async (changed: Arguments) => (await outcomeOf(name, changed)).problem;
    const slip = await slipIn({ name, parameters, args, problem, problemWith });
    if (slip) return { refusal: slip };
  }
  return problem ? { refusal: new Refusal(problem).message } : { grid: value };
}
