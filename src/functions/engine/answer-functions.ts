// The functions behind the wizard's answers. Their code is downloaded when one is first called.
import type { OptionName } from "../../core/options/options";
import { type Definition, ofModel } from "./definition";

const later = (name: "validationGrid" | "gainsGrid", options?: OptionName[]): Definition =>
  ofModel([], async (model) => (await import("./answer-grids"))[name](model), options);

export const ANSWER_FUNCTIONS = {
  VALIDATE: later("validationGrid", ["folds", "scale"]),
  GAINS: later("gainsGrid", ["folds"]),
};
