import { useId, type ReactNode } from "react";

export function Section({ title, children }: { title: string; children: ReactNode }) {
  const id = useId();
  return (
    <div role="group" aria-labelledby={id} className="stack">
      <h2 id={id}>{title}</h2>
      {children}
    </div>
  );
}

/** A large button with a line of explanation. */
export function Tile({ title, detail, onClick }: { title: string; detail: string; onClick: () => void }) {
  return (
    <button type="button" className="tile" onClick={onClick}>
      <span className="strong">{title}</span> <span className="hint">{detail}</span>
    </button>
  );
}
