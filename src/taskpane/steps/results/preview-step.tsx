import { Link, ProgressBar, Spinner } from "@fluentui/react-components";
import { useState } from "react";
import { counted, wholeNumber } from "../../../core/text";
import type { Preview, PreviewCoefficient } from "../../../report/results";
import { needs } from "../../../advice/choices/request";
import { EVIDENCE_LABELS, evidenceKey } from "../../../words/evidence";
import { Notice } from "../../ui/notice";
import { ProblemCard } from "../../ui/problem-card";
import { Section } from "../../ui/section";
import { useDraft, useSession } from "../../ui/use-session";
import { Sentences, Trust } from "./findings";
import { WaysOn } from "./ways-on";

const FIRST_ROWS = 20;

export function PreviewStep() {
  const { preview, profile: read, isUpdating } = useSession();
  const { draft, profile } = useDraft();
  const missing = needs(draft, profile);
  if (read?.problem) return <ProblemCard problem={read.problem} />;
  if (missing) return <Notice>{missing}</Notice>;
  if (!preview || (preview.problem && isUpdating)) return <Spinner size="small" label="Fitting the model…" />;
  if (preview.problem) {
    return (
      <>
        <ProblemCard problem={preview.problem} />
        <WaysOn problem={preview.problem} />
      </>
    );
  }
  const { sentences, tests, trust, coefficients, isComplete } = preview.value;
  return (
    <div className="stack loose updating" aria-busy={isUpdating || !isComplete}>
      {isUpdating && <ProgressBar aria-label="Updating the preview" />}
      <Fit preview={preview.value} />
      {sentences.length > 0 && <Sentences sentences={sentences} />}
      {tests.length > 0 && <OwnAnswers tests={tests} />}
      {isComplete ? <Trust lines={trust} /> : <Spinner size="tiny" label="Checking the model…" />}
      <Coefficients rows={coefficients} />
    </div>
  );
}

function Fit({ preview: { model, fit, rowsUsed, leftOut, standardErrors, notes } }: { preview: Preview }) {
  return (
    <Section title={model}>
      <dl className="figures">
        {[{ label: "Rows used", text: wholeNumber(rowsUsed) }, ...fit].map(({ label, text }) => (
          <div key={label}>
            <dt className="hint">{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <ul className="stack tight hint">
        <li>Standard errors: {standardErrors}</li>
        {leftOut.map(({ reason, count }) => (
          <li key={reason}>
            {counted(count, "row")} left out: {reason}
          </li>
        ))}
        {notes.map((note, at) => (
          <li key={at}>{note}</li>
        ))}
      </ul>
    </Section>
  );
}

function OwnAnswers({ tests }: Pick<Preview, "tests">) {
  return (
    <Section title="Your own questions">
      <ul className="stack">
        {tests.map(({ question, answer }) => (
          <li key={question}>
            <p className="strong">{question}</p>
            <p>{answer}</p>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Coefficients({ rows }: { rows: PreviewCoefficient[] }) {
  const [most, setMost] = useState(FIRST_ROWS);
  return (
    <Section title="Coefficients">
      <table>
        <thead>
          <tr>
            <th scope="col">Term</th>
            <th scope="col">Estimate, range</th>
            <th scope="col">p</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, most).map(({ term, name, estimate, interval, p, evidence, reason }, at) => (
            <tr key={`${at} ${term}`}>
              <th scope="row">
                {name}
                {reason && <div className="hint">{reason}</div>}
              </th>
              <td>
                <div className={evidence === "clear" ? "strong" : undefined}>{estimate}</div>
                {!reason && <div className="hint">{interval}</div>}
              </td>
              <td>
                {p}
                <div className="hint">{EVIDENCE_LABELS[evidence]}</div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > most && (
        <Link onClick={() => setMost(most + 5 * FIRST_ROWS)}>Show more ({wholeNumber(rows.length - most)} left)</Link>
      )}
      <p className="hint">{evidenceKey(rows).join(" ")}</p>
    </Section>
  );
}
