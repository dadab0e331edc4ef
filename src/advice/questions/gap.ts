import type { GoalOf } from "../request";
import { COMPARING, type WizardQuestion } from "./question";
import { baseField, enterAsCategory, GROUP, roleColumn, roleField } from "./roles";

export const gapQuestion: WizardQuestion<GoalOf<"gap">> = {
  label: "Is there a gap between groups?",
  headings: { ...COMPARING, own: "Between which groups?" },
  fields(draft, profile) {
    const group = roleColumn(draft, profile, "group");
    return [
      roleField(draft, profile, { ...GROUP, label: "The groups are in", enter: enterAsCategory }),
      ...(group ? [baseField(draft, group, "Compare the others with")] : []),
    ];
  },
  goal(draft, profile) {
    const group = roleColumn(draft, profile, "group");
    return group && { kind: "gap", group: group.name };
  },
  roles: ({ group }) => ({ group: { column: group } }),
};
