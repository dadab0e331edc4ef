import { CheckmarkCircle16Filled } from "@fluentui/react-icons/svg/checkmark-circle";
import { DismissCircle16Filled } from "@fluentui/react-icons/svg/dismiss-circle";
import { Info16Regular } from "@fluentui/react-icons/svg/info";
import { Warning16Filled } from "@fluentui/react-icons/svg/warning";
import type { ReactNode } from "react";

const ICONS = {
  info: Info16Regular,
  success: CheckmarkCircle16Filled,
  warning: Warning16Filled,
  error: DismissCircle16Filled,
};

export type Intent = keyof typeof ICONS;

/** Each has a shape of its own, so that colour is never the only sign. */
export function Symbol({ intent }: { intent: Intent }) {
  const Icon = ICONS[intent];
  return <Icon className={`symbol ${intent}`} />;
}

export function Notice({ intent = "info", children }: { intent?: Intent; children: ReactNode }) {
  return (
    <div className={`notice ${intent}`} role={intent === "info" ? "note" : intent === "success" ? "status" : "alert"}>
      <Symbol intent={intent} />
      <div className="stack tight">{children}</div>
    </div>
  );
}
