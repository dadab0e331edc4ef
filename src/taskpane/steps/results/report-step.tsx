import { Button } from "@fluentui/react-components";
import { groupColumns, identifierColumns } from "../../../advice/choices/columns";
import { listed } from "../../../core/text";
import { change, type Draft } from "../../../advice/draft/draft";
import { identifierOf } from "../../../advice/choices/request";
import { wizardQuestion } from "../../../advice/questions";
import type { Written } from "../../session/state";
import { byName, OptionalChoice, Tick } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { Section } from "../../ui/section";
import { useDraft, useSession } from "../../ui/use-session";
import { Sentences, Trust } from "./findings";
import { Scoring } from "./scoring";
import { WaysOn } from "./ways-on";

export function ReportStep() {
  const { written, failure } = useSession();
  if (written) return <Done written={written} />;
  return (
    <>
      {failure && <WaysOn problem={failure.problem} />}
      <Extras />
    </>
  );
}

function Extras() {
  const { data, profile: read } = useSession();
  const { draft, profile, edit } = useDraft();
  const { extras } = draft;
  const set = (changes: Draft["extras"]) => edit(change({ extras: { ...extras, ...changes } }));
  const canBeLive = data?.source.reference !== undefined && (!read?.value?.hiddenRows || data.includesHidden);
  if (wizardQuestion(draft).looksAhead) return <p className="hint">A forecast comes with all of its sheets.</p>;
  return (
    <Section title="Add to the report">
      <div>
        <Tick label="A sheet with every row" checked={extras.byRow === true} onChange={(byRow) => set({ byRow })} />
        <p className="hint under-tick">
          Actual, expected and the gap for each, and forecasts where the outcome is blank.
        </p>
      </div>
      <div>
        <Tick
          label="Live tables"
          checked={canBeLive && extras.live === true}
          disabled={!canBeLive}
          onChange={(live) => set({ live })}
        />
        <p className="hint under-tick">
          {canBeLive
            ? "Formulas that follow your data. Readers will need this add-in."
            : "A formula cannot follow a filter or a split selection."}
        </p>
      </div>
      <OptionalChoice
        label="A sheet with one model for each"
        none="None"
        value={extras.byGroup}
        options={byName(groupColumns(draft, profile))}
        onChange={(byGroup) => set({ byGroup })}
      />
      <OptionalChoice
        label="Name the rows by"
        none="Their row numbers"
        value={identifierOf(draft, profile)}
        options={byName(identifierColumns(draft, profile))}
        onChange={(name) => edit(change({ identifier: name ?? null }))}
      />
    </Section>
  );
}

function Done({ written: { model, sentences, trust } }: { written: Written }) {
  const { session } = useSession();
  const [report, ...extras] = model.sheets.map(({ name }) => `“${name}”`);
  return (
    <>
      <Notice intent="success">
        <p className="strong">Your report is on the sheet {report}.</p>
        {extras.length > 0 && <p>With it: {listed(extras)}.</p>}
      </Notice>
      <div className="stack">
        <div className="row fill">
          <Button onClick={() => session.goTo("Question")}>Change model</Button>
          <Button onClick={() => session.startOver()}>New question</Button>
        </div>
        <Scoring model={model} />
      </div>
      <Sentences sentences={sentences} />
      <Trust lines={trust} />
    </>
  );
}
