import type { GoalOf } from "../request";
import type { WizardQuestion } from "./question";

export const predictQuestion: WizardQuestion<GoalOf<"predict">> = {
  label: "Who is likely to…? What is each worth?",
  headings: { outcome: "What do you want to predict?", drivers: "What will you know of each row beforehand?" },
  isForPrediction: true,
  fields: () => [],
  goal: () => ({ kind: "predict" }),
  roles: () => ({}),
};
