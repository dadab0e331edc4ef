import { Link } from "@fluentui/react-components";
import { isTaken, listedDecisions, setVerdict } from "../../advice/draft/decided";
import { Section } from "../ui/section";
import { useDraft } from "../ui/use-session";
import { YesOrNo } from "../ui/yes-or-no";

/** What the wizard has done by itself or offers to do, each with the way to say otherwise. */
export function Decisions() {
  const { draft, edit } = useDraft();
  const decisions = listedDecisions(draft);
  if (decisions.length === 0) return null;
  return (
    <Section title="Decided for you">
      <ul className="stack">
        {decisions.map((decision) => {
          const { kind, subject, asks, says } = decision;
          const isOn = isTaken(draft, decision);
          const set = (taken: boolean) => edit(setVerdict(decision, taken));
          const action = isOn ? "Undo" : "Use it";
          return (
            <li key={`${kind} ${subject}`}>
              {asks ? (
                <YesOrNo asks={asks} isYes={isOn} onChange={set} />
              ) : (
                <p className={isOn ? undefined : "hint"}>
                  {isOn ? says : `Not used: ${says}`}{" "}
                  <Link inline aria-label={`${action}: ${says}`} onClick={() => set(!isOn)}>
                    {action}
                  </Link>
                </p>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
