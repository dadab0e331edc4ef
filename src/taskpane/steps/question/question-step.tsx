import { ToggleButton } from "@fluentui/react-components";
import { setGoal } from "../../../advice/draft/goal";
import { modelAdvice } from "../../../advice/draft/request";
import type { Goal } from "../../../advice/request";
import { labelled } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";
import { Drivers } from "./drivers";
import { GoalQuestions } from "./goal-questions";
import { ModelChoice } from "./model-choice";
import { OutcomeQuestion } from "./outcome";

const GOALS: Record<Goal["kind"], string> = {
  drivers: "What drives a result?",
  gap: "Is there a gap between groups?",
  change: "Did a change work?",
  forecast: "Forecast",
};

export function QuestionStep() {
  const { draft, profile, edit } = useDraft();
  // A model other than the usual one is news, which a long list of drivers would push out of sight.
  const isModelFirst = modelAdvice(draft, profile)?.model !== "ols";
  return (
    <>
      <div role="group" aria-label="Your question" className="goals">
        {labelled(GOALS).map(([kind, label]) => (
          <ToggleButton key={kind} size="small" checked={draft.goal.kind === kind} onClick={() => edit(setGoal(kind))}>
            {label}
          </ToggleButton>
        ))}
      </div>
      <OutcomeQuestion />
      {draft.outcome && (
        <>
          {isModelFirst && <ModelChoice />}
          <GoalQuestions />
          <Drivers />
          {!isModelFirst && <ModelChoice />}
        </>
      )}
    </>
  );
}
