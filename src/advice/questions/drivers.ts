import type { GoalOf } from "../request";
import { EXPLAINING, type WizardQuestion } from "./question";

export const driversQuestion: WizardQuestion<GoalOf<"drivers">> = {
  label: "What drives a result?",
  headings: EXPLAINING,
  fields: () => [],
  goal: () => ({ kind: "drivers" }),
  roles: () => ({}),
};
