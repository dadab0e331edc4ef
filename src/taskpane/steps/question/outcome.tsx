import { Button, Field, Radio, RadioGroup } from "@fluentui/react-components";
import { useEffect, useRef, useState } from "react";
import { findColumn } from "../../../advice/profile";
import { call, column as plain, isCall } from "../../../core/formula/expression";
import { outcomeName, reshapeOutcome, setOptions, setOutcome } from "../../../advice/draft/draft";
import { canBeLogged, outcomeColumns } from "../../../advice/choices/columns";
import { eventColumn, eventOf } from "../../../advice/choices/model";
import { wizardQuestion } from "../../../advice/questions";
import { Tick } from "../../ui/fields";
import { SearchList } from "../../ui/search-list";
import { Section } from "../../ui/section";
import { useDraft } from "../../ui/use-session";
import { KIND_LABELS } from "../data/column-card";
import { AreCodes } from "./codes-question";

/** In pixels. */
const SHORT_PANE = 520;

export function OutcomeQuestion() {
  const { draft, profile, edit } = useDraft();
  const [isChanging, setChanging] = useState<boolean>();
  const column = findColumn(profile, outcomeName(draft));
  const chosen = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The list that had the focus is gone, and in a short pane the next question would be out of sight.
    if (isChanging !== false) return;
    chosen.current?.querySelector("button")?.focus();
    if (innerHeight < SHORT_PANE) chosen.current?.parentElement?.scrollIntoView();
  }, [isChanging]);
  const choose = (name: string) => {
    edit(setOutcome(name));
    setChanging(false);
  };
  return (
    <Section title={wizardQuestion(draft).headings.outcome}>
      {draft.outcome && (
        <div ref={chosen} className="row spread chosen">
          <span className="strong">{outcomeName(draft)}</span>

          <Button
            size="small"
            appearance="subtle"

            aria-expanded={isChanging === true}
            onClick={() => setChanging(!isChanging)}
          >
            Change
          </Button>
        </div>
      )}
      {(!draft.outcome || isChanging) && (
        <SearchList noun="outcomes" className="choices" items={outcomeColumns(profile)} textOf={({ name }) => name}>
          {({ name, kind }) => (
            <>
              <button type="button" onClick={() => choose(name)}>
                {name}
              </button>
              <span className="hint">{KIND_LABELS[kind]}</span>
            </>
          )}
        </SearchList>
      )}
      {column?.mayBeCodes && <AreCodes column={column} />}
      {column && canBeLogged(column) && <InPercentages name={column.name} />}
      <Event />
    </Section>
  );
}

function Event() {
  const { draft, profile, edit } = useDraft();
  const column = eventColumn(draft, profile);
  if (!column) return null;
  return (
    <Field label="Which value is the event you are asking about?">
      <RadioGroup
        className="radios"
        value={eventOf(draft, profile) ?? ""}
        onChange={(_, { value }) => edit(setOptions({ event: value }))}
      >
        {column.levels.map(({ name }) => (
          <Radio key={name} value={name} label={name} />
        ))}
      </RadioGroup>
    </Field>
  );
}

/** The commonest refinement by far, so it is offered here too. */
function InPercentages({ name }: { name: string }) {
  const { draft, edit } = useDraft();
  return (
    <Tick
      label="Show effects in percent (log)"
      checked={draft.outcome !== undefined && isCall(draft.outcome, "ln", "log10")}
      onChange={(isOn) => edit(reshapeOutcome(name, isOn ? call("ln", plain(name)) : plain(name)))}
    />
  );
}
