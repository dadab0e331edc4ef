import { Button, ProgressBar } from "@fluentui/react-components";
import { useEffect, useRef, useSyncExternalStore, type ReactNode } from "react";
import { Notice } from "./notice";
import { ProblemCard } from "./problem-card";
import { useSession } from "./use-session";

interface ScreenProps {
  /** Tells screens apart: a new one starts at its top, with the focus. */
  name: string;
  above?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** A scrolling body over a footer that stays in view. A running task takes its place, and its result heads it. */
export function Screen({ name, above, footer, children }: ScreenProps) {
  const { task, failure, added } = useSession();
  const main = useRef<HTMLElement>(null);
  const isBusy = task !== undefined;
  useEffect(() => {
    main.current?.scrollTo(0, 0);
    // The focus is never taken from the sheet, or from the page tabs.
    if (document.hasFocus() && !document.activeElement?.closest("header")) main.current?.focus();
  }, [name, isBusy, failure]);
  useEffect(() => {
    // The control that had the focus has gone, as a fix's button does once it is pressed.
    if (document.hasFocus() && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  });
  return (
    <>
      <main ref={main} tabIndex={-1} aria-label={name}>
        {above}
        {task && <Progress label={task} />}
        <div className="stack loose" hidden={isBusy}>
          {failure && <ProblemCard {...failure} />}
          {added && <Notice intent="success">Added the sheet “{added[0].name}”.</Notice>}
          {children}
        </div>
      </main>
      {footer && !isBusy && <footer>{footer}</footer>}
    </>
  );
}

function Progress({ label }: { label: string }) {
  const { tasks } = useSession().session;
  const { share } = useSyncExternalStore(tasks.progress.subscribe, tasks.progress.get);
  return (
    <div className="stack progress">
      <p role="status">{label}…</p>
      <ProgressBar aria-label={label} thickness="large" value={share} />
      <Button onClick={() => tasks.cancel()}>Cancel</Button>
    </div>
  );
}
