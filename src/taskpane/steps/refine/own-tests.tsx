import { Button } from "@fluentui/react-components";
import { useState } from "react";
import { groupColumns, scaleColumns } from "../../../advice/choices/columns";
import { addTest, testOf } from "../../../advice/choices/tests";
import { change, driverNames } from "../../../advice/draft/draft";
import type { OwnTest } from "../../../advice/request";
import { ownTestWords } from "../../../words/test-questions";
import { Added, byName, Choice, labelled, type Option, Ticks } from "../../ui/fields";
import { useDraft, useSession } from "../../ui/use-session";

const KINDS: Record<OwnTest["kind"], string> = {
  joint: "Do some drivers matter together?",
  equal: "Are two effects equal?",
  groups: "Do groups follow different rules?",
  evenlySpaced: "Is a rating scale evenly spaced?",
};

export function OwnTests() {
  const { preview } = useSession();
  const { draft, edit } = useDraft();
  const [kind, setKind] = useState<OwnTest["kind"]>("joint");
  const [picked, setPicked] = useState<(string | undefined)[]>([]);
  const terms = preview?.value?.effects ?? [];
  const test = testOf(kind, picked, terms);
  const start = (next: OwnTest["kind"]) => {
    setKind(next);
    setPicked([]);
  };
  const add = () => {
    if (test) edit(addTest(test));
    start(kind);
  };
  return (
    <>
      <Added
        items={draft.tests.map((own) => ({
          text: ownTestWords(own).question,
          remove: () => edit(change({ tests: draft.tests.filter((other) => other !== own) })),
        }))}
      />
      <Choice label="The report can also answer" value={kind} options={labelled(KINDS)} onChange={start} />
      <Subjects kind={kind} terms={terms.map(({ term }) => [term, term])} picked={picked} onPick={setPicked} />
      <Button disabledFocusable={!test} onClick={add}>
        Add the question
      </Button>
    </>
  );
}

interface SubjectsProps {
  kind: OwnTest["kind"];
  terms: Option<string>[];
  picked: (string | undefined)[];
  onPick: (picked: (string | undefined)[]) => void;
}

function Subjects({ kind, terms, picked, onPick }: SubjectsProps) {
  const { draft, profile } = useDraft();
  const [first, second] = picked;
  if (kind === "joint")
    return (
      <Ticks
        label="Test together"
        names={driverNames(draft)}
        ticked={picked.filter((name) => name !== undefined)}
        onChange={onPick}
      />
    );
  if (kind === "equal") {
    return (
      <>
        <Choice label="First effect" value={first} options={terms} onChange={(term) => onPick([term, second])} />
        <Choice label="Second effect" value={second} options={terms} onChange={(term) => onPick([first, term])} />
      </>
    );
  }
  const columns = (kind === "groups" ? groupColumns : scaleColumns)(draft, profile);
  return (
    <Choice
      label={kind === "groups" ? "The groups are in (Chow test)" : "The scale is"}
      hint={columns.length === 0 ? "No column suits this question." : undefined}
      value={first}
      options={byName(columns)}
      onChange={(name) => onPick([name])}
    />
  );
}
