import { Button, Link } from "@fluentui/react-components";
import { useEffect } from "react";
import type { Problem } from "../../core/refusal";
import { Notice } from "./notice";
import { useSession } from "./use-session";

/** A doubt as a question with buttons. With `selectsCell`, the cell in question is selected as soon as it is shown. */
export function ProblemCard({ problem, selectsCell = true }: { problem: Problem; selectsCell?: boolean }) {
  const { session } = useSession();
  const { cause, cure, place, fixes = [] } = problem;
  useEffect(() => {
    if (place && selectsCell) void session.select(place);
  }, [place?.row, place?.column]);
  return (
    <Notice intent={fixes.length > 0 ? "warning" : "error"}>
      <p>{cause}</p>
      <p className={fixes.length > 0 ? "strong" : undefined}>{fixes.length > 0 ? "What should be done?" : cure}</p>
      {fixes.map((fix) => (
        <Button key={fix.label} size="small" onClick={() => session.applyFix(fix)}>
          {fix.label}
        </Button>
      ))}
      {place && (
        <div className="row wrap">
          <Link onClick={() => session.select(place)}>Show the cell</Link>
          <Link onClick={() => session.readAgain()}>I have changed it</Link>
        </div>
      )}
    </Notice>
  );
}
