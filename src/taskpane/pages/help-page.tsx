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
  ["privacy.html", "Privacy"],
  ["licenses.txt", "Licences"],
];

/** The check holds all of the report builder, so it is loaded only when asked for. */
async function checkExcel({ stage }: TaskControl): Promise<Findings> {
  const selfCheck = await import("../../selfcheck/self-check");
  return selfCheck.runSelfCheck(stage("Checking this Excel", 0, 1));
}

export function HelpPage() {
  const { session } = useSession();
  const [findings, setFindings] = useState<Findings>();
  const check = async () => setFindings(await session.tasks.run("Checking this Excel", checkExcel));
  return (
    <Screen name="Help">
      <Section title="Does it work here?">
        <p>
          Excel differs from one computer to the next. This tries what the add-in relies on, on a scratch sheet that it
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

function Results({ findings: { items, text } }: { findings: Findings }) {
  const failed = items.filter(({ outcome }) => outcome === "fail");
  return (
    <>
      <Notice intent={failed.length > 0 ? "error" : "success"}>
        {failed.length > 0
          ? `${counted(failed.length, "check")} of ${items.length} failed. Please send us the text below.`
          : `All ${items.length} checks passed.`}
      </Notice>
      <Field label="Text to copy into a bug report" hint="It holds none of your data.">
        <Textarea className="code" readOnly rows={3} value={text} onFocus={({ target }) => target.select()} />
      </Field>
      <ul className="cards">
        {[...failed, ...items.filter((item) => !failed.includes(item))].map(({ title, outcome, detail }) => (
          <li key={title} className="row top">
            <Symbol intent={outcome === "pass" ? "success" : "error"} />
            <div>
              <p className="strong">
                {outcome === "pass" ? "Pass" : "Fail"}: {title}
              </p>
              <p className="hint">{detail}</p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
