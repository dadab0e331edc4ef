import { Button, Link } from "@fluentui/react-components";
import { type ReactNode, useEffect } from "react";
import type { Problem } from "../../core/refusal";
import { plainCure, plainly } from "../../words/plainly";
import type { Recovery } from "../session/state";
import { Notice } from "./notice";
import { useSession } from "./use-session";

interface ProblemCardProps {
  problem: Problem;
  /** Without one, the problem is with the wizard's own data, and an answer goes into its choices. */
  recovery?: Recovery;
  /** Whether the cell in question is selected as soon as the card is shown. */
  selectsCell?: boolean;
  /** More ways out, under the problem's own. */
  children?: ReactNode;
}

/** A doubt as a question with buttons. */
export function ProblemCard({ problem, recovery, selectsCell = true, children }: ProblemCardProps) {
  const { session } = useSession();
  const { place, fixes = [] } = problem;
  const {
    sheetId,
    retry,
    ways = [],
  }: Recovery = recovery ?? {
    retry: (answer) => (answer ? session.answer(answer) : session.readAgain()),
  };
  useEffect(() => {
    if (place && selectsCell) void session.select(place, sheetId);
  }, [place?.row, place?.column]);
  const buttons = [...fixes.map(({ label, options }) => ({ label, act: () => retry(options) })), ...ways];
  return (
    <Notice intent={buttons.length > 0 ? "warning" : "error"}>
      <p>{plainly(problem.cause)}</p>
      <p className={buttons.length > 0 ? "strong" : undefined}>
        {buttons.length > 0 ? "What should be done?" : plainCure(problem)}
      </p>
      {buttons.map(({ label, act }) => (
        <Button key={label} size="small" onClick={act}>
          {label}
        </Button>
      ))}
      {children}
      {place && (
        <div className="row wrap">
          <Link onClick={() => session.select(place, sheetId)}>Show the cell</Link>
          <Link onClick={() => retry()}>I have changed it</Link>
        </div>
      )}
    </Notice>
  );
}
