import { Button, Link } from "@fluentui/react-components";
import { leaveUnanswered, openDoubts, skippedOf } from "../../../advice/choices/suitable";
import { columnsNamed, setKind } from "../../../advice/draft/draft";
import { counted } from "../../../core/text";
import { skippedByReason } from "../../../advice/skipped";
import { Notice } from "../../ui/notice";
import { ProblemCard } from "../../ui/problem-card";
import { useDraft } from "../../ui/use-session";

/** The questions that stand between a column and the model, one at a time. */
export function Doubts() {
  const { draft, profile, edit } = useDraft();
  const [first, ...others] = columnsNamed(profile, openDoubts(draft));
  if (!first?.problem) return null;
  return (
    <ProblemCard key={first.name} problem={first.problem}>
      <Button size="small" onClick={() => edit(leaveUnanswered(first.name))}>
        Leave this column out
      </Button>
      {others.length > 0 && (
        <p className="hint">{counted(others.length, "more column has", "more columns have")} a question.</p>
      )}
    </ProblemCard>
  );
}

/** What "Tick all that suit" left out, and why. */
export function Skipped() {
  const { draft, profile, edit } = useDraft();
  const skipped = skippedOf(draft).filter(({ reason }) => reason !== "doubt");
  if (skipped.length === 0) return null;
  const ticks = skipped.flatMap(({ name, reason }) => (reason === "ticks" ? name : []));
  return (
    <Notice>
      <p>{counted(skipped.length, "column is", "columns are")} left out.</p>
      {skippedByReason(skipped).map(({ why, names }) => (
        <p key={why}>
          <span className="strong">{names.join(", ")}:</span> {why}
        </p>
      ))}
      {columnsNamed(profile, ticks).map((column) => (
        <Link key={column.name} onClick={() => edit(setKind(column, "yesNo"))}>
          Read {column.name} as yes/no
        </Link>
      ))}
    </Notice>
  );
}
