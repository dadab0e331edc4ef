import { counted } from "../../core/text";
import { outcomeName } from "../draft/draft";
import { findColumn } from "../profile";
import type { GoalOf } from "../request";
import { EXPLAINING, type WizardQuestion } from "./question";

export const forecastQuestion: WizardQuestion<GoalOf<"forecast">> = {
  label: "Forecast",
  headings: { ...EXPLAINING, outcome: "What do you want to forecast?" },
  looksAhead: true,
  begin: (draft) => ({ ...draft, extras: { ...draft.extras, byRow: true } }),
  fields(draft, profile) {
    const outcome = findColumn(profile, outcomeName(draft));
    if (!outcome) return [];
    const { name, missing } = outcome;
    if (missing > 0) {
      return [
        { kind: "note", text: `The report will forecast the ${counted(missing, "row")} where ${name} is blank.` },
      ];
    }
    const text = `Add a row to your table for each period to forecast. Fill in the drivers, and leave ${name} blank.`;
    return [{ kind: "note", text, done: "I have added them" }];
  },
  goal: () => ({ kind: "forecast" }),
  roles: () => ({}),
};
