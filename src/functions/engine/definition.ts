import type { CellBlock } from "../../core/data/cells";
import { type Model, soleModel, type System } from "../../core/model/model";
import type { OptionName, Options } from "../../core/options/options";
import type { Arguments, Grid } from "../protocol";
import { givenSystem } from "./given-model";

/** What a worksheet function does with its arguments. */
export interface Definition {
  /** The arguments before `options`, which is always the last. */
  parameters: string[];
  /** The options of the `result` stage that it takes, and `lags` if it has a use of its own for that. */
  options?: OptionName[];
  run(args: Arguments, options: Options): Grid | Promise<Grid>;
}

type Read<Fitted> = (fitted: Fitted, ...rest: (CellBlock | undefined)[]) => Grid | Promise<Grid>;

/** A function of `(y, x, …more, options)` that reads a fit of any number of equations. */
export const ofSystem = (more: string[], read: Read<System>, options?: OptionName[]): Definition => ({
  parameters: ["y", "x", ...more],
  options,
  run: async ([y, x, ...rest], given) => read(await givenSystem(y, x, given), ...rest),
});

/** The same for one equation. It refuses several. */
export const ofModel = (more: string[], read: Read<Model>, options?: OptionName[]): Definition =>
  ofSystem(more, (system, ...rest) => read(soleModel(system), ...rest), options);
