import { Link } from "@fluentui/react-components";
import { findColumn, type ColumnProfile } from "../../../advice/profile";
import { isoDate, serialOf } from "../../../core/data/dates";
import { counted } from "../../../core/text";
import { outcomeName, setBase } from "../../../advice/draft/draft";
import { baseOf, canBeGroup, isSplit, setRole, setStart, startOf } from "../../../advice/draft/goal";
import { Choice, byName, NumberField, Typed } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { Section } from "../../ui/section";
import { useDraft, useSession } from "../../ui/use-session";

const serialOfIso = (iso: string): number => serialOf(...(iso.split("-").map(Number) as [number, number, number]));

/** What each starting point asks beyond the outcome and its drivers. */
export function GoalQuestions() {
  const { draft, profile } = useDraft();
  const [group, period] = [findColumn(profile, draft.goal.group), findColumn(profile, draft.goal.period)];
  switch (draft.goal.kind) {
    case "drivers":
      return null;
    case "forecast":
      return <RowsToForecast />;
    case "gap":
      return (
        <Section title="Between which groups?">
          <Role role="group" label="The groups are in" suits={canBeGroup} />
          {group && <Base column={group} label="Compare the others with" />}
        </Section>
      );
    case "change":
      return (
        <Section title="Who got the change, and when?">
          <p className="hint">Their movement is set against that of a control group (difference in differences).</p>
          <Role role="group" label="Who got it is shown in" suits={canBeGroup} />
          {group && <Base column={group} label="The control group, which did not get it, is" />}
          <Role
            role="period"
            label="Before and after are shown in"
            suits={({ distinct, numbers }) => distinct === 2 || numbers !== undefined}
          />
          {period &&
            (isSplit(period) ? (
              <Start period={period} />
            ) : (
              <Base column={period} label="The value that means before is" />
            ))}
        </Section>
      );
  }
}

function Role({
  role,
  label,
  suits,
}: {
  role: "group" | "period";
  label: string;
  suits: (column: ColumnProfile) => boolean;
}) {
  const { draft, profile, edit } = useDraft();
  const taken = [outcomeName(draft), draft.goal[role === "group" ? "period" : "group"]];
  const columns = profile.columns.filter((column) => suits(column) && !taken.includes(column.name));
  return (
    <Choice
      label={label}
      hint={columns.length === 0 ? "No column suits. Add one to your table that puts each row in a group." : undefined}
      value={findColumn(profile, draft.goal[role])}
      options={columns.map((column) => [column, column.name])}
      onChange={(column) => edit(setRole(role, column))}
    />
  );
}

export function Base({ column, label }: { column: ColumnProfile; label: string }) {
  const { draft, edit } = useDraft();
  const base = baseOf(draft, column);
  return (
    <Choice
      label={label}
      value={base}
      placeholder={base}
      options={byName(column.levels)}
      onChange={(level) => edit(setBase(column.name, level))}
    />
  );
}

function Start({ period: { name, kind } }: { period: ColumnProfile }) {
  const { draft, edit } = useDraft();
  const start = startOf(draft, name);
  const label = `The first ${name} with the change is`;
  return kind === "date" ? (
    <Typed
      label={label}
      type="date"
      value={start === undefined ? "" : isoDate(start)}
      onCommit={(iso) => edit(setStart(name, iso ? serialOfIso(iso) : undefined))}
    />
  ) : (
    <NumberField label={label} value={start} onChange={(value) => edit(setStart(name, value))} />
  );
}

function RowsToForecast() {
  const { session } = useSession();
  const { draft, profile } = useDraft();
  const outcome = findColumn(profile, outcomeName(draft));
  if (!outcome) return null;
  if (outcome.missing > 0)
    return (
      <Notice>
        The report will forecast the {counted(outcome.missing, "row")} where {outcome.name} is blank.
      </Notice>
    );
  return (
    <Notice>
      <p>Add a row to your table for each period to forecast. Fill in the drivers, and leave {outcome.name} blank.</p>
      <Link onClick={() => session.readAgain()}>I have added them</Link>
    </Notice>
  );
}
