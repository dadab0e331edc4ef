import { Button, Link } from "@fluentui/react-components";
import type { ComponentType } from "react";
import { counted } from "../../core/text";
import { needs } from "../../advice/choices/request";
import { createReport } from "../session/deliver";
import { STEPS, type Step } from "../session/state";
import { Symbol } from "../ui/notice";
import { Screen } from "../ui/screen";
import { useDraft, useSession } from "../ui/use-session";
import { DataStep } from "./data/data-step";
import { Decisions } from "./decisions";
import { QuestionStep } from "./question/question-step";
import { RefineStep } from "./refine/refine-step";
import { PreviewStep } from "./results/preview-step";
import { ReportStep } from "./results/report-step";

const BODIES: Record<Step, ComponentType> = {
  Data: DataStep,
  Question: QuestionStep,
  Refine: RefineStep,
  Preview: PreviewStep,
  Report: ReportStep,
};

export function Wizard() {
  const { step, profile, written } = useSession();
  const Body = BODIES[step];
  const hasFooter = profile?.value && !(step === "Report" && written);
  return (
    <Screen
      name={`Step ${STEPS.indexOf(step) + 1} of ${STEPS.length}: ${step}`}
      above={<Stepper />}
      footer={hasFooter && <Footer />}
    >
      <Body />
      {(step === "Preview" || (step === "Report" && written)) && <Decisions />}
    </Screen>
  );
}

function Stepper() {
  const { session, step, task, profile: read } = useSession();
  const { draft, profile } = useDraft();
  const reachable = !read?.value ? 1 : needs(draft, profile) ? 2 : STEPS.length;
  return (
    <nav aria-label="Steps">
      <ol className="stepper">
        {STEPS.map((name, at) => (
          <li key={name} className={at <= STEPS.indexOf(step) ? "reached" : undefined}>
            <button
              type="button"
              aria-current={name === step ? "step" : undefined}
              disabled={name !== step && (task !== undefined || at >= reachable)}
              onClick={() => task || session.goTo(name)}
            >
              {name}
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function Footer() {
  const { session, step } = useSession();
  const { draft, profile } = useDraft();
  const next: Step | undefined = STEPS[STEPS.indexOf(step) + 1];
  const missing = needs(draft, profile);
  if (step === "Data") {
    return (
      <Button appearance="primary" onClick={() => session.goTo("Question")}>
        Next
      </Button>
    );
  }
  return (
    <>
      <div role="status" className="row status">
        {missing ?? <Status />}
      </div>
      <div className="row fill">
        {next && (
          <Button disabled={missing !== undefined} onClick={() => session.goTo(next)}>
            {next === "Report" ? "Extra sheets" : `Next: ${next.toLowerCase()}`}
          </Button>
        )}
        <Button appearance="primary" disabled={missing !== undefined} onClick={() => createReport(session)}>
          Create report
        </Button>
      </div>
    </>
  );
}

/** The preview in one line, so that every change shows its effect. */
function Status() {
  const { session, step, preview, isUpdating } = useSession();
  if (step === "Report") return "The report goes on a new sheet.";
  if (isUpdating || !preview) return "Working it out…";
  if (preview.problem) {
    return (
      <>
        <Symbol intent="warning" />
        {step === "Preview" ? (
          "Settle this first."
        ) : (
          <Link onClick={() => session.goTo("Preview")}>Something needs your answer</Link>
        )}
      </>
    );
  }
  const { rowsUsed, fit } = preview.value;
  return [counted(rowsUsed, "row"), ...fit.slice(0, 1).map(({ label, text }) => `${label} ${text}`)].join(" · ");
}
