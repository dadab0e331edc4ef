import { Button, Link } from "@fluentui/react-components";
import { useEffect, useState } from "react";
import { adopt } from "../../advice/choices/formula";
import { EMPTY_DRAFT } from "../../advice/draft/draft";
import { labelOf } from "../../core/formula/expression";
import { resolve } from "../../core/settings/resolve";
import { listed } from "../../core/text";
import { GUIDES } from "../../guides";
import { onlyWhere } from "../../words/model";
import type { SavedModel } from "../saved/format";
import { cellsInSource, type Entry, findChanges } from "../saved/library";
import { rerun } from "../session/deliver";
import { Scoring } from "../steps/results/scoring";
import { Tick } from "../ui/fields";
import { Symbol } from "../ui/notice";
import { ProblemCard } from "../ui/problem-card";
import { Section } from "../ui/section";
import { SourceList } from "../ui/source-list";
import { useLoaded } from "../ui/use-loaded";
import { useSession } from "../ui/use-session";

/** A larger table takes long enough to read that it is checked only on request. */
const CHECKED_UNASKED = 500_000;

function inWords({ request }: SavedModel): string {
  const { outcome, terms } = adopt(request)(EMPTY_DRAFT);
  return `${outcome && labelOf(outcome)} explained by ${listed(terms.map((term) => term.map(labelOf).join(" × "))) || "its own past"}`;
}

interface Actions {
  onTick: (entry: Entry, isOn: boolean) => void;
  onRemove: (entry: Entry) => void;
}

/** The saved models of one table. */
export function SourceModels({ entries, ticked, ...actions }: { entries: Entry[]; ticked: Entry[] } & Actions) {
  const { session } = useSession();
  const { source } = entries[0];
  const isSmall = source !== undefined && cellsInSource(source) <= CHECKED_UNASKED;
  const [isChecking, setChecking] = useState(isSmall);
  useEffect(() => {
    // Cells are edited only while the pane is not in use, so a verdict is withdrawn then, and made again afterwards.
    const controller = new AbortController();
    const { signal } = controller;
    addEventListener("blur", () => setChecking(false), { signal });
    addEventListener("focus", () => setChecking(isSmall), { signal });
    return () => controller.abort();
  }, [isSmall]);
  const models = entries.map(({ model }) => model);
  const changes = useLoaded(
    async (signal) => (source && isChecking ? findChanges(session.workbook, source, models, signal) : undefined),
    [isChecking],
  );
  return (
    <Section title={source?.address ?? "Data that is gone"}>
      {!source && (
        <p className="hint">The table of these models has been deleted, so they can be rerun only on another.</p>
      )}
      {source && !isChecking && !isSmall && (
        <Link onClick={() => setChecking(true)}>Check whether the data has changed</Link>
      )}
      {changes?.problem && <ProblemCard problem={changes.problem} />}
      <ul className="cards">
        {entries.map((entry) => (
          <li key={entry.model.id}>
            <ModelCard
              entry={entry}
              isTicked={ticked.includes(entry)}
              hasChanged={changes?.value?.get(entry.model.id)}
              {...actions}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function ModelCard({
  entry,
  isTicked,
  hasChanged,
  onTick,
  onRemove,
}: { entry: Entry; isTicked: boolean; hasChanged?: boolean } & Actions) {
  const { session } = useSession();
  const [showsMore, setShowsMore] = useState(false);
  const [isPointing, setPointing] = useState(false);
  const { name, model, report, source } = entry;
  const isForecast = model.request.goal.kind === "forecast";

  return (
    <div role="group" aria-label={name} className="stack tight">
      <div className="row spread strong">
        <Tick
          label={name}
          checked={isTicked}
          disabled={!source || isForecast}
          onChange={(isOn) => onTick(entry, isOn)}
        />
        <span className="hint whole">{model.savedOn}</span>
      </div>
      <p className="small">{[`${inWords(model)}.`, ...onlyWhere(model.request.options)].join(" ")}</p>
      <p className="hint">
        {isForecast ? "Forecast" : GUIDES[resolve(model.request.options).name].label}
        {!report && ". Its report has been deleted."}
      </p>
      {/* It keeps its line, so that no button moves under a click that brings the focus back. */}
      <p className="row small">
        {hasChanged !== undefined && <Symbol intent={hasChanged ? "warning" : "success"} />}
        {hasChanged === undefined
          ? "The data may have changed since this report."
          : hasChanged
            ? "The data has changed since this report."
            : "The data is as it was for this report."}
      </p>
      <div className="row fill">
        <Button size="small" disabled={!report} onClick={() => session.select({ row: 0, column: 0 }, report?.id)}>
          Open
        </Button>
        <Button size="small" disabled={!source} onClick={() => session.openSaved(model)}>
          Change
        </Button>
        <Button size="small" disabled={!source} onClick={() => rerun(session, model)}>
          Rerun
        </Button>
        <Button size="small" aria-expanded={showsMore} onClick={() => setShowsMore(!showsMore)}>
          More
        </Button>
      </div>
      {showsMore && (
        <>
          {source && <Scoring model={{ ...model, source }} />}
          <Button aria-expanded={isPointing} onClick={() => setPointing(!isPointing)}>
            Rerun on another table
          </Button>
          {isPointing && <SourceList except={source} onChoose={(table) => rerun(session, model, table)} />}
          <Button onClick={() => onRemove(entry)}>Forget this model (its sheets stay)</Button>
        </>
      )}
    </div>
  );
}
