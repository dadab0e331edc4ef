import { ToggleButton } from "@fluentui/react-components";
import type { Goal } from "../../../report/request";
import { setGoal } from "../../draft/goal";
import { labelled } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";
import { Drivers } from "./drivers";
import { GoalQuestions } from "./goal-questions";
import { ModelChoice } from "./model-choice";
import { Outcome } from "./outcome";

const GOALS: Record<Goal["kind"], string> = {
  drivers: "What drives a result?",
  gap: "Is there a gap between groups?",
  change: "Did a change work?",
  forecast: "Forecast",
};

export function QuestionStep() {
  const { draft, edit } = useDraft();
  return (
    <>
      <div role="group" aria-label="Your question" className="goals">
        {labelled(GOALS).map(([kind, label]) => (
          <ToggleButton key={kind} size="small" checked={draft.goal.kind === kind} onClick={() => edit(setGoal(kind))}>
            {label}
          </ToggleButton>
        ))}
      </div>
      <Outcome />
      {draft.outcome && (
        <>
          <GoalQuestions />
          <Drivers />
          <ModelChoice />
        </>
      )}
    </>
  );
}
