import { Button } from "@fluentui/react-components";
import { useState } from "react";
import { change, columnsNamed, driverNames, outcomeName } from "../../../advice/draft/draft";
import { holdsLabels } from "../../../advice/profile";
import type { OwnTest } from "../../../advice/request";
import { listed } from "../../../core/text";
import { Added, byName, Choice, labelled, type Option, Ticks } from "../../ui/fields";
import { useDraft, useSession } from "../../ui/use-session";

const KINDS: Record<OwnTest["kind"], string> = {
  joint: "Do some drivers matter together?",
  equal: "Are two effects equal?",
  groups: "Do groups follow different rules?",
  evenlySpaced: "Is a rating scale evenly spaced?",
};

function questionOf(test: OwnTest): string {
  switch (test.kind) {
    case "joint":
      return test.variables.length > 1
        ? `Do ${listed(test.variables)} matter together?`
        : `Does ${test.variables[0]} matter?`;
    case "equal":
      return `Is the effect of ${test.terms[0]} the same as that of ${test.terms[1]}?`;
    case "groups":
      return `Does the model differ by ${test.variable}?`;
    case "evenlySpaced":
      return `Is each step of ${test.variable} worth the same?`;
  }
}

/** Undefined until enough has been picked. */
function testOf(kind: OwnTest["kind"], [first, second, ...rest]: (string | undefined)[]): OwnTest | undefined {
  if (first === undefined) return undefined;
  if (kind === "joint") return { kind, variables: [first, second, ...rest].filter((name) => name !== undefined) };
  if (kind === "equal") return second === undefined || second === first ? undefined : { kind, terms: [first, second] };
  return { kind, variable: first };
}

export function OwnTests() {
  const { draft, edit } = useDraft();
  const [kind, setKind] = useState<OwnTest["kind"]>("joint");
  const [picked, setPicked] = useState<(string | undefined)[]>([]);
  const test = testOf(kind, picked);
  const setTests = (tests: OwnTest[]) => edit(change({ tests }));
  const start = (next: OwnTest["kind"]) => {
    setKind(next);
    setPicked([]);
  };
  const add = () => {
    if (test) setTests([...draft.tests.filter((other) => questionOf(other) !== questionOf(test)), test]);
    start(kind);
  };
  return (
    <>
      <Added
        items={draft.tests.map((own) => ({
          text: questionOf(own),
          remove: () => setTests(draft.tests.filter((other) => other !== own)),
        }))}
      />
      <Choice label="The report can also answer" value={kind} options={labelled(KINDS)} onChange={start} />
      <Subjects kind={kind} picked={picked} onPick={setPicked} />
      <Button disabledFocusable={!test} onClick={add}>
        Add the question
      </Button>
    </>
  );
}

interface SubjectsProps {
  kind: OwnTest["kind"];
  picked: (string | undefined)[];
  onPick: (picked: (string | undefined)[]) => void;
}

/** A scale has a few steps, and more than two, or they could not be uneven. */
const isScale = (distinct: number) => distinct > 2 && distinct <= 12;

function Subjects({ kind, picked, onPick }: SubjectsProps) {
  const { preview } = useSession();
  const { draft, profile } = useDraft();
  const drivers = driverNames(draft);
  const [first, second] = picked;
  if (kind === "joint")
    return (
      <Ticks
        label="Test together"
        names={drivers}
        ticked={picked.filter((name) => name !== undefined)}
        onChange={onPick}
      />
    );
  if (kind === "equal") {
    const terms = (preview?.value?.coefficients ?? [])
      .map(({ term }): Option<string> => [term, term])
      .filter(([term]) => term !== "Intercept");
    return (
      <>
        <Choice label="First effect" value={first} options={terms} onChange={(term) => onPick([term, second])} />
        <Choice label="Second effect" value={second} options={terms} onChange={(term) => onPick([first, term])} />
      </>
    );
  }
  const columns =
    kind === "groups"
      ? profile.columns.filter((column) => holdsLabels(column) && column.name !== outcomeName(draft))
      : columnsNamed(profile, drivers).filter(({ numbers, distinct }) => numbers && isScale(distinct));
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
