import { createContext, use, useMemo, useSyncExternalStore } from "react";
import type { TableProfile } from "../../advice/profile";
import { decided } from "../../advice/draft/decided";
import { withKinds, type Draft, type Edit } from "../../advice/draft/draft";
import type { Session } from "../session/session";
import type { State } from "../session/state";

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): State & { session: Session } {
  const session = use(SessionContext) as Session;
  return { ...useSyncExternalStore(session.store.subscribe, session.store.get), session };
}

const NO_TABLE: TableProfile = { rows: 0, totalRows: 0, columns: [], structure: { kind: "independent" } };

/** The choices so far with the wizard's own, the table as the analyst has typed its columns, and the way to change the choices. */
export function useDraft(): { draft: Draft; profile: TableProfile; edit: (edit: Edit) => void } {
  const { session, draft, profile } = useSession();
  return {
    draft: useMemo(() => decided(draft), [draft]),
    profile: useMemo(() => withKinds(profile?.value ?? NO_TABLE, draft.kinds), [profile, draft.kinds]),
    edit: (edit) => session.edit(edit),
  };
}
