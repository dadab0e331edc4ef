import { hasClasses } from "../../core/model/traits";
import { shapedChannel, spendingPosterior } from "../../tables/spending";
import { rolesOf, type WizardDecision } from "../draft/draft";
import { shapeOf } from "../draft/shapes";
import { formsOf } from "../draft/terms";
import { USUAL_MODEL } from "../model";
import { LEAST_DF } from "./chronology";
import { type Decider, fitWith } from "./decider";

/** Contributions are amounts that add up, so the outcome stays as it is and nothing else is searched for. */
export const spendingShapes: Decider = (situation) => {
  const { own, draft } = situation;
  const says = "Each channel's carry-over and its point of diminishing returns are estimated from the data.";
  const linear: WizardDecision = {
    kind: "channels",
    says,
    change: { options: { model: draft.options.model ?? USUAL_MODEL } },
  };
  const model = fitWith(situation, [linear]);
  const open = rolesOf(own).filter((name) => shapeOf(name, formsOf(own.terms, name)) === "line");
  if (!model || open.length === 0 || hasClasses(model) || model.fit.df <= LEAST_DF) return [];
  const { channels } = spendingPosterior(model, open);
  const forms = open.map((name, at) => ({ column: name, by: [shapedChannel(name, channels[at])] }));
  return [{ ...linear, change: { ...linear.change, forms } }];
};
