// The worker's side of a worksheet function.
import { withEstimators } from "../../core/estimators/registry";
import { type OptionName, type Options, OPTIONS } from "../../core/options/options";
import { givenOptions } from "../../core/options/select";
import { type Attempt, Refusal, refuse } from "../../core/refusal";
import { resolve } from "../../core/settings/resolve";
import { listed } from "../../core/text";
import type { Answer, Arguments, Grid } from "../protocol";
import { isEmptyCell, optionsIn } from "./arguments";
import { COEFFICIENT_FUNCTIONS } from "./coefficient-functions";
import { inDateSystem } from "./date-guard";
import type { Definition } from "./definition";
import type { FURTHER_FUNCTIONS } from "./further-functions";

export type WorksheetFunction = keyof typeof COEFFICIENT_FUNCTIONS | keyof typeof FURTHER_FUNCTIONS;

type Definitions = Record<WorksheetFunction, Definition>;

const allDefinitions = async (): Promise<Definitions> => ({
  ...COEFFICIENT_FUNCTIONS,
  ...(await import("./further-functions")).FURTHER_FUNCTIONS,
});

const definitionOf = async (name: WorksheetFunction): Promise<Definition> =>
  (COEFFICIENT_FUNCTIONS as Partial<Definitions>)[name] ?? (await allDefinitions())[name];

async function checkOptionsApply(name: WorksheetFunction, options: Options): Promise<void> {
  const takes = ({ options: own = [] }: Definition, option: keyof Options) => own.includes(option);
  const definition = await definitionOf(name);
  const { lags } = resolve(options).errors;
  const isUnused = (option: OptionName) =>
    OPTIONS[option].stage === "result" || (option === "lags" && lags === undefined);
  const stray = givenOptions(options).find((option) => isUnused(option) && !takes(definition, option));
  if (stray === "lags")
    refuse(
      "option-function",
      "The option lags does nothing without se=HAC.",
      "Add se=HAC, or for a lagged predictor write lag(Price) in the formula.",
    );
  if (!stray) return;
  const takers = Object.entries(await allDefinitions()).flatMap(([other, its]) =>
    takes(its, stray) ? [`OLS.${other}`] : [],
  );
  refuse(
    "option-function",
    `The option ${stray} does not apply to OLS.${name}.`,
    `Leave it out: it is for ${listed(takers)}.`,
  );
}

async function outcomeOf(name: WorksheetFunction, args: Arguments): Promise<Attempt<Grid>> {
  const definition = await definitionOf(name);
  try {
    const options = inDateSystem(optionsIn(args[definition.parameters.length]), args);
    return await withEstimators(async () => {
      await checkOptionsApply(name, options);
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
    const parameters = [...(await definitionOf(name)).parameters, "options"];
    const problemWith = async (changed: Arguments) => (await outcomeOf(name, changed)).problem;
    const slip = await slipIn({ name, parameters, args, problem, problemWith });
    if (slip) return { refusal: slip };
  }
  return problem ? { refusal: new Refusal(problem).message } : { grid: value };
}
