// The options that a forecast takes.
import { type OptionName, OPTIONS, type Options } from "../../core/options/options";
import { givenOptions } from "../../core/options/select";
import { refuse } from "../../core/refusal";

const TAKEN: OptionName[] = ["time", "panel", "where", "level", "set", "base", "invalid"];

export const appliesToForecast = (name: OptionName): boolean =>
  OPTIONS[name].stage === "reading" || TAKEN.includes(name);

export function checkForecastOptions(options: Options): void {
  const stray = givenOptions(options).find((name) => !appliesToForecast(name));
  if (stray)
    refuse(
      "option-function",
      `The option ${stray} does not apply to a forecast, which chooses its own model.`,
      "Leave it out.",
    );
}
