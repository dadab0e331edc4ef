import { Link } from "@fluentui/react-components";
import { adviseDrivers } from "../../../advice/defaults";
import { findColumn, type ColumnProfile } from "../../../advice/profile";
import { addDriver, driverNames, inTurn, outcomeName, removeDriver } from "../../../advice/draft/draft";
import { rolesOf } from "../../../advice/draft/goal";
import { Tick } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { SearchList } from "../../ui/search-list";
import { Section } from "../../ui/section";
import { useDraft } from "../../ui/use-session";
import { KIND_LABELS } from "../data/column-card";
import { CodesQuestion } from "./codes-question";

export function Drivers() {
  const { draft, profile, edit } = useDraft();
  const taken = [outcomeName(draft), ...rolesOf(draft)];
  const drivers = driverNames(draft).filter((name) => !taken.includes(name));
  const isTicked = ({ name }: ColumnProfile) => drivers.includes(name);
  const columns = profile.columns.filter(
    (column) => !taken.includes(column.name) && (column.kind !== "identifier" || isTicked(column)),
  );
  const { exposure, weights, instruments = [] } = draft.options;
  const advised = adviseDrivers(profile, draft.goal.kind === "forecast").filter(
    ({ name }) => ![exposure, weights, ...instruments].includes(name),
  );
  const isControls = draft.goal.kind === "gap" || draft.goal.kind === "change";
  return (
    <Section title={isControls ? "What should be held equal?" : "What might drive it?"}>
      {drivers
        .filter((name) => !findColumn(profile, name))
        .map((name) => (
          <Notice key={name} intent="warning">
            <p>The table no longer has a column “{name}”.</p>
            <Link onClick={() => edit(removeDriver(name))}>Take it out of the model</Link>
          </Notice>
        ))}
      <SearchList
        noun="drivers"
        items={columns}
        textOf={({ name }) => name}
        isPinned={isTicked}
        actions={(found) => (
          <div className="row wrap">
            <Link onClick={() => edit(inTurn(...found.filter((column) => advised.includes(column)).map(addDriver)))}>
              Tick all that suit
            </Link>
            <Link onClick={() => edit(inTurn(...drivers.map(removeDriver)))}>Clear</Link>
            <span className="hint end">{drivers.length} ticked</span>
          </div>
        )}
      >
        {(column) => (
          <>
            <div className="row spread">
              <Tick
                label={column.name}
                checked={isTicked(column)}
                onChange={(isOn) => edit(isOn ? addDriver(column) : removeDriver(column.name))}
              />
              <span className="hint whole">{KIND_LABELS[column.kind]}</span>
            </div>
            {isTicked(column) && column.mayBeCodes && <CodesQuestion column={column} />}
          </>
        )}
      </SearchList>
    </Section>
  );
}
