import type { CellBlock } from "../../core/data/cells";
import type { Model } from "../../core/model/model";
import type { OptionName, Options } from "../../core/options/options";
import type { Arguments, Grid } from "../protocol";
import { givenModel } from "./given-model";

/** What a worksheet function does with its arguments. */
export interface Definition {
  /** The arguments before `options`, which is always the last. */
  parameters: string[];
  /** The options of the `result` stage that it takes, and `lags` if it has a use of its own for that. */
  options?: OptionName[];
  run(args: Arguments, options: Options): Grid | Promise<Grid>;
}

/** A function of `(y, x, …more, options)` that reads one fitted model. */
export const ofModel = (
  more: string[],
  read: (model: Model, ...rest: (CellBlock | undefined)[]) => Grid | Promise<Grid>,
  options?: OptionName[],
): Definition => ({
  parameters: ["y", "x", ...more],
  options,
  run: async ([y, x, ...rest], given) => read(await givenModel(y, x, given), ...rest),
});
