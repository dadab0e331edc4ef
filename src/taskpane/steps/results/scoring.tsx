import { Button } from "@fluentui/react-components";
import { useState } from "react";
import type { SavedModel } from "../../saved/format";
import { score } from "../../session/deliver";
import { SourceList } from "../../ui/source-list";
import { useSession } from "../../ui/use-session";

export function Scoring({ model }: { model: SavedModel }) {
  const { session } = useSession();
  const [isOpen, setOpen] = useState(false);
  // A forecast is of the periods after its own data, and a rollout's model of rows without the change.
  if (model.request.goal.kind === "forecast" || "rollout" in model.request.goal) return null;
  return (
    <>
      <Button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Score another table
      </Button>
      {isOpen && (
        <>
          <p className="hint">
            Choose a table with the same headers. A new sheet gets a prediction for each of its rows.
          </p>
          <SourceList
            except={model.source}
            onChoose={(list) => score(session, model, list).then(() => setOpen(false))}
          />
        </>
      )}
    </>
  );
}
