import { Link } from "@fluentui/react-components";
import type { Problem } from "../../../core/refusal";
import { quote } from "../../../core/text";
import { driverNames, removeDriver } from "../../../advice/draft/draft";
import { useDraft, useSession } from "../../ui/use-session";

/** A problem's own buttons change how the data is read. These change what is asked of it. */
export function WaysOn({ problem: { cause } }: { problem: Problem }) {
  const { session } = useSession();
  const { draft, edit } = useDraft();
  const drivers = driverNames(draft);
  const blamed = drivers.length > 1 ? drivers.filter((name) => cause.includes(quote(name))) : [];
  return (
    <div className="row wrap">
      {blamed.map((name) => (
        <Link key={name} onClick={() => edit(removeDriver(name))}>
          Take {name} out of the model
        </Link>
      ))}
      <Link onClick={() => session.goTo("Question")}>Change the question</Link>
    </div>
  );
}
