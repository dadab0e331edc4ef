import { Button, Field, Link, Textarea } from "@fluentui/react-components";
import { useState } from "react";
import { counted } from "../../core/text";
import type { runSelfCheck } from "../../selfcheck/self-check";
import type { TaskControl } from "../session/tasks";
import { Notice, Symbol } from "../ui/notice";
import { Screen } from "../ui/screen";
import { Section } from "../ui/section";
import { useSession } from "../ui/use-session";

type Findings = Awaited<ReturnType<typeof runSelfCheck>>;

const LINKS = [
  ["functions.html", "All the functions"],
  ["support.html", "Support"],
  ["privacy.html", "Privacy"],
  ["terms.html", "Terms"],
  ["licenses.txt", "Licences"],
];

/** The check holds all of the report builder, so it is loaded only when asked for. */
async function checkExcel({ signal, stage }: TaskControl): Promise<Findings> {
  const selfCheck = await import("../../selfcheck/self-check");
  return selfCheck.runSelfCheck({ signal, onProgress: stage("Checking this Excel", 0, 1) });
}

export function HelpPage() {
  const { session } = useSession();
  const [findings, setFindings] = useState<Findings>();
  const check = async () => setFindings(await session.tasks.run("Checking this Excel", checkExcel));
  return (
    <Screen name="Help">
      <Section title="Does it work here?">
        <p>
          Excel differs from one computer to the next. This tries what the add-in relies on, on scratch sheets that it
          removes again.
        </p>
        <Button appearance="primary" onClick={check}>
          Check this Excel
        </Button>
        {findings && <Results findings={findings} />}
      </Section>
      <Section title="About">
        <p>
          Everything is worked out on this computer. Your data is sent nowhere, and your cells are never overwritten.
        </p>
        <div className="row wrap">
          {LINKS.map(([address, text]) => (
            <Link key={address} href={address} target="_blank" rel="noreferrer">
              {text}
            </Link>
          ))}
        </div>
      </Section>
    </Screen>
  );
}

/** In the order in which they are listed. */
const OUTCOMES = [
  { outcome: "fail", label: "Fail", intent: "error" },
  { outcome: "not tried", label: "Not tried", intent: "info" },
  { outcome: "pass", label: "Pass", intent: "success" },
] as const;

function Results({ findings: { items, text } }: { findings: Findings }) {
  const groups = OUTCOMES.map((kind) =>
    items.filter(({ outcome }) => outcome === kind.outcome).map((item) => ({ ...item, ...kind })),
  );
  const [failed, untried, passed] = groups;
  return (
    <>
      <Notice intent={failed.length > 0 ? "error" : untried.length > 0 ? "info" : "success"}>
        {failed.length > 0
          ? `${counted(failed.length, "check")} of ${items.length} failed. Support, below, says where to send this text.`
          : untried.length > 0
            ? `${counted(passed.length, "check")} passed, and ${untried.length} could not be tried here.`
            : `All ${items.length} checks passed.`}
      </Notice>
      <Field label="Text to copy into a bug report" hint="It holds none of your data.">
        <Textarea className="code" readOnly rows={3} value={text} onFocus={({ target }) => target.select()} />
      </Field>
      <ul className="cards">
        {groups.flat().map(({ title, label, intent, detail }) => (
          <li key={title} className="row top">
            <Symbol intent={intent} />
            <div>
              <p className="strong">
                {label}: {title}
              </p>
              <p className="hint">{detail}</p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
