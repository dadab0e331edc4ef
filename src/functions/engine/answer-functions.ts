// The functions behind the wizard's answers. Their code is downloaded when one is first called.
import { unquoted } from "../../core/options/quoting";
import { requiredText } from "./arguments";
import { type Definition, ofModel, ofSystem } from "./definition";
import { readGiven } from "./given-model";

const grids = () => import("./answer-grids");

export const ANSWER_FUNCTIONS = {
  VALIDATE: ofSystem([], async (system) => (await grids()).validationGrid(system), ["folds", "scale"]),
  GAINS: ofModel([], async (model) => (await grids()).gainsGrid(model), ["folds"]),
  IMPORTANCE: ofSystem([], async (system) => (await grids()).importanceGrid(system)),
  CONTRIBUTIONS: ofSystem([], async (system) => (await grids()).contributionGrid(system), ["scale"]),
  GAP: {
    parameters: ["y", "x", "group"],
    run: async ([y, x, group], options) =>
      (await grids()).gapGrid({ ...readGiven(y, x, options), options }, unquoted(requiredText(group, "group"))),
  },
} satisfies Record<string, Definition>;
