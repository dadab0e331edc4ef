import { Link } from "@fluentui/react-components";
import type { Problem } from "../../../core/refusal";
import { blamedDrivers } from "../../../advice/choices/columns";
import { removeDriver } from "../../../advice/draft/draft";
import { useDraft, useSession } from "../../ui/use-session";

/** A problem's own buttons change how the data is read. These change what is asked of it. */
export function WaysOn({ problem: { columns } }: { problem: Problem }) {
  const { session } = useSession();
  const { draft, edit } = useDraft();
  return (
    <div className="row wrap">
      {blamedDrivers(draft, columns).map((name) => (
        <Link key={name} onClick={() => edit(removeDriver(name))}>
          Take {name} out of the model
        </Link>
      ))}
      <Link onClick={() => session.goTo("Question")}>Change the question</Link>
    </div>
  );
}
