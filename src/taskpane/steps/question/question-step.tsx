import { ToggleButton } from "@fluentui/react-components";
import { modelAdvice } from "../../../advice/choices/model";
import { USUAL_MODEL } from "../../../advice/model";
import { choosesOwnModel, QUESTION_KINDS, QUESTIONS, setQuestion, wizardQuestion } from "../../../advice/questions";
import { Asked } from "../../ui/asked";
import { Section } from "../../ui/section";
import { useDraft } from "../../ui/use-session";
import { Decisions } from "../decisions";
import { Drivers } from "./drivers";
import { ModelChoice } from "./model-choice";
import { OutcomeQuestion } from "./outcome";

export function QuestionStep() {
  const { draft, profile, edit } = useDraft();
  // A model other than the usual one is news, which a long list of drivers would push out of sight.
  const isModelFirst = modelAdvice(draft, profile)?.model !== USUAL_MODEL;
  const hasChoice = !choosesOwnModel(draft, profile);
  return (
    <>
      <div role="group" aria-label="Your question" className="goals">
        {QUESTION_KINDS.map((kind) => (
          <ToggleButton
            key={kind}
            size="small"
            checked={draft.question === kind}
            onClick={() => edit(setQuestion(kind))}
          >
            {QUESTIONS[kind].label}
          </ToggleButton>
        ))}
      </div>
      <OutcomeQuestion />
      {draft.outcome && (
        <>
          {hasChoice && isModelFirst && <ModelChoice />}
          <OwnFields />
          <Drivers />
          <Decisions />
          {hasChoice && !isModelFirst && <ModelChoice />}
        </>
      )}
    </>
  );
}

function OwnFields() {
  const { draft, profile } = useDraft();
  const question = wizardQuestion(draft);
  const fields = question
    .fields(draft, profile)
    .map((field) => <Asked key={field.kind === "note" ? field.text : field.label} field={field} />);
  if (!question.headings.own) return fields;
  return (
    <Section title={question.headings.own}>
      {question.hint && <p className="hint">{question.hint}</p>}
      {fields}
    </Section>
  );
}
