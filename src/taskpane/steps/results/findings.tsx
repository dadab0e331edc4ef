import { Button } from "@fluentui/react-components";
import { counted } from "../../../core/text";
import type { TrustLine } from "../../../words/checks/trust-line";
import { applyRemedy } from "../../session/deliver";
import { type Intent, Symbol } from "../../ui/notice";
import { Section } from "../../ui/section";
import { useSession } from "../../ui/use-session";

const VERDICTS: Record<TrustLine["verdict"], { word: string; intent: Intent }> = {
  problem: { word: "Problem", intent: "error" },
  look: { word: "Look", intent: "warning" },
  fine: { word: "Fine", intent: "success" },
};

export function Sentences({ sentences }: { sentences: string[] }) {
  return (
    <Section title="What this says">
      <ul className="stack sentences">
        {sentences.map((sentence, at) => (
          <li key={at}>{sentence}</li>
        ))}
      </ul>
    </Section>
  );
}

/** What needs attention comes first, each with its remedies. The rest is folded away. */
export function Trust({ lines }: { lines: TrustLine[] }) {
  const [problems, looks, fine] = Object.keys(VERDICTS).map((verdict) =>
    lines.filter((line) => line.verdict === verdict),
  );
  const doubts = [...problems, ...looks];
  return (
    <Section title="Can I trust it?">
      {doubts.length > 0 && <Lines lines={doubts} />}
      {fine.length > 0 && (
        <details>
          <summary>
            {doubts.length > 0
              ? counted(fine.length, "other check is", "other checks are")
              : `All ${fine.length} checks are`}{" "}
            fine
          </summary>
          <Lines lines={fine} />
        </details>
      )}
    </Section>
  );
}

function Lines({ lines }: { lines: TrustLine[] }) {
  const { session, isUpdating } = useSession();
  return (
    <ul className="cards">
      {lines.map(({ id, title, verdict, why, advice, remedies }) => (
        <li key={id} className="row top">
          <Symbol intent={VERDICTS[verdict].intent} />
          <div className="stack tight grow">
            <p className="strong">
              {VERDICTS[verdict].word}: {title}
            </p>
            <p className="small">
              {why} {advice}
            </p>
            {remedies.map((remedy) => (
              // A remedy is for the model that was checked, so it waits while that is behind the draft.
              <Button
                key={remedy.label}
                size="small"
                disabledFocusable={isUpdating}
                onClick={() => applyRemedy(session, remedy)}
              >
                {remedy.label}
              </Button>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}
